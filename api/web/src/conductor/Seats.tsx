import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { between } from "../lib/stations";
import { className, fareName } from "../lib/words";
import { Badge } from "../ui/Badge";
import { Empty } from "../ui/Empty";
import { Select } from "../ui/Select";
import { Title } from "../ui/Title";
import { Assistance, Needs } from "./Assistance";
import { isChecked } from "./check";
import { Extend } from "./Extend";
import { currentLeg, stationAt, type List, type Listed } from "./list";

const stateOf = (ticket: Listed) =>
  ticket.boarding === "alighted" ? "alighted" : isChecked(ticket) ? "checked" : (ticket.boarding ?? "not_boarded");

function Car({ run, car, tickets, first }: { run: List; car: string; tickets: Listed[]; first: boolean }) {
  const [open, setOpen] = useState(first);
  const checked = tickets.filter(isChecked).length;
  return (
    <details class="riders" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b>{car ? t(`${car} 车`, `Car ${car}`) : t("不占座", "No seat")}</b>{" "}
        {t(`已验 ${checked} / ${tickets.length}`, `${checked} of ${tickets.length} checked`)}
      </summary>
      {open && (
        <ul class="list">
          {tickets.map((ticket) => (
            <li key={ticket.id}>
              <b>{ticket.seat.split("-")[1]?.replace(/^S.*/, className("standing"))}</b>
              <div>
                <bdi>{ticket.name}</bdi> <Badge state={stateOf(ticket)} />{" "}
                {ticket.check_proof && (
                  <span class="badge proof">{t(`${fareName(ticket.fare)}，查证件`, `${fareName(ticket.fare)}: see proof`)}</span>
                )}{" "}
                <Needs ticket={ticket} />
                <small>
                  {between(stationAt(run, ticket.from), stationAt(run, ticket.to))} · {className(ticket.class)}
                </small>
              </div>
              <Extend run={run} ticket={ticket} />
            </li>
          ))}
        </ul>
      )}
    </details>
  );
}

/** Who should be in each place on one leg, car by car. It follows the train until a leg is chosen. */
export function Seats({ run }: { run: List }) {
  const [chosen, setChosen] = useState("");
  const leg = chosen ? Number(chosen) : currentLeg(run);
  const legName = (leg: number) => between(stationAt(run, leg), stationAt(run, leg + 1));
  const cars = new Map<string, Listed[]>();
  const riding = run.tickets.filter(({ from, to }) => from <= leg && leg < to);
  for (const ticket of riding.sort((a, b) => a.seat.localeCompare(b.seat, "en", { numeric: true }))) {
    const car = ticket.seat.includes("-") ? ticket.seat.split("-")[0]! : "";
    cars.set(car, [...(cars.get(car) ?? []), ticket]);
  }
  return (
    <>
      <Title>{t(`${run.train} 席位`, `Seats on ${run.train}`)}</Title>
      <Select
        label={t("区间", "Leg")}
        options={[
          ["", t(`当前：${legName(currentLeg(run))}`, `Now: ${legName(currentLeg(run))}`)],
          ...run.calls.slice(1).map((_, i): [string, string] => [String(i), legName(i)]),
        ]}
        onChange={setChosen}
      />
      <Assistance run={run} leg={leg} />
      {[...cars].map(([car, tickets], i) => (
        <Car key={car} run={run} car={car} tickets={tickets} first={i === 0} />
      ))}
      {cars.size ? (
        <small>{t("未列出的席位在本区间应无人乘坐。", "A place that is not listed should be empty on this leg.")}</small>
      ) : (
        <Empty title={t("本区间没有旅客", "Nobody has a ticket for this leg")} />
      )}
    </>
  );
}
