import { api } from "../lib/api";
import { placeName } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { holderName } from "../lib/words";
import { Confirm } from "../ui/Confirm";
import type { AnyTicket } from "./TicketCard";

/** Takes one ticket out of an unpaid order. */
export function DropButton({ ticket }: { ticket: AnyTicket }) {
  const path = { id: ticket.id };
  return (
    <Confirm
      label={t("移出订单", "Remove from the order")}
      kind="danger"
      act={() => once(`drop.${ticket.id}`, (header) => api.POST("/v1/tickets/{id}/drop", { params: { path, header } }))}
    >
      <p>
        <bdi>{holderName(ticket)}</bdi> · {ticket.train} · {placeName(ticket)}
      </p>
      <p>
        {t(
          "这张票将被释放，随行的免票儿童一并移除，其余车票继续保留。移除去程后，返程不再享受返程优惠。",
          "This ticket is released, with that of any child on its lap, and the others stay held. A way back loses its discount without its way out.",
        )}
      </p>
    </Confirm>
  );
}
