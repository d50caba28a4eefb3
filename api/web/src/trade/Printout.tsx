import { useEffect } from "preact/hooks";
import { api, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { useAction } from "../lib/queries";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { useFocus } from "../ui/useFocus";
import { PaperTicket } from "./PaperTicket";
import type { Identity } from "./RiderFields";

/** A ticket that has been collected, and whose it is. */
export interface Print {
  ticket: Schemas["Ticket"];
  holder: Identity;
}

export async function collect(ticket: string, { id_type, id_number, country }: Identity): Promise<Print> {
  const holder = { id_type, id_number, country };
  return {
    holder,
    ticket: await once(`collect.${ticket}`, (header) => api.POST("/v1/kiosk/collect", { params: { header }, body: { ...holder, ticket } })),
  };
}

/** Reports that a ticket's last print did not come out, so that it can be collected again. */
export const failPrint = (ticket: string, { id_type, id_number, country }: Identity) =>
  once(`print-failed.${ticket}`, (header) =>
    api.POST("/v1/kiosk/print-failed", { params: { header }, body: { id_type, id_number, country, ticket } }),
  );

interface Props {
  prints: Print[];
  done: string;
  onDone: () => void;
  /** Called once a failed print has been reported, so that the ticket can be collected again. */
  onFailed: (print: Print) => void;
}

/** Sends tickets to the printer, and takes the report of one that did not come out. */
export function Printout({ prints, done, onDone, onFailed }: Props) {
  useEffect(() => print(), []);
  const report = useAction(async (failed: Print) => {
    await failPrint(failed.ticket.id, failed.holder);
    return failed;
  }, onFailed);
  return (
    <div class="printout" ref={useFocus(".primary")}>
      {prints.map((print) => (
        <div key={print.ticket.id} class="sheet">
          <PaperTicket ticket={print.ticket} />
          <Button kind="quiet" busy={report.isPending} onClick={() => report.mutate(print)}>
            {t("车票没有打印出来", "The ticket did not come out")}
          </Button>
        </div>
      ))}
      <Alert error={report.error} />
      <Button kind="primary" onClick={onDone}>
        {done}
      </Button>
    </div>
  );
}
