import type { ComponentChildren } from "preact";
import type { Schemas } from "../lib/api";
import { day, moment, money, placeName } from "../lib/format";
import { t } from "../lib/language";
import { className, fareName } from "../lib/words";
import { Badge } from "../ui/Badge";
import { Times } from "./Times";

export type AnyTicket = Schemas["OrderLine"] | Schemas["Ticket"];

/** A ticket on screen, with what can be done to it. */
export function TicketCard({ ticket, currency, children }: { ticket: AnyTicket; currency: string; children?: ComponentChildren }) {
  const collected = "collected_at" in ticket && ticket.status === "valid";
  return (
    <li class={`ticket ${ticket.status}`}>
      <div class="ride">
        <div class="spread">
          <span>{day(ticket.date)}</span>
          <Badge state={collected ? "collected" : ticket.status} />
        </div>
        <Times ride={ticket} />
        {"retimed" in ticket && (
          <p class="note warn">{t("列车时刻已调整，以上为新时刻。", "This train has been retimed. These are its new times.")}</p>
        )}
        {"collect_by" in ticket && ticket.collect_by && ticket.status === "issued" && (
          <p class="note warn">
            {t(
              `请在 ${moment(ticket.collect_by)} 前取票，否则自动退票。`,
              `Collect it by ${moment(ticket.collect_by)}, or it will be refunded.`,
            )}
          </p>
        )}
      </div>
      <div class="stub">
        <div class="spread">
          <b>{placeName(ticket)}</b>
          <b>{money(ticket.price, currency)}</b>
        </div>
        <small>
          {className(ticket.class)} · {fareName(ticket.fare)}
        </small>
        <p>
          <bdi>{ticket.passenger?.name}</bdi> <small>{ticket.passenger?.id_number}</small>
        </p>
        {children && <div class="row">{children}</div>}
      </div>
    </li>
  );
}
