import { useLayoutEffect, useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { collect, Printout, type Print } from "../trade/Printout";
import type { Identity } from "../trade/RiderFields";
import { TicketCard } from "../trade/TicketCard";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Title } from "../ui/Title";
import { HolderForm, typedByScanner } from "./HolderForm";

/** One person at the kiosk: their ID, their tickets, the printing. */
export function Visit({ onEnd }: { onEnd: () => void }) {
  const [found, setFound] = useState<{ holder: Identity; tickets: Schemas["Ticket"][]; more?: boolean }>();
  const [printed, setPrinted] = useState<Print>();
  const [failed, setFailed] = useState(false);
  const lookUp = useAction(
    async (holder: Identity) => ({ holder, ...(await ask(api.POST("/v1/kiosk/lookup", { body: holder }))) }),
    setFound,
  );
  const print = useAction((ticket: string) => collect(ticket, found!.holder), setPrinted);

  // A scan is the next person's. The visit ends at its first key, in time for a fresh form to get that key.
  const past = !!found;
  useLayoutEffect(() => {
    const nextPerson = ({ key }: KeyboardEvent) => past && typedByScanner(key) && onEnd();
    addEventListener("keydown", nextPerson);
    return () => removeEventListener("keydown", nextPerson);
  }, [past, onEnd]);

  if (!found) return <HolderForm busy={lookUp.isPending} error={lookUp.error} onSubmit={lookUp.mutate} />;
  if (printed) {
    const tickets = found.tickets.filter(({ id }) => id !== printed.ticket.id);
    const back = (failed: boolean) => {
      setFailed(failed);
      setPrinted(undefined);
    };
    return (
      <>
        <Title key="printed">{t("请取走您的车票", "Take your ticket")}</Title>
        <Printout
          prints={[printed]}
          done={tickets.length ? t("继续取票", "Next ticket") : t("完成", "Finish")}
          onFailed={() => back(true)}
          onDone={
            tickets.length
              ? () => {
                  setFound({ ...found, tickets });
                  back(false);
                }
              : onEnd
          }
        />
      </>
    );
  }
  return (
    <>
      <Title key="found">{t("待取车票", "Your tickets")}</Title>
      {failed && (
        <p class="note warn" role="status">
          {t("已记录打印失败，请再打印一次。", "The failed print has been recorded. Please print it again.")}
        </p>
      )}
      <Alert error={print.error} />
      <ul class="stack">
        {found.tickets.map((ticket) => (
          <TicketCard key={ticket.id} ticket={ticket} currency={ticket.currency}>
            <Button kind="primary" busy={print.isPending} onClick={() => print.mutate(ticket.id)}>
              {t("打印车票", "Print this ticket")}
            </Button>
          </TicketCard>
        ))}
      </ul>
      {found.more && (
        <p class="note warn">
          {t("还有更晚的车票，取完这些后请重新查询。", "There are later tickets too. Look again once these are printed.")}
        </p>
      )}
      {!found.tickets.length && (
        <Empty title={t("没有待取的车票", "Nothing to collect")}>
          {t("未支付或已取过的车票不会显示。如需帮助，请到窗口。", "Unpaid and collected tickets are not shown. A window can help.")}
        </Empty>
      )}
      <Button onClick={onEnd}>{t("结束", "Finish")}</Button>
    </>
  );
}
