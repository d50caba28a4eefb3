import { api } from "../lib/api";
import { money } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { DocumentFields } from "../trade/DocumentFields";
import { readIdentity } from "../trade/RiderFields";
import type { AnyTicket } from "../trade/TicketCard";
import { Confirm } from "../ui/Confirm";
import { Facts } from "../ui/Facts";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { handBack, holders, learnHolders } from "./customer";
import { ReasonField } from "./ReasonField";
import type { Printing } from "./usePrinting";

// What the service desk can put right on a ticket.

/** Corrects a passenger's name or ID. */
export function Correct({ ticket, printing }: { ticket: AnyTicket; printing: Printing }) {
  const { id, passenger } = ticket;
  async function correct(field: Fields) {
    const document = field("id_number").trim() ? readIdentity(field) : undefined;
    if (!document && (field("id_type") !== passenger?.id_type || field("country") !== (passenger.country ?? "")))
      throw new Error(t("更改证件类型或签发地时，请填写证件号码。", "To change the kind of document or its country, give its number too."));
    const body = { name: field("name"), ...document, reason: field("reason") };
    await once(`correct.${id}`, (header) => api.POST("/v1/tickets/{id}/correct", { params: { path: { id }, header }, body }));
    if (document) learnHolders([ticket], () => document);
    printing.clear(); // the old print is void
  }
  return (
    <Confirm label={t("更正信息", "Correct")} act={correct}>
      <p>{t("请对照证件原件更正。原二维码随即失效。", "Copy from the document itself. The ticket’s old QR code stops being valid.")}</p>
      <Field label={t("姓名", "Name")} name="name" required maxLength={100} defaultValue={passenger?.name} />
      <Field
        label={t("证件号码", "ID number")}
        hint={t(`现为 ${passenger?.id_number}，不改则不填。`, `It is now ${passenger?.id_number}. Leave this empty to keep it.`)}
        name="id_number"
        spellcheck={false}
      />
      <DocumentFields initial={passenger} />
      <ReasonField optional />
    </Confirm>
  );
}

/** Prints a ticket anew in place of one that is lost. It asks for the passenger's ID, unless that has just been shown. */
export function Replace({ ticket, printing }: { ticket: AnyTicket; printing: Printing }) {
  const known = holders.value[ticket.id];
  async function replace(field: Fields) {
    const { id_type, id_number, country } = known ?? readIdentity(field);
    const holder = { id_type, id_number, country };
    const body = { ...holder, ticket: ticket.id };
    const printed = await once(`replace.${ticket.id}`, (header) => api.POST("/v1/window/reprint", { params: { header }, body }));
    learnHolders([ticket], () => holder);
    printing.show({ ticket: printed, holder });
  }
  return (
    <Confirm label={t("挂失补办", "Replace a lost ticket")} act={replace}>
      <p>{t("重新打印车票，遗失车票的二维码随即失效。", "A new ticket is printed, and the lost one’s QR code stops being valid.")}</p>
      {!known && (
        <>
          <Field label={t("证件号码", "ID number")} name="id_number" required spellcheck={false} />
          <DocumentFields initial={ticket.passenger} />
        </>
      )}
    </Confirm>
  );
}

/** Gives back the fees that were kept on a ticket. */
export function Waive({ ticket: { id, fees = 0 }, currency }: { ticket: AnyTicket; currency: string }) {
  const waive = (reason: string) =>
    once(`waive.${id}`, (header) => api.POST("/v1/tickets/{id}/waive", { params: { path: { id }, header }, body: { reason } }));
  return (
    <Confirm label={t("免收手续费", "Waive the fees")} act={(field) => waive(field("reason")).then(handBack)}>
      <ReasonField />
      <Facts of={[[t("应退金额", "Comes back"), money(fees, currency)]]} />
    </Confirm>
  );
}
