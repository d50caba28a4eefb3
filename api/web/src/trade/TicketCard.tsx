import type { ComponentChildren } from "preact";
import type { Schemas } from "../lib/api";
import { day, moment, money, placeName } from "../lib/format";
import { t } from "../lib/language";
import { now } from "../lib/railway";
import { link } from "../lib/route";
import { accessName, assistanceName, className, fareName, holderName } from "../lib/words";
import { Badge } from "../ui/Badge";
import { QRCode } from "../ui/QRCode";
import { AssistButton } from "./Assistance";
import { Breakdown } from "./Breakdown";
import { Disruption } from "./Disruption";
import { DropButton } from "./DropButton";
import { Times } from "./Times";

export type AnyTicket = Schemas["OrderLine"] | Schemas["Ticket"];

export const can = (ticket: AnyTicket, action: NonNullable<AnyTicket["actions"]>[number]) => !!ticket.actions?.includes(action);

const valid = ({ status }: AnyTicket) => status === "issued" || status === "valid";

/** Whether a ticket is paid for, has a place, and its journey is still to be made or finished. */
export const stands = (ticket: AnyTicket) =>
  valid(ticket) && !ticket.displaced && Date.parse(ticket.arrives) > now() && ticket.boarding !== "alighted";

/** Whether a ticket's code has a gate still to open. The exit comes after the train has arrived. */
export const needsCode = (ticket: AnyTicket) => !!ticket.code && valid(ticket) && (stands(ticket) || ticket.boarding === "boarded");

function stateOf(ticket: AnyTicket) {
  if (valid(ticket) && ticket.displaced) return "displaced";
  if (valid(ticket) && ticket.boarding) return ticket.boarding;
  if (!stands(ticket)) return valid(ticket) ? "travelled" : ticket.status;
  return ticket.collected_at ? "collected" : ticket.status;
}

const refundReasons = (): Record<NonNullable<AnyTicket["reason"]>, string> => ({
  refund: t("应旅客要求退票。", "Refunded on request."),
  void: t("售票窗口已作废。", "The window voided the sale."),
  train_cancelled: t("列车停运，全额退款。", "Refunded in full, because the train was cancelled."),
  disrupted: t("列车运行调整，全额退款。", "Refunded in full, because the railway changed the train."),
  disputed: t("付款人的银行已撤回票款，车票作废。", "Void, because the payer’s bank took the money back."),
  unnamed: t("未按时填写乘车人，已自动退票。", "Refunded, because nobody was named for it in time."),
  not_collected: t("未按时取票，已自动退票。", "Refunded, because it was not collected in time."),
});

interface Props {
  ticket: AnyTicket;
  currency: string;
  /** Whether to show its QR code, which is for its passenger's eyes. */
  withCode?: boolean;
  children?: ComponentChildren;
}

/** A ticket on screen, with what can be done to it. */
export function TicketCard({ ticket, currency, withCode, children }: Props) {
  return (
    <li class={`ticket ${ticket.status}`}>
      <div class="ride">
        <div class="spread">
          <span>{day(ticket.date)}</span>
          <Badge state={stateOf(ticket)} />
        </div>
        <Times ride={ticket} />
        {ticket.reason && <p>{refundReasons()[ticket.reason]}</p>}
        {ticket.boarded_at && (
          <small>
            {t(`${moment(ticket.boarded_at)} 检票`, `Boarded ${moment(ticket.boarded_at)}`)} · <bdi>{ticket.boarded_in}</bdi>
            {ticket.alighted_at && t(` · ${moment(ticket.alighted_at)} 出站`, ` · left the station ${moment(ticket.alighted_at)}`)}
          </small>
        )}
        {valid(ticket) && ticket.boarding === "no_show" && (
          <p class="note warn">
            {t("列车已开出，此票未检票。", "The train left, and this ticket had not passed the gate.")}{" "}
            {can(ticket, "change") && t("仍可改签其他车次。", "It can still be changed for another train.")}
          </p>
        )}
        {ticket.replaced_by && (
          <a href={link(`orders/${ticket.replaced_by}`)}>{t("查看改签后的新票", "See the ticket that replaced it")}</a>
        )}
        {ticket.changing && (
          <a href={link(`orders/${ticket.changing}`)}>{t("改签待支付：查看改签订单", "A change awaits payment: see its order")}</a>
        )}
        {(stands(ticket) || ticket.right || ticket.status === "held") && <Disruption ticket={ticket} />}
        {ticket.name_by && (stands(ticket) || ticket.status === "held") && (
          <p class="note warn">
            {t(
              `请在 ${moment(ticket.name_by)} 前填写乘车人，否则自动退票。`,
              `Name its passenger by ${moment(ticket.name_by)}, or it will be refunded.`,
            )}
          </p>
        )}
        {ticket.collect_by && stands(ticket) && (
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
          {ticket.access && ` · ${accessName(ticket.access)}`}
        </small>
        <p>
          <bdi>{holderName(ticket)}</bdi> <small>{ticket.passenger?.id_number}</small>
        </p>
        {ticket.assistance && <small>{t("已申请：", "Asked for: ") + assistanceName(ticket.assistance)}</small>}
        {ticket.breakdown && (
          <details>
            <summary>{t("票价明细", "Price details")}</summary>
            <Breakdown of={ticket.breakdown} currency={currency} />
          </details>
        )}
        {withCode && needsCode(ticket) && <QRCode text={ticket.code!} label={t("乘车二维码", "QR code for boarding")} />}
        <div class="row">
          {children}
          {can(ticket, "assist") && <AssistButton ticket={ticket} />}
          {can(ticket, "drop") && <DropButton ticket={ticket} />}
        </div>
      </div>
    </li>
  );
}
