import { t } from "../lib/language";
import { ChangeButton } from "../trade/ChangeButton";
import { unboard } from "../trade/orders";
import { failPrint } from "../trade/Printout";
import { RefundButton } from "../trade/RefundButton";
import { can, needsCode, type AnyTicket } from "../trade/TicketCard";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { handBack, holders, learnHolders, openOrder } from "./customer";
import { Correct, Replace, Waive } from "./Remedies";
import { atOutlet, channel } from "./seller";
import type { Printing } from "./usePrinting";

/** What a window or an outlet can do with a ticket. */
export function TicketActions({ ticket, currency, printing }: { ticket: AnyTicket; currency: string; printing: Printing }) {
  const holder = holders.value[ticket.id];
  const settled = (terms: Parameters<typeof handBack>[0]) => {
    printing.clear(); // the old print is void
    handBack(terms);
  };
  return (
    <>
      {atOutlet() && needsCode(ticket) && (
        <Button onClick={() => printing.printETickets([ticket], currency)}>{t("打印电子客票", "Print the e-ticket")}</Button>
      )}
      {holder && can(ticket, "print") && (
        <Button busy={printing.busy} onClick={() => printing.print([ticket.id])}>
          {t("打印", "Print")}
        </Button>
      )}
      {holder && can(ticket, "reprint") && (
        <Confirm label={t("补打", "Print again")} act={() => failPrint(ticket.id, holder).then(() => printing.print([ticket.id]))}>
          <p>{t("将上一次打印记为失败，其二维码随即失效。", "The last print is recorded as failed, and its QR code stops being valid.")}</p>
        </Confirm>
      )}
      {can(ticket, "unboard") && (
        <Confirm label={t("撤销检票", "Undo the scan")} kind="danger" act={() => unboard(ticket.id)}>
          <p>
            {t(
              "仅用于误检。车票将恢复到最近一次检票之前的状态。",
              "This is for a scan that was made by mistake. The ticket goes back to how it was before its last scan.",
            )}
          </p>
        </Confirm>
      )}
      {can(ticket, "change") && (
        <ChangeButton
          ticket={ticket}
          channel={channel()}
          onDone={(order, terms) => {
            settled(terms);
            learnHolders(order.tickets, (i) => holders.value[order.tickets[i]!.replaces!]);
            openOrder(order.id);
          }}
        />
      )}
      {can(ticket, "refund") && <RefundButton ticket={ticket} channel={channel()} onDone={settled} />}
      {can(ticket, "correct") && <Correct ticket={ticket} printing={printing} />}
      {can(ticket, "replace") && <Replace ticket={ticket} printing={printing} />}
      {can(ticket, "waive") && <Waive ticket={ticket} currency={currency} />}
    </>
  );
}
