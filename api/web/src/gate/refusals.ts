import type { Problem } from "../lib/api";
import { explain } from "../lib/explain";
import { moment } from "../lib/format";
import { t } from "../lib/language";
import { station } from "../lib/stations";

/** Where tickets are shown. */
export type Where = "entry" | "exit" | "train";

/** Words a scan's refusal with the ticket's own train, station and time, and says what to do. */
export function whyRefused(problem: Problem, where: Where) {
  const { train = "", place = "", at: time, station: name = "" } = problem.params ?? {};
  if (problem.reason === "not_current_print")
    return t(
      "此二维码无效或已被替换。请出示最新的二维码，或刷证件。",
      "This code is not a ticket’s, or has been replaced. Show the newest code, or scan your ID.",
    );
  if (problem.reason === "ticket_changed")
    return t("此票已改签，请出示新票，或刷证件。", "This ticket has been changed. Show the new one, or scan your ID.");
  if (!time || problem.reason) return explain(problem).text;
  const [at, stop] = [moment(time), station(name)];
  switch (problem.code) {
    case "wrong_station":
      return where === "exit"
        ? t(`此票是 ${train} 次到${stop}的，请到补票处办理。`, `This ticket is for ${train} to ${stop}. See the staff about the fare.`)
        : t(
            `此票是 ${at} 从${stop}出发的 ${train} 次，请到该站乘车，或改签。`,
            `This ticket is for ${train} from ${stop}, ${at}. Go there, or change it.`,
          );
    case "wrong_train":
      return t(
        `此票是 ${at} 从${stop}出发的 ${train} 次，不是本车，请补票。`,
        `This ticket is for ${train} from ${stop}, ${at}. This train needs another.`,
      );
    case "too_early":
      return t(
        `时间未到：${train} 次 ${at} 从${stop}开出，请临近开车时再检票。`,
        `It is too early: ${train} leaves ${stop} on ${at}. Scan it nearer the time.`,
      );
    case "gone":
      return where === "entry"
        ? t(`${train} 次已于 ${at} 开出，请办理改签。`, `${train} left on ${at}. Ask about changing the ticket.`)
        : t(`此票行程已于 ${at} 在${stop}结束，请补票。`, `This ticket’s ride ended at ${stop} on ${at}. There is a fare to pay.`);
    case "already_boarded":
      return where === "train"
        ? t(
            `此票已于 ${at} 验过（${place}），请核对证件。`,
            `This ticket has been checked already: ${at}, ${place}. Ask for the holder’s ID.`,
          )
        : t(`此票已于 ${at} 检票（${place}），请找工作人员。`, `This ticket has boarded already: ${at}, ${place}. Please see the staff.`);
    case "already_alighted":
      return t(
        `此票已于 ${at} 出站（${place}），请找工作人员。`,
        `This ticket has left by an exit already: ${at}, ${place}. Please see the staff.`,
      );
    case "refunded":
      return t(`${at} 的 ${train} 次车票已退票，请重新购票。`, `The ticket for ${train} on ${at} has been refunded. Buy a new one.`);
    default:
      return explain(problem).text;
  }
}
