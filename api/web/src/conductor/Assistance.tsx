import { placeName, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { station } from "../lib/stations";
import { accessName, assistanceName } from "../lib/words";
import { stationAt, type List, type Listed } from "./list";

/** Says that a ticket is for an accessible place, and what help its passenger wants. */
export function Needs({ ticket: { access, assistance } }: { ticket: Listed }) {
  return (
    <>
      {access && <span class="badge needs">{accessName(access)}</span>}{" "}
      {assistance && <span class="badge needs">{assistanceName(assistance)}</span>}
    </>
  );
}

/** Who wants help or has an accessible place, on a leg or after it, in the order in which they board. */
export function Assistance({ run, leg }: { run: List; leg: number }) {
  const tickets = run.tickets.filter(({ access, assistance, to }) => (access || assistance) && to > leg);
  if (!tickets.length) return null;
  return (
    <section class="stack" aria-labelledby="assistance">
      <h2 id="assistance">{t("重点旅客", "Assistance")}</h2>
      <ul class="list assisted">
        {tickets
          .sort((a, b) => a.from - b.from || a.to - b.to)
          .map((ticket) => {
            const boards = `${station(stationAt(run, ticket.from))} ${timeOf(run.calls[ticket.from]!.departs)}`;
            const leaves = `${station(stationAt(run, ticket.to))} ${timeOf(run.calls[ticket.to]!.arrives)}`;
            return (
              <li key={ticket.id}>
                <p>
                  <b>{placeName(ticket)}</b> · <bdi>{ticket.name}</bdi> <Needs ticket={ticket} />
                </p>
                <small>{t(`${boards} 上车 · ${leaves} 下车`, `Boards at ${boards} · leaves at ${leaves}`)}</small>
              </li>
            );
          })}
      </ul>
    </section>
  );
}
