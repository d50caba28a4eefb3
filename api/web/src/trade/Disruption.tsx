import { moment, placeName, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { className } from "../lib/words";
import type { AnyTicket } from "./TicketCard";

type Cause = NonNullable<AnyTicket["right"]>["cause"];

const causes = (): Record<Cause, string> => ({
  displaced: t(
    "列车运行调整，已无法提供此行程或席位，此票目前不能乘车。",
    "The train no longer makes this ride or has no place for you, so you cannot travel on this ticket.",
  ),
  downgraded: t("原席别已无席位，差价（如有）已退还。", "No place like yours was left. Any difference in the fare has been returned."),
  rebooked: t("原列车停运，已为您改乘本次列车。", "Your train was cancelled, and you have a place on this one instead."),
  brought_forward: t("列车比原定时间提前开车。", "The train now leaves earlier than it did."),
  delayed: t("列车晚点。", "The train is delayed."),
  connection: t("本订单的换乘已无法保证。", "A connection in this order no longer holds."),
  restored: t("列车曾有调整，现已恢复。", "The train was changed, and has been put right."),
});

/** What a ticket said when it was sold, where that differs. */
function differences({ was, ...now }: AnyTicket) {
  if (!was) return [];
  return [
    was.run !== now.run && was.train,
    was.to !== now.to && t(`至${was.to}`, `to ${was.to}`),
    (was.departs !== now.departs || was.arrives !== now.arrives) && `${moment(was.departs)}–${timeOf(was.arrives)}`,
    was.class !== now.class && className(was.class),
    was.seat && (was.seat !== now.seat || was.run !== now.run) && placeName(was),
  ].filter(Boolean);
}

/** Says what the railway has changed of a ticket, and what its passenger can do about it. */
export function Disruption({ ticket }: { ticket: AnyTicket }) {
  const { right, displaced, was } = ticket;
  const before = differences(ticket).join(" · ");
  if (!right && !before) return null;
  const cut =
    was &&
    was.to !== ticket.to &&
    t("列车不再停靠原到站，未乘区间的票款已退还。", "The train no longer calls at your stop. The fare for the rest has been returned.");
  return (
    <div class={displaced ? "note bad" : "note warn"}>
      <div>
        <strong>
          {right
            ? causes()[right.cause]
            : cut || t("铁路已调整此票，请按新的信息乘车。", "The railway has changed this ticket. Travel by what it now says.")}
        </strong>
        {before && <p>{t(`原为：${before}`, `It was: ${before}`)}</p>}
        {right && (
          <p>
            {t(
              `${moment(right.until)} 前可全额退票或免费改签。`,
              `Until ${moment(right.until)} you can have it refunded in full, or change it for nothing.`,
            )}{" "}
            {displaced &&
              t("如有席位空出将优先安排，否则届时自动退款。", "If a place comes free first, it is yours. Otherwise it is refunded then.")}
          </p>
        )}
      </div>
    </div>
  );
}
