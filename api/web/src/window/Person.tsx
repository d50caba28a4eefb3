import { useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { countryName } from "../lib/countries";
import { download } from "../lib/download";
import { addDays, dateOf, timeOf } from "../lib/format";
import { count, t } from "../lib/language";
import { useAction } from "../lib/queries";
import { nowAsText } from "../lib/railway";
import { may } from "../lib/session";
import { documentName } from "../lib/words";
import type { Identity } from "../trade/RiderFields";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Field } from "../ui/Field";
import { ReasonField } from "./ReasonField";

type Bar = Schemas["Bar"];

function Barred({ bar: { since, until, reason } }: { bar: Bar }) {
  const [from, to] = [dateOf(since), until && `${dateOf(until)} ${timeOf(until)}`];
  return (
    <p class="note bad" role="status">
      {to
        ? t(`自 ${from} 起限制购票，至 ${to}。`, `Barred from buying since ${from}, until ${to}. `)
        : t(`自 ${from} 起限制购票，直至解除。`, `Barred from buying since ${from}, until the bar is lifted. `)}
      {t(`原因：${reason}`, `Reason: ${reason}`)}
    </p>
  );
}

/** The start of a day, in the railway's offset. */
const startOf = (date: string) => nowAsText().replace(/^.*T[\d:.]+/, `${date}T00:00:00`);

function BarButton({ holder, barred }: { holder: Identity; barred: boolean }) {
  const set = (reason: string, until?: string) => ask(api.POST("/v1/desk/bar", { body: { ...holder, barred: !barred, reason, until } }));
  if (barred)
    return (
      <Confirm label={t("解除限制", "Lift the bar")} act={(field) => set(field("reason"))}>
        <ReasonField optional />
      </Confirm>
    );
  return (
    <Confirm
      label={t("限制购票", "Bar from buying")}
      kind="danger"
      act={(field) => set(field("reason"), field("until") ? startOf(field("until")) : undefined)}
    >
      <p>
        {t(
          "任何渠道都不能再为此人购票。已购车票仍然有效。",
          "Nobody can buy a ticket for this person, in any channel. The tickets that they have stay valid.",
        )}
      </p>
      <ReasonField />
      <Field
        label={t("解除日期（选填）", "Ends on (optional)")}
        hint={t(
          "从这一天起可以购票。不填则直至人工解除。",
          "They can buy again from this day. Without it, the bar lasts until it is lifted.",
        )}
        name="until"
        type="date"
        min={addDays(dateOf(nowAsText()), 1)}
      />
    </Confirm>
  );
}

/** The holder of a document as the desk sees them. A supervisor can bar them, and export or erase their data. */
export function Person({ holder, bar }: { holder: Identity; bar?: Bar }) {
  const [erased, setErased] = useState<number>();
  const save = useAction(
    () => ask(api.POST("/v1/desk/export", { body: holder, parseAs: "blob" })),
    (data) => download("railpool-person.json", data),
  );
  const erase = async (reason: string) => setErased((await ask(api.POST("/v1/desk/erase", { body: { ...holder, reason } }))).orders);
  const name = `${documentName(holder.id_type)} ${holder.id_number}${holder.country ? ` (${countryName(holder.country)})` : ""}`;
  if (!bar && !may("supervise")) return null;
  return (
    <section class="card stack">
      <h2>{name}</h2>
      {bar && <Barred bar={bar} />}
      {erased !== undefined && (
        <p class="note good" role="status">
          {t(`已从 ${erased} 个订单中删除此人的信息。`, `This person has been erased from ${count(erased, "", "order")}.`)}
        </p>
      )}
      {may("supervise") && (
        <div class="row">
          <BarButton key={!bar} holder={holder} barred={!!bar} />
          <Button busy={save.isPending} onClick={() => save.mutate()}>
            {t("导出个人数据", "Download their data")}
          </Button>
          <Confirm label={t("删除个人数据", "Erase their data")} kind="danger" act={(field) => erase(field("reason"))}>
            <p>
              {t(
                `将从所有订单中删除 ${name} 的姓名、证件和联系方式，且无法恢复。`,
                `This removes the name, ID and contacts of ${name} from every order, for good.`,
              )}
            </p>
            <ReasonField optional />
          </Confirm>
        </div>
      )}
      <Alert error={save.error} />
    </section>
  );
}
