import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { go, link } from "../lib/route";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Title } from "../ui/Title";
import { fetchList, isOver, list, type RunPath } from "./list";

async function load(path: RunPath) {
  const run = await fetchList(path);
  if (isOver(run)) throw new Error(t("这趟车已经到达终点，请核对始发日期。", "That run is over. Check the day on which it started."));
  list.set(run);
}

export function PickRun() {
  const pick = useAction(load, () => go(link("")));
  return (
    <Form class="narrow card stack" onSubmit={(field) => pick.mutate({ date: field("date"), train: field("train").trim().toUpperCase() })}>
      <Title>{t("值乘哪趟车？", "Which run are you on?")}</Title>
      {/* The train goes into an address, so an ID number or a code that is scanned here must not pass for one. */}
      <Field label={t("车次", "Train")} name="train" required pattern="(?!.*\d{7})(?!.{25}).*\S.*" defaultValue={list.value?.train} />
      <Field
        label={t("始发日期", "Starting on")}
        hint={t("列车从始发站开出的日期。", "The day on which the train leaves its first station.")}
        name="date"
        type="date"
        required
        defaultValue={list.value?.date ?? railway().first_date}
      />
      <Alert error={pick.error} />
      <Button kind="primary" busy={pick.isPending}>
        {t("下载名单", "Fetch the list")}
      </Button>
    </Form>
  );
}
