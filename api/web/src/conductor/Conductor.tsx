import { useEffect } from "preact/hooks";
import { Checkpoint } from "../gate/Checkpoint";
import type { Pass } from "../gate/scans";
import { day } from "../lib/format";
import { t } from "../lib/language";
import { route } from "../lib/route";
import { Shift } from "../trade/Shift";
import { Title } from "../ui/Title";
import { checkOnBoard } from "./check";
import { Conflicts } from "./Conflicts";
import { Connection } from "./Connection";
import { Extend, ExtendDialog } from "./Extend";
import { install } from "./install";
import { list, type List } from "./list";
import { PickRun } from "./PickRun";
import { Seats } from "./Seats";
import { SellRide } from "./SellRide";
import { keepInSync } from "./sync";

export const conductorTabs = () => [
  { screen: "", label: t("验票", "Check") },
  { screen: "seats", label: t("席位", "Seats") },
  { screen: "sell", label: t("补票", "Sell") },
  { screen: "shift", label: t("交班", "Shift") },
  { screen: "run", label: t("车次", "Run") },
];

function Check({ run }: { run: List }) {
  const extend = ({ ticket: { id } }: Pass) => {
    const ticket = run.tickets.find((other) => other.id === id);
    return ticket && <Extend run={run} ticket={ticket} />;
  };
  return (
    <>
      <Title>{`${run.train} · ${day(run.date)}`}</Title>
      <Checkpoint where="train" check={(shown) => checkOnBoard(run, shown)} more={extend} />
    </>
  );
}

function Screen() {
  const [{ screen }, run] = [route.value, list.value];
  if (screen === "shift") return <Shift />;
  if (!run || screen === "run") return <PickRun />;
  if (screen === "seats") return <Seats key={run.run} run={run} />;
  if (screen === "sell") return <SellRide key={run.run} run={run} />;
  return <Check key={run.run} run={run} />;
}

/** The page as a conductor has it, on board one run. */
export function Conductor() {
  useEffect(keepInSync, []);
  useEffect(() => void install(), []);
  return (
    <div class="medium stack">
      <Conflicts />
      <Connection />
      <Screen />
      <ExtendDialog />
    </div>
  );
}
