import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { go, link } from "../lib/route";
import { collect, Printout, type Print } from "../trade/Printout";
import { Alert } from "../ui/Alert";
import { holders } from "./customer";

export type Printing = ReturnType<typeof usePrinting>;

/** Collects and prints tickets whose holders are known. The view is drawn wherever the screen wants it. */
export function usePrinting() {
  const [prints, setPrints] = useState<Print[]>([]);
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
          prints={prints}
          done={t("下一位", "Next customer")}
          onDone={() => go(link(""))}
          onFailed={(failed) => setPrints(prints.filter((print) => print !== failed))}
        />
      )}
    </>
  );
  return {
    view,
    busy: printing.isPending,
    print: printing.mutate,
    clear: () => {
      printing.reset();
      setPrints([]);
    },
  };
}
