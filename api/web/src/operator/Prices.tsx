import { signal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { api, ask, refusedAs, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { live, queries, useAction } from "../lib/queries";
import { may, onSignOut } from "../lib/session";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { PricePreview } from "./PricePreview";
import { RuleList } from "./RuleList";

type List = Schemas["Prices"];

/** The unsaved edit, with the revision from which it began. It outlasts a visit to another tab. */
const draft = signal<List>();

onSignOut(() => (draft.value = undefined));

function reword(error: unknown): never {
  if (!refusedAs(error, "version_changed")) throw error;
  throw new Error(
    t(
      "其他人已修改票价规则，本次未保存。请放弃修改，查看最新规则后重做。",
      "Somebody else has changed the prices, so nothing was saved. Discard your edit to see theirs, and make it again.",
    ),
  );
}

function Editor({ stored }: { stored: List }) {
  const list = draft.value ?? stored;
  const save = useAction(
    () => once("prices", (header) => api.PUT("/v1/prices", { params: { header }, body: list })).catch(reword),
    (saved) => {
      queries.setQueryData(["prices"], saved);
      draft.value = undefined;
    },
  );
  function edit(next: List | undefined) {
    save.reset();
    draft.value = next;
  }
  return (
    <>
      <RuleList rules={list.rules} onChange={(rules) => edit({ ...list, rules })} />
      <Form onSubmit={() => draft.value && save.mutate()}>
        <div class="card return-discount">
          <Field
            label={t("返程优惠（%）", "Off the way back (%)")}
            hint={t("往返同单购买时适用。退掉其中一程则收回。", "When both ways are in one order. Refunding one way takes it back.")}
            type="number"
            min={0}
            max={99}
            readOnly={!may("dispatch")}
            value={list.return_percent ?? ""}
            onInput={({ currentTarget: { value } }) => edit({ ...list, return_percent: value ? Number(value) : undefined })}
          />
        </div>
        <Alert error={save.error} />
        {draft.value && (
          <div class="note warn">
            {t(
              "修改尚未保存。保存后立即用于新售车票，已售车票不变。",
              "Not saved yet. New sales take these prices as soon as you save. Sold tickets keep theirs.",
            )}
            <span class="row">
              <Button onClick={() => edit(undefined)}>{t("放弃修改", "Discard")}</Button>
              <Button kind="primary" busy={save.isPending}>
                {t("保存", "Save")}
              </Button>
            </span>
          </div>
        )}
        {save.isSuccess && (
          <p class="note good" role="status">
            {t("已保存，新售车票按此计价。", "Saved. New sales take these prices.")}
          </p>
        )}
      </Form>
      {may("dispatch") && <PricePreview draft={draft.value} />}
    </>
  );
}

/** The rules by which prices move, and the return discount. They are edited here, tried out, and then saved together. */
export function Prices() {
  const query = useQuery({ queryKey: ["prices"], queryFn: () => ask(api.GET("/v1/prices")), refetchInterval: live });
  return (
    <>
      <Title>{t("调价规则", "Price rules")}</Title>
      <p class="muted">
        {t(
          "规则自上而下依次作用于票价。同名规则只适用一档：先取上座率最高的，再取提前天数最多的。",
          "Rules apply in turn. Those of one name are steps, and only one applies: that for the highest load, then for the most days ahead.",
        )}
      </p>
      <Loaded query={query}>{(stored) => <Editor stored={stored} />}</Loaded>
    </>
  );
}
