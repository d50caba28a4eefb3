import { t } from "../lib/language";
import { parameter, route } from "../lib/route";
import { start } from "../lib/start";
import { StaffShell } from "../ui/StaffShell";
import { Overview } from "./Overview";
import { Run } from "./Run";
import { Runs } from "./Runs";
import { Sales } from "./Sales";
import { Stuck } from "./Stuck";
import { Timetable } from "./Timetable";

function Screen() {
  const [date, train] = [parameter("date"), parameter("train")];
  switch (route.value.screen) {
    case "timetable":
      return <Timetable />;
    case "runs":
      return train ? <Run key={date + train} path={{ date, train }} /> : <Runs />;
    case "sales":
      return <Sales />;
    case "stuck":
      return <Stuck />;
    default:
      return <Overview />;
  }
}

function OperatorPage() {
  const tabs = [
    { screen: "", label: t("概况", "Today") },
    { screen: "runs", label: t("车次", "Runs") },
    { screen: "timetable", label: t("时刻表", "Timetable") },
    { screen: "sales", label: t("销售", "Sales") },
    { screen: "stuck", label: t("待处理", "Stuck") },
  ];
  return (
    <StaffShell needs={["read_runs", "read_books", "administer"]} name={t("运营", "Operator")} tabs={tabs}>
      <Screen />
    </StaffShell>
  );
}

start(OperatorPage);
