import { stateName } from "../lib/words";

/** Shows the state of an order, a ticket, a refund or a run. */
export const Badge = ({ state }: { state: string }) => <span class={`badge ${state}`}>{stateName(state)}</span>;
