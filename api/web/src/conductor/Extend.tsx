import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { api } from "../lib/api";
import { placeName } from "../lib/format";
import { t } from "../lib/language";
import { onSignOut } from "../lib/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Select } from "../ui/Select";
import { Charge, Paid, type Receipt } from "./Charge";
import { classesOf, stationAt, stationsFrom, type List, type Listed } from "./list";

/** The ticket that is being extended. The new ticket can replace it in the list, so the dialog does not belong to its row. */
const extending = signal<{ run: List; ticket: Listed }>();

onSignOut(() => (extending.value = undefined));

export const Extend = (chosen: { run: List; ticket: Listed }) => (
  <Button onClick={() => (extending.value = chosen)}>{t("越站/升席", "Extend")}</Button>
);

function Terms({ run, ticket, onClose }: { run: List; ticket: Listed; onClose: () => void }) {
  const end = stationAt(run, ticket.to);
  const [to, setTo] = useState(end);
  const [seatClass, setClass] = useState(ticket.class);
  const [receipt, setReceipt] = useState<Receipt>();
  if (receipt) return <Paid receipt={receipt} onClose={onClose} />;
  const wanted = { to: to === end ? undefined : to, class: seatClass === ticket.class ? undefined : seatClass };
  return (
    <>
      <p>
        <bdi>{ticket.name}</bdi> · {placeName(ticket)}
      </p>
      <div class="fields">
        <Select label={t("到达站", "To")} options={stationsFrom(run, ticket.to)} initial={end} onChange={setTo} />
        <Select label={t("席别", "Class")} options={classesOf(run)} initial={ticket.class} onChange={setClass} />
      </div>
      {wanted.to || wanted.class ? (
        <Charge
          key={`${to} ${seatClass}`}
          request={wanted}
          purpose={`extend.${ticket.id}`}
          send={(terms, params) =>
            api.POST("/v1/tickets/{id}/extend", { params: { ...params, path: { id: ticket.id } }, body: { ...wanted, ...terms } })
          }
          onDone={setReceipt}
        />
      ) : (
        <small>{t("请选择更远的车站或更高的席别。", "Choose a later station or a better class.")}</small>
      )}
    </>
  );
}

/** Takes a ticket further, or into a better class, for the difference. */
export function ExtendDialog() {
  const close = () => (extending.value = undefined);
  if (!extending.value) return null;
  return (
    <Dialog title={t("越站或升席", "Extend or upgrade")} onClose={close}>
      <Terms {...extending.value} onClose={close} />
    </Dialog>
  );
}
