import { useEffect } from "preact/hooks";
import { t } from "../lib/language";
import { caller } from "../lib/session";
import { PaperTicket, type Printable } from "../trade/PaperTicket";
import { Button } from "../ui/Button";
import { useFocus } from "../ui/useFocus";

/** Sends e-tickets to an outlet's printer. The railway records no print, so one that did not come out is simply printed again. */
export function ETickets({ tickets, onDone }: { tickets: Printable[]; onDone: () => void }) {
  useEffect(() => print(), [tickets]);
  return (
    <div class="printout" ref={useFocus(".primary")}>
      {tickets.map((ticket) => (
        <div key={ticket.id} class="sheet">
          <PaperTicket ticket={ticket} outlet={caller()?.name} />
        </div>
      ))}
      <Button kind="primary" onClick={onDone}>
        {t("下一位", "Next customer")}
      </Button>
    </div>
  );
}
