import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../lib/language";
import { DocumentFields } from "../trade/DocumentFields";
import { readIdentity } from "../trade/RiderFields";
import { Field } from "../ui/Field";
import { Form, type Fields } from "../ui/Form";
import { shownBy, type Shown } from "./scans";

/** In milliseconds: the pause that ends a burst of keys, the most that a scanner takes for a key, and how long stray text stays. */
const [pause, scannerPace, strayFor] = [500, 40, 20_000];

/** The fewest keys in a burst that can be a whole scan. */
const shortestScan = 5;

/** Takes a number or a code from a scanner, which types it and presses Enter, or from somebody's fingers. */
export function ScanField({ onScan }: { onScan: (shown: Shown) => void }) {
  const within = useRef<HTMLDivElement>(null);
  const burst = useRef({ start: 0, began: 0, latest: 0, timer: 0 });
  const [scans, setScans] = useState(0);

  // A scanner types wherever the focus is, and a stray touch may have moved it.
  useLayoutEffect(() => {
    function onKeyDown({ key, timeStamp, ctrlKey, metaKey, altKey }: KeyboardEvent) {
      const input = within.current?.querySelector("input");
      if (!input || !/^[\w.-]$/.test(key) || ctrlKey || metaKey || altKey || document.querySelector("dialog")) return;
      input.focus({ preventScroll: true });
      const keys = burst.current;
      if (timeStamp - keys.latest > pause) Object.assign(keys, { start: input.value.length, began: timeStamp });
      keys.latest = timeStamp;
      clearTimeout(keys.timer);
      keys.timer = setTimeout(() => (input.value = ""), strayFor);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  function submit(field: Fields, form: HTMLFormElement) {
    const [all, { start, began, latest }] = [field("scan"), burst.current];
    // What came at a scanner's pace is a whole scan, and whatever stood before it is left over from a broken one.
    const keys = all.length - start;
    const text = (keys >= shortestScan && latest - began < keys * scannerPace ? all.slice(start) : all).trim();
    form.querySelector("input")!.value = "";
    Object.assign(burst.current, { start: 0, began: 0, latest: 0 });
    setScans(scans + 1); // the document goes back to the usual one
    if (text) onScan(shownBy(text, readIdentity(field)));
  }

  return (
    <div ref={within}>
      <Form class="lookup" onSubmit={submit}>
        <Field label={t("证件号码或二维码", "ID number or code")} name="scan" spellcheck={false} autocapitalize="characters" />
        <DocumentFields key={scans} />
        <button class="primary">{t("检票", "Check")}</button>
      </Form>
    </div>
  );
}
