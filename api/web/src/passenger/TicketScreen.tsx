import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { link } from "../lib/route";
import { needsCode, TicketCard } from "../trade/TicketCard";
import { Imprint, Letterhead } from "../ui/Brand";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";

/** One ticket on a page of its own, to print or to hold up at a gate. */
export function TicketScreen({ id }: { id: string }) {
  const query = useQuery({
    queryKey: ["ticket", id],
    queryFn: () => ask(api.GET("/v1/tickets/{id}", { params: { path: { id } } })),
    gcTime: 0, // a code that has ended must not flash up
    refetchInterval: live,
  });
  return (
    <div class="medium stack e-ticket">
      <Title>{t("电子客票", "E-ticket")}</Title>
      <Loaded query={query}>
        {(ticket) => (
          <>
            <Letterhead />
            <ul>
              <TicketCard ticket={ticket} currency={ticket.currency} withCode />
            </ul>
            <p>
              {t("票号", "Ticket")} <code>{ticket.id}</code> · {ticket.date}
            </p>
            {needsCode(ticket) && (
              <p>
                {t(
                  "进站、车上验票和出站时，请出示此码或购票证件。此码只能进站一次，请勿给他人；改签或补打车票后，请重新打印本页。",
                  "Show this code, or the ID that it was booked with, at the gates and on board. It admits one person once, so keep it to yourself. After a change or a reprint, print this page again.",
                )}
              </p>
            )}
            <Imprint plain />
            <div class="actions">
              <a class="button" href={link(`orders/${ticket.order}`)}>
                {t("查看订单", "See the order")}
              </a>
              {needsCode(ticket) && (
                <Button kind="primary" onClick={() => print()}>
                  {t("打印", "Print")}
                </Button>
              )}
            </div>
          </>
        )}
      </Loaded>
    </div>
  );
}
