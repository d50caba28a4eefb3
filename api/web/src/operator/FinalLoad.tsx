import { api, ask, type Schemas } from "../lib/api";
import { addDays } from "../lib/format";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { go, link, parameter } from "../lib/route";
import { between } from "../lib/stations";
import { className } from "../lib/words";
import { Button } from "../ui/Button";
import { DownloadButton } from "../ui/DownloadButton";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import { useLoad, type RunPath } from "./detail";
import { Refusals } from "./Refusals";

function Legs({ legs }: { legs: Schemas["LegLoad"][] }) {
  const names = [...new Set(legs.flatMap((leg) => leg.classes.map((c) => c.class)))];
  return (
    <Table
      label={t("区间上座率", "Load of each leg")}
      head={[t("区间", "Leg"), t("上座率", "Load"), ...names.map((name) => className(name))]}
      rows={legs.map(({ from, to, classes }) => {
        const share = classes.reduce((sum, c) => sum + c.taken, 0) / (classes.reduce((sum, c) => sum + c.places, 0) || 1);
        return [
          between(from, to),
          <span class="load">
            <i style={{ "--share": share }} />
            {Math.round(share * 100)}%
          </span>,
          ...names.map((name) => classes.find((c) => c.class === name)).map((c) => c && `${c.taken} / ${c.places}`),
        ];
      })}
    />
  );
}

const Found = ({ path }: { path: RunPath }) => (
  <Loaded query={useLoad(path)}>
    {({ retired, legs }) => (
      <>
        {!retired && (
          <p class="note warn">
            {t("这趟车尚未归档，以下数字仍可能变化。", "This run has not been retired, so its figures can still change.")}
            <a href={link("runs", path)}>{t("查看车次", "Open the run")}</a>
          </p>
        )}
        <div class="spread">
          <h2>{retired ? t("最终上座率", "Final load") : t("当前上座率", "Load so far")}</h2>
          <DownloadButton
            label="CSV"
            name={`load-${path.date}-${path.train}.csv`}
            load={() => ask(api.GET("/v1/runs/{date}/{train}/load.csv", { params: { path }, parseAs: "blob" }))}
          />
        </div>
        <Legs legs={legs} />
        <Refusals path={path} />
      </>
    )}
  </Loaded>
);

/** Looks up what is kept of a run once it has been retired. */
export function FinalLoad() {
  const [date, train] = [parameter("date"), parameter("train")];
  return (
    <>
      <Form class="spread filters" onSubmit={(field) => go(link("runs/retired", { date: field("date"), train: field("train").trim() }))}>
        <Title>{t("已归档车次", "Retired runs")}</Title>
        <Field
          label={t("始发日期", "Started on")}
          name="date"
          type="date"
          required
          defaultValue={date || addDays(railway().first_date, -1)}
        />
        <Field label={t("车次", "Train")} name="train" size={6} placeholder={t("车次", "Train")} required defaultValue={train} />
        <Button kind="primary">{t("查询", "Look up")}</Button>
      </Form>
      {date && train ? (
        <Found path={{ date, train }} />
      ) : (
        <p class="muted">
          {t(
            "列车归档后，仍可查询其最终上座率和因售完未成交的订单。",
            "A run’s final load, and the orders that it was too full for, outlive it.",
          )}
        </p>
      )}
    </>
  );
}
