import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { go, link } from "../lib/route";
import type { Printable } from "../trade/PaperTicket";
import { collect, Printout, type Print } from "../trade/Printout";
import { needsCode, type AnyTicket } from "../trade/TicketCard";
import { Alert } from "../ui/Alert";
import { holders } from "./customer";
import { ETickets } from "./ETickets";

export type Printing = ReturnType<typeof usePrinting>;

/** Collects and prints tickets whose holders are known. The view is drawn wherever the screen wants it. */
export function usePrinting() {
  const [prints, setPrints] = useState<Print[]>([]);
  const [shown, setShown] = useState(0); // a printout goes to the printer once, so each new one needs a key of its own
  const [eTickets, setETickets] = useState<Printable[]>([]);
  const next = () => go(link(""));
  const printing = useAction(async (tickets: string[]) => {
    const collected: Print[] = [];
    setPrints([]);
    try {
      for (const id of tickets) collected.push(await collect(id, holders.value[id]!));
    } finally {
      setPrints(collected); // a ticket that was collected is printed, even if a later one failed
    }
  });
  const view = (
    <>
      <Alert error={printing.error} />
      {prints.length > 0 && (
        <Printout
          key={shown}
          prints={prints}
          done={t("下一位", "Next customer")}
          onDone={next}
          onFailed={(failed) => setPrints(prints.filter((print) => print !== failed))}
        />
      )}
      {eTickets.length > 0 && <ETickets tickets={eTickets} onDone={next} />}
    </>
  );
  return {
    view,
    busy: printing.isPending,
    print: printing.mutate,
    /** Prints a ticket that has been collected in another way. */
    show: (print: Print) => {
      setPrints([print]);
      setShown(shown + 1);
    },
    /** Prints those of some tickets that have a code to show, without collecting them. */
    printETickets: (tickets: AnyTicket[], currency: string) =>
      setETickets(tickets.filter(needsCode).map((ticket) => ({ ...ticket, currency }))),
    clear: () => {
      setETickets([]);
      printing.reset();
      setPrints([]);
    },
  };
}
