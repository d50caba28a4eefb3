import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { fareName } from "../lib/words";
import type { Ride } from "../trade/offers";
import { placeOrder } from "../trade/orders";
import { faresOnSale } from "../trade/RiderFields";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form, type Fields } from "../ui/Form";
import { Select } from "../ui/Select";
import { learnHolders, openOrder } from "./customer";
import { OrderFields, readOrderFields } from "./OrderFields";
import { blamed, soundRows, type Roster } from "./roster";
import { RosterFields } from "./RosterFields";

/** Takes a group's list, and a number of places to name later, and holds them all in one order. */
export function GroupForm({ ride, onBack }: { ride: Ride; onBack: () => void }) {
  const [roster, setRoster] = useState<Roster>({ content: "" });
  const most = railway().max_group;
  const hold = useAction(async (field: Fields) => {
    const rows = await soundRows(roster);
    const tickets = [
      ...rows.map(({ passenger, fare }) => ({ ...ride, passenger, fare })),
      ...Array.from({ length: Number(field("unnamed")) }, () => ({ ...ride, fare: field("fare") || undefined })),
    ];
    if (!tickets.length) throw new Error(t("请提供名单，或填写待补名单的席位数。", "Give a list, or a number of places to name later."));
    if (tickets.length > most)
      throw new Error(
        t(`团体最多 ${most} 人，现为 ${tickets.length} 人。`, `A group can have ${most} places, and this has ${tickets.length}.`),
      );
    const order = await placeOrder({ tickets, group: { name: field("group").trim() }, ...readOrderFields(field) });
    learnHolders(order.tickets, (i) => rows[i]?.passenger);
    openOrder(order.id);
  });
  const seated = faresOnSale().filter(({ name }) => name !== "lap");
  return (
    <Form onSubmit={(field) => hold.mutate(field)}>
      <div class="card stack">
        <Field label={t("团体名称", "Group’s name")} name="group" required pattern=".*\S.*" maxLength={100} />
        <RosterFields
          roster={roster}
          refused={blamed(hold.error)}
          onChange={(next) => {
            hold.reset();
            setRoster(next);
          }}
        />
      </div>
      <OrderFields>
        <Field label={t("待补名单的席位数", "Places to name later")} name="unnamed" type="number" min={0} max={most} placeholder="0" />
        <Select
          label={t("这些席位的票种", "Their fare")}
          name="fare"
          options={seated.map(({ name }): [string, string] => [name, fareName(name)])}
        />
      </OrderFields>
      <div class="actions">
        <Alert error={hold.error} />
        <Button onClick={onBack}>{t("返回", "Go back")}</Button>
        <Button kind="primary" busy={hold.isPending}>
          {t("占座", "Hold the seats")}
        </Button>
      </div>
    </Form>
  );
}
