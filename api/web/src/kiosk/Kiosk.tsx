import { useState } from "preact/hooks";
import { dismiss } from "../lib/unread";
import { IdleWarning } from "./IdleWarning";
import { Visit } from "./Visit";

/** Serves one person after another. Each visit is drawn afresh, so nothing of the last one is left. */
export function Kiosk() {
  const [visits, setVisits] = useState(0);
  const end = () => {
    dismiss();
    setVisits((n) => n + 1);
  };
  return (
    <div class="medium stack" key={visits}>
      <IdleWarning onIdle={end} />
      <Visit onEnd={end} />
    </div>
  );
}
