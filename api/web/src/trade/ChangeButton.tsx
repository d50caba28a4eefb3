import { useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ChangeQuote } from "./ChangeQuote";
import type { Channel, Ride } from "./offers";
import { SearchForm, type Search } from "./SearchForm";
import type { AnyTicket } from "./TicketCard";
import { TrainPicker } from "./TrainPicker";

/** Changes a ticket: pick another train, see what it comes to, confirm. */
export function ChangeButton({
  ticket,
  channel,
  onDone,
}: {
  ticket: AnyTicket;
  channel: Channel;
  onDone: (order: Schemas["Order"]) => void;
}) {
  const [search, setSearch] = useState<Search>();
  const [ride, setRide] = useState<Ride>();
  const close = () => {
    setSearch(undefined);
    setRide(undefined);
  };
  return (
    <>
      <Button onClick={() => setSearch({ from: ticket.from, to: ticket.to, date: ticket.date })}>{t("改签", "Change")}</Button>
      {search && (
        <Dialog key={!ride} wide={!ride} title={t("改签", "Change this ticket")} onClose={close}>
          {ride ? (
            <ChangeQuote
              ticket={ticket}
              ride={ride}
              onBack={() => setRide(undefined)}
              onDone={(order) => {
                close();
                onDone(order);
              }}
            />
          ) : (
            <>
              <SearchForm initial={search} onSearch={setSearch} />
              <TrainPicker search={search} channel={channel} focus onPick={setRide} />
            </>
          )}
        </Dialog>
      )}
    </>
  );
}
