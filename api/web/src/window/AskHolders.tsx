import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import type { Order } from "../trade/orders";
import type { Identity } from "../trade/RiderFields";
import { can } from "../trade/TicketCard";
import { Alert } from "../ui/Alert";
import { useFocus } from "../ui/useFocus";
import { findHolder } from "./customer";
import { HolderFields } from "./HolderFields";
import type { Printing } from "./usePrinting";

/** Asks for the IDs of an order's passengers, which printing needs, and prints each one's tickets. */
export function AskHolders({ order, printing }: { order: Order; printing: Printing }) {
  const scan = useAction(async (holder: Identity) => {
    const own = (await findHolder(holder)).tickets.filter((ticket) => ticket.order === order.id);
    if (!own.length) throw new Error(t("该证件不属于本订单的乘车人，请核对。", "That ID is not one of this order’s passengers. Check it."));
    printing.print(own.filter((ticket) => can(ticket, "print")).map(({ id }) => id));
  });
  return (
    <section class="card stack" ref={useFocus<HTMLElement>()}>
      <h2>{t("扫描乘车人证件以打印车票", "Scan each passenger’s ID to print their ticket")}</h2>
      <HolderFields action={t("核对", "Check the ID")} busy={scan.isPending} onSubmit={scan.mutate} />
      <Alert error={scan.error} />
    </section>
  );
}
