import { signal } from "@preact/signals";
import { mayHaveGone } from "../lib/api";
import { live } from "../lib/queries";
import { isOver, list, refreshList } from "./list";
import { sendUnsent, unsent } from "./outbox";

/** Whether the server answered when it was last asked. While it does not, a scan is judged at once from the list. */
export const online = signal(true);

/** Why the server refused the queue or the list, if it did. */
export const syncRefusal = signal<Error>();

/** How often the list is fetched anew, in milliseconds. It is long, and comes over a train's network. */
const listEvery = 30_000;

let running: Promise<void> | undefined;
let listed = 0;

async function exchange() {
  if (list.value && isOver(list.value)) list.set(undefined);
  const errors: Error[] = [];
  for (const step of [sendUnsent, refreshList]) await step().catch((error: Error) => errors.push(error));
  online.value = !errors.some(mayHaveGone);
  syncRefusal.value = errors.find((error) => !mayHaveGone(error));
  listed = Date.now();
}

/** Sends the queue and fetches the list, after any exchange that is under way. */
export function sync() {
  const mine: Promise<void> = (running ?? Promise.resolve()).then(exchange).finally(() => {
    if (running === mine) running = undefined;
  });
  return (running = mine);
}

/** Waits until no scan is on its way to the server. */
export const synced = () => running;

/** Keeps in touch with the server, until the returned function is called. */
export function keepInSync() {
  const soon = () => void (running ?? sync());
  const timer = setInterval(() => (!online.value || unsent.value.length > 0 || Date.now() - listed > listEvery) && soon(), live);
  addEventListener("online", soon);
  soon();
  return () => {
    clearInterval(timer);
    removeEventListener("online", soon);
  };
}
