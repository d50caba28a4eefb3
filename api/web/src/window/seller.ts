import { may } from "../lib/session";
import type { Channel } from "../trade/offers";

/** Whether the page is an agency's outlet, which keeps its customers' cash and settles with the railway on account. */
export const atOutlet = () => may("own_agency");

export const channel = (): Channel => (atOutlet() ? "agency" : "window");
