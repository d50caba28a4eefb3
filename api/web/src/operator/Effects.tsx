import type { ComponentChildren } from "preact";
import type { Schemas } from "../lib/api";
import { day, money, timeOf } from "../lib/format";
import { count, t } from "../lib/language";
import { between } from "../lib/stations";
import { className, outcomeName } from "../lib/words";
import { Badge } from "../ui/Badge";
import { Facts } from "../ui/Facts";
import { Table } from "../ui/Table";

export type Effects = Schemas["Effects"];

/** How many holds and tickets are listed. The tiles count them all. */
const listed = 100;

const sums = (refunds: Record<string, number>) => Object.entries(refunds).map(([currency, sum]) => money(sum, currency));

/** Each outcome that a change has, with its count. */
export const outcomesOf = ({ outcomes }: Pick<Schemas["Tally"], "outcomes">) =>
  outcomeName.options().flatMap(([outcome, name]): [string, number][] => (outcomes[outcome] ? [[name, outcomes[outcome]]] : []));

export const inWords = (tally: Pick<Schemas["Tally"], "outcomes">) =>
  outcomesOf(tally)
    .map(([name, count]) => `${name} ${count}`)
    .join(" · ") || t("没有旅客受到影响。", "No passenger is affected.");

const promised = (from: string, p?: Schemas["Promise"]) =>
  p ? (
    <>
      {p.train} {timeOf(p.departs)}–{timeOf(p.arrives)} {between(from, p.to)}
      <br />
      <small>
        {className(p.class)} {p.seat}
      </small>
    </>
  ) : (
    "–"
  );

/** Who a change to one run or several affects, and how. Any children go between the counts and the lists. */
export function EffectsView({ of: { effect, runs, affected }, children }: { of: Effects; children?: ComponentChildren }) {
  return (
    <>
      {effect.tickets ? (
        <Facts
          tiles
          of={[
            ...outcomesOf(effect),
            [t("可免费退改", "Free refund or change"), effect.entitled],
            ...sums(effect.refunds).map((sum): [string, string] => [t("立即退款", "Goes back now"), sum]),
          ]}
        />
      ) : (
        <p class="note good">{inWords(effect)}</p>
      )}
      {children}
      {(runs.length > 1 || !children) && runs.length > 0 && (
        <details open={runs.length < 10}>
          <summary>{count(runs.length, "趟列车", "run")}</summary>
          <Table
            label={t("车次", "Runs")}
            head={[t("车次", "Train"), t("日期", "Date"), t("影响", "Effect")]}
            rows={runs.slice(0, 10 * listed).map((run) => [
              <span class="row">
                {run.train} {run.cancelled && <Badge state="cancelled" />}
              </span>,
              day(run.date),
              inWords(run),
            ])}
          />
        </details>
      )}
      {affected.length > 0 && (
        <details>
          <summary>
            {effect.tickets > listed ? t(`前 ${listed} 名旅客`, `The first ${listed} passengers`) : t("受影响的旅客", "Who is affected")}
          </summary>
          <Table
            label={t("受影响的旅客", "Who is affected")}
            head={[t("旅客", "Passenger"), t("结果", "Outcome"), t("原为", "Was"), t("改为", "Becomes"), t("退款", "Refund")]}
            rows={affected
              .slice(0, listed)
              .map((a) => [
                <bdi>{a.name}</bdi>,
                outcomeName(a.outcome),
                promised(a.from, a.was),
                promised(a.from, a.now),
                a.refund ? money(a.refund, a.currency) : "",
              ])}
          />
        </details>
      )}
    </>
  );
}
