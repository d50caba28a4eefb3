import { useEffect, useRef, useState } from "preact/hooks";
import { day } from "../lib/format";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { may } from "../lib/session";
import { between } from "../lib/stations";
import { className, levelName } from "../lib/words";
import type { Ride } from "../trade/offers";
import { placeOrder, ticketsFor } from "../trade/orders";
import { readRider, RiderFields } from "../trade/RiderFields";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form, type Fields } from "../ui/Form";
import { learnHolders, openOrder } from "./customer";
import { GroupForm } from "./GroupForm";
import { NeedsFields, readNeeds } from "./NeedsFields";
import { OrderFields, readOrderFields } from "./OrderFields";

/** Reads what a clerk types for a place: a seat's ID, a letter, or a berth's level in either language. */
function readWish(typed: string) {
  const text = typed.trim();
  if (text.includes("-")) return { seat: text };
  if (/^[a-z]$/i.test(text)) return { letter: text };
  return text ? { level: levelName.options().find(([, name]) => name.startsWith(text))?.[0] ?? text } : {};
}

function PartyForm({ ride, onGroup }: { ride: Ride; onGroup: () => void }) {
  const [size, setSize] = useState(1);
  const suffixes = Array.from({ length: size }, (_, i) => `-${i}`);
  const last = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (size > 1) last.current?.querySelector("input")?.focus();
  }, [size]);
  const hold = useAction(async (field: Fields) => {
    const needs = suffixes.map((suffix) => readNeeds(field, suffix));
    const riders = suffixes.map((suffix, i) => ({ ...readRider(field, suffix), ...needs[i]!.contact }));
    const wishes = suffixes.map((suffix, i) => ({ ...readWish(field(`place${suffix}`)), access: needs[i]!.access }));
    const tickets = ticketsFor(ride, riders, wishes).map((ticket, i) => ({ ...ticket, assistance: needs[i]!.assistance }));
    const order = await placeOrder({ tickets, ...readOrderFields(field) });
    learnHolders(order.tickets, (i) => riders[i]);
    openOrder(order.id);
  });
  return (
    <Form onSubmit={(field) => hold.mutate(field)}>
      {suffixes.map((suffix, i) => (
        <fieldset
          key={suffix}
          class="card stack"
          aria-label={t(`乘车人 ${i + 1}`, `Passenger ${i + 1}`)}
          ref={i === size - 1 ? last : undefined}
        >
          <RiderFields suffix={suffix}>
            <Field
              label={t("席位（选填）", "Place (optional)")}
              name={`place${suffix}`}
              placeholder={t("F、下铺、02-05A", "F, lower, 02-05A")}
            />
          </RiderFields>
          <NeedsFields suffix={suffix} />
        </fieldset>
      ))}
      <OrderFields />
      <div class="actions">
        <Alert error={hold.error} />
        {may("groups") && <Button onClick={onGroup}>{t("团体票", "A group")}</Button>}
        {size > 1 && <Button onClick={() => setSize(size - 1)}>{t("减少一人", "One fewer")}</Button>}
        {size < railway().max_tickets && <Button onClick={() => setSize(size + 1)}>{t("增加一人", "One more passenger")}</Button>}
        <Button kind="primary" busy={hold.isPending}>
          {t("占座", "Hold the seats")}
        </Button>
      </div>
    </Form>
  );
}

/** Takes the passengers of a ride, one by one or as a group, and holds their places. */
export function Party({ ride, onClose }: { ride: Ride; onClose: () => void }) {
  const [group, setGroup] = useState(false);
  const title = `${ride.train} · ${day(ride.date)} · ${between(ride.from, ride.to)} · ${className(ride.class)}`;
  return (
    <Dialog key={group} wide title={title} onClose={onClose}>
      {group ? <GroupForm ride={ride} onBack={() => setGroup(false)} /> : <PartyForm ride={ride} onGroup={() => setGroup(true)} />}
    </Dialog>
  );
}
