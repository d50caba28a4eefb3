import { signal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { Confirm } from "../ui/Confirm";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Loaded } from "../ui/Loaded";
import { pathOf, useChart, type RunDetail, type RunPath } from "./detail";
import { EffectsView } from "./Effects";
import { SeatChart } from "./SeatChart";

interface Params {
  path: RunPath;
  header?: { "Idempotency-Key": string };
  query: { through?: string; dry_run?: boolean; expected_revision?: string };
}

type Send = (params: Params, field: Fields) => Parameters<typeof ask<Schemas["ChangedRun"]>>[0];

interface Props {
  run: RunDetail;
  label: string;
  kind?: "danger";
  send: Send;
  /** What the change does, and the fields that send reads. */
  children: ComponentChildren;
}

/** The latest change that this page has made. */
export const lastChange = signal<Schemas["ChangedRun"]>();

/** How long typing must pause before the effect is asked for, in milliseconds. */
const pause = 250;

/**
 * A button that changes a run, and perhaps the same train's on later dates. Its dialog first shows what that would do to passengers.
 * The change is sent at most once, and only if the run is still at the revision that the operator saw.
 */
export function Replan({ run, label, kind, send, children }: Props) {
  const [shown, setShown] = useState(false);
  const path = pathOf(run);
  async function act(field: Fields, expected_revision: string) {
    const query = { through: field("through") || undefined, expected_revision };
    lastChange.value = await once(`run.${run.date}.${run.train}`, (header) => send({ path, header, query }, field));
  }
  return (
    <Confirm wide label={label} kind={kind} revision={run.revision} waiting={!shown} act={act} onOpen={() => setShown(false)}>
      {children}
      <Field
        label={t("同样调整至（始发日期）", "Also on each day until")}
        name="through"
        type="date"
        min={run.date}
        hint={t("留空则只调整这一趟。", "Leave it empty to change this run alone.")}
      />
      <Preview run={run} send={send} onShown={setShown} />
    </Confirm>
  );
}

/** Asks what the form around it would do, whenever its named fields are complete. */
function Preview({ run, send, onShown }: Pick<Props, "run" | "send"> & { onShown: (shown: boolean) => void }) {
  const section = useRef<HTMLElement>(null);
  const [typed, setTyped] = useState<{ fields?: Record<string, string>; settled: boolean }>({ settled: false });
  useEffect(() => {
    const form = section.current!.closest("form")!;
    let timer: ReturnType<typeof setTimeout>;
    const read = () => {
      const fields = Object.fromEntries(new FormData(form)) as Record<string, string>;
      setTyped({ fields: form.querySelector("[name]:invalid") ? undefined : fields, settled: true });
    };
    const changed = () => {
      setTyped((last) => ({ ...last, settled: false }));
      clearTimeout(timer);
      timer = setTimeout(read, pause);
    };
    read();
    form.addEventListener("input", changed);
    return () => {
      clearTimeout(timer);
      form.removeEventListener("input", changed);
    };
  }, []);
  const { fields } = typed;
  const preview = useQuery({
    queryKey: ["preview", pathOf(run), run.revision, fields],
    queryFn: () =>
      ask(send({ path: pathOf(run), query: { through: fields!.through || undefined, dry_run: true } }, (name) => fields![name] ?? "")),
    enabled: !!fields,
    gcTime: 0,
    // It is asked again when a field or the run changes, and not after the change itself, which might then be refused.
    staleTime: "static",
  });
  const chart = useChart(pathOf(run)).data;
  const shown = typed.settled && preview.isSuccess;
  useEffect(() => onShown(shown), [shown, onShown]);
  return (
    <section ref={section} class="stack" aria-label={t("对旅客的影响", "Effect on passengers")}>
      {fields && (
        <Loaded query={preview}>
          {(effects) => (
            <>
              <h3>{t("对旅客的影响", "Effect on passengers")}</h3>
              <EffectsView of={effects}>
                {chart && effects.runs[0]!.tickets > 0 ? <SeatChart run={run} chart={chart} preview={effects.affected} /> : <></>}
              </EffectsView>
            </>
          )}
        </Loaded>
      )}
    </section>
  );
}
