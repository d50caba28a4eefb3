import { useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ChangeQuote } from "./ChangeQuote";
import type { Channel, Ride } from "./offers";
import type { Order } from "./orders";
import { RideDialog } from "./RideDialog";
import type { AnyTicket } from "./TicketCard";

interface Props {
  ticket: AnyTicket;
  channel: Channel;
  onDone: (order: Order, terms: Schemas["ChangeTerms"]) => void;
}

/** Changes a ticket, and any of its party's: pick another train, see what it comes to, confirm. */
export function ChangeButton({ ticket, channel, onDone }: Props) {
  const [open, setOpen] = useState(false);
  const [ride, setRide] = useState<Ride>();
  const close = () => {
    setOpen(false);
    setRide(undefined);
  };
  const title = t("改签", "Change this ticket");
  const date = [ticket.date, railway().first_date].sort()[1]!;
  return (
    <>
      <Button onClick={() => setOpen(true)}>{ticket.right ? t("免费改签", "Change for nothing") : t("改签", "Change")}</Button>
      {open && !ride && (
        <RideDialog title={title} initial={{ from: ticket.from, to: ticket.to, date }} channel={channel} onPick={setRide} onClose={close} />
      )}
      {ride && (
        <Dialog wide title={title} onClose={close}>
          <ChangeQuote
            ticket={ticket}
            ride={ride}
            channel={channel}
            onBack={() => setRide(undefined)}
            onDone={(order, terms) => {
              close();
              onDone(order, terms);
            }}
          />
        </Dialog>
      )}
    </>
  );
}
