import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import type { Channel, Ride } from "./offers";
import { SearchForm, type Search } from "./SearchForm";
import { TrainPicker } from "./TrainPicker";

interface Props {
  title: string;
  initial: Search;
  channel: Channel;
  /** What to know before choosing. */
  note?: string;
  onPick: (ride: Ride) => void;
  onClose: () => void;
}

/** Searches for a train, and takes the choice of one of its classes. */
export function RideDialog({ title, initial, channel, note, onPick, onClose }: Props) {
  const [search, setSearch] = useState(initial);
  return (
    <Dialog wide title={title} onClose={onClose}>
      {note && <p class="note good">{note}</p>}
      <SearchForm initial={search} onSearch={setSearch} />
      <TrainPicker search={search} channel={channel} focus onPick={onPick} />
    </Dialog>
  );
}
