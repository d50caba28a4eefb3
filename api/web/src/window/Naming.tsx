import { useState } from "preact/hooks";
import { api, type Schemas } from "../lib/api";
import { count, t } from "../lib/language";
import { once } from "../lib/once";
import { DocumentFields } from "../trade/DocumentFields";
import type { Order } from "../trade/orders";
import { readIdentity } from "../trade/RiderFields";
import { Confirm } from "../ui/Confirm";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { holders, learnHolders } from "./customer";
import { blamed, soundRows, type Roster } from "./roster";
import { RosterFields } from "./RosterFields";

const name = (id: string, passengers: Schemas["Naming"][]) =>
  once(`names.${id}`, (header) => api.POST("/v1/orders/{id}/names", { params: { path: { id }, header }, body: { passengers } }));

/** Finds who a ticket names among some people, by the name and what it shows of the number, unless several would fit. */
function holderAmong(people: Schemas["Passenger"][], { passenger }: Schemas["OrderLine"]) {
  const masks = (number: string) => [...number].every((digit, i) => [digit, "*"].includes(passenger?.id_number[i] ?? ""));
  const fitting = people.filter((person) => person.name === passenger?.name && masks(person.id_number));
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** Names some or all of a group's unnamed tickets from a list. */
export function NameMembers({ order, unnamed }: { order: Order; unnamed: number }) {
  const [roster, setRoster] = useState<Roster>({ content: "" });
  const [refused, setRefused] = useState<number>();
  function change(next: Roster) {
    setRefused(undefined);
    setRoster(next);
  }
  async function send() {
    const people = (await soundRows(roster)).map(({ passenger }) => passenger);
    if (!people.length) throw new Error(t("请粘贴或上传名单。", "Paste or upload a list."));
    const { tickets } = await name(order.id, people).catch((error: Error) => {
      setRefused(blamed(error));
      throw error;
    });
    learnHolders(tickets, (i) => holders.value[tickets[i]!.id] ?? holderAmong(people, tickets[i]!));
  }
  return (
    <Confirm wide label={t("补填名单", "Name the members")} onOpen={() => change({ content: "" })} act={send}>
      <p>
        {t(
          `还有 ${unnamed} 张车票待填写乘车人，可以分批填写。票种和票价不变。`,
          `${count(unnamed, "", "ticket")} to name, at once or a few at a time. Each keeps its fare and its price.`,
        )}
      </p>
      <RosterFields roster={roster} onChange={change} refused={refused} />
    </Confirm>
  );
}

/** Names the passenger of one of a group's tickets. */
export function NameMember({ order, ticket }: { order: Order; ticket: Schemas["OrderLine"] }) {
  async function send(field: Fields) {
    const holder = readIdentity(field);
    await name(order.id, [{ ...holder, name: field("name"), birth_date: field("birth_date") || undefined, ticket: ticket.id }]);
    learnHolders([ticket], () => holder);
  }
  return (
    <Confirm label={t("填写乘车人", "Name the passenger")} act={send}>
      <Field label={t("姓名", "Name")} name="name" required maxLength={100} />
      <Field label={t("证件号码", "ID number")} name="id_number" required spellcheck={false} />
      <DocumentFields />
      <Field label={t("出生日期（选填）", "Date of birth (optional)")} name="birth_date" type="date" min="1900-01-01" />
    </Confirm>
  );
}
