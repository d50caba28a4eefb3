import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { assistanceName, holderName } from "../lib/words";
import { Confirm } from "../ui/Confirm";
import { Select } from "../ui/Select";
import type { AnyTicket } from "./TicketCard";

export type Assistance = Schemas["AssistanceRequest"]["assistance"];

export const assistanceOptions = (): [string, string][] => [["", t("不需要", "None")], ...assistanceName.options()];

export const asAssistance = (value: string) => (value || undefined) as Assistance;

/** Asks for help on a ticket's journey, or withdraws the request. */
export function AssistButton({ ticket }: { ticket: AnyTicket }) {
  const params = { path: { id: ticket.id } };
  return (
    <Confirm
      label={ticket.assistance ? t("修改协助", "Update assistance") : t("申请协助", "Ask for assistance")}
      act={(field) => ask(api.PUT("/v1/tickets/{id}/assistance", { params, body: { assistance: asAssistance(field("assistance")) } }))}
    >
      <p>
        <bdi>{holderName(ticket)}</bdi> · {ticket.train}
      </p>
      <Select label={t("所需协助", "Help needed")} name="assistance" options={assistanceOptions()} initial={ticket.assistance} />
      <small>{t("列车员会在旅客名单上看到此申请。", "The conductor sees the request on the passenger list.")}</small>
    </Confirm>
  );
}
