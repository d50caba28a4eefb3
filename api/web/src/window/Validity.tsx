import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { now } from "../lib/railway";
import { stands } from "../trade/TicketCard";

function judgement(ticket: Schemas["Ticket"]): [tone: "good" | "warn" | "bad", text: string] {
  if (ticket.status !== "valid")
    return ["bad", t("此票已退票或改签，不能乘车。", "This ticket has been refunded or changed, and is not valid.")];
  if (ticket.displaced)
    return [
      "bad",
      t(
        "此票真实，但列车已没有其席位，请办理改签或退票。",
        "This ticket is genuine, but the train has no place for it. Change or refund it.",
      ),
    ];
  if (ticket.boarding === "no_show")
    return ["bad", t("此票真实，但旅客未检票，列车已开出。", "This ticket is genuine, but its passenger missed the train.")];
  if (!stands(ticket)) return ["bad", t("此票真实，但行程已结束，不能乘车。", "This ticket is genuine, but its journey is over.")];
  if (ticket.boarding)
    return ["warn", t("此票真实，但已检票，不能再次进站。", "This ticket is genuine, but has been used to board. It admits nobody else.")];
  if (Date.parse(ticket.departs) <= now())
    return ["warn", t("此票真实，但列车已开出。", "This ticket is genuine, but its train has left.")];
  return ["good", t("车票真实有效。", "This ticket is genuine and valid.")];
}

/** Says whether the ticket whose code was scanned can still be travelled on. */
export function Validity({ ticket }: { ticket: Schemas["Ticket"] }) {
  const [tone, text] = judgement(ticket);
  return (
    <p class={`note ${tone}`} role="status">
      {text}
    </p>
  );
}
