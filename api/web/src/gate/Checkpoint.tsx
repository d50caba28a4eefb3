import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { placeName } from "../lib/format";
import { t } from "../lib/language";
import { Confirm } from "../ui/Confirm";
import { Camera } from "./Camera";
import type { Where } from "./refusals";
import { ScanField } from "./ScanField";
import type { Pass, Shown } from "./scans";
import { Verdict, type Answer } from "./Verdict";

/** How long a yes and a no stay on screen, and how long a scan can be undone from here, in milliseconds. */
const [yesFor, noFor, undoFor] = [6000, 12_000, 60_000];

interface Props {
  where: Where;
  check: (shown: Shown) => Promise<Pass>;
  /** What else can be done with the last ticket that passed. */
  more?: (pass: Pass) => ComponentChildren;
}

/** Takes scans, and answers the newest. An earlier scan's answer never shows for a later one. */
export function Checkpoint({ where, check, more }: Props) {
  const [answer, setAnswer] = useState<Answer>();
  const [last, setLast] = useState<Pass>();
  const awaited = useRef<{ text: string }>();

  async function scan(shown: Shown) {
    const mine = { text: JSON.stringify(shown) };
    if (awaited.current?.text === mine.text) return; // a scanner has read the same card twice
    awaited.current = mine;
    setAnswer({ state: "checking" });
    setLast(undefined);
    const next = await check(shown).then(
      (pass): Answer => ({ state: "passed", pass }),
      (error: Error): Answer => ({ state: "refused", error }),
    );
    if (awaited.current !== mine) return;
    awaited.current = undefined;
    setAnswer(next);
    if (next.state === "passed") setLast(next.pass);
  }

  useEffect(() => {
    if (!answer || answer.state === "checking") return;
    const plainYes = answer.state === "passed" && !answer.pass.ticket.check_proof;
    const timer = setTimeout(() => setAnswer(undefined), plainYes ? yesFor : noFor);
    return () => clearTimeout(timer);
  }, [answer]);

  useEffect(() => {
    // It waits for a dialog to close, as that may be the one that undoes the scan.
    const timer = setInterval(() => document.querySelector("dialog") || setLast(undefined), undoFor);
    return () => clearInterval(timer);
  }, [last]);

  async function undo(pass: Pass) {
    await pass.undo();
    setLast(undefined);
    setAnswer({ state: "undone" });
  }

  return (
    <>
      <Verdict answer={answer} where={where} />
      <div class="card stack">
        <Camera onCode={(code) => void scan({ code })} />
        <ScanField onScan={(shown) => void scan(shown)} />
      </div>
      {last && (
        <div class="spread">
          <span>
            {t("上一位：", "Last: ")}
            <bdi>{last.ticket.name}</bdi> · {placeName(last.ticket)}
          </span>
          <span class="row">
            {more?.(last)}
            <Confirm label={t("撤销检票", "Undo the scan")} kind="danger" act={() => undo(last)}>
              <p>
                <bdi>{last.ticket.name}</bdi> · {last.ticket.train} · {placeName(last.ticket)}
              </p>
              <p>{t("车票将恢复到这次检票之前的状态。", "The ticket goes back to how it was before this scan.")}</p>
            </Confirm>
          </span>
        </div>
      )}
    </>
  );
}
