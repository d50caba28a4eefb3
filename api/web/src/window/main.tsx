import { useEffect } from "preact/hooks";
import { t } from "../lib/language";
import { go, link, route } from "../lib/route";
import { start } from "../lib/start";
import { OrderList } from "../trade/OrderList";
import { Shift } from "../trade/Shift";
import { Empty } from "../ui/Empty";
import { StaffShell } from "../ui/StaffShell";
import { Title } from "../ui/Title";
import { nextCustomer } from "./customer";
import { Find } from "./Find";
import { Sale } from "./Sale";
import { Sell } from "./Sell";

const tabs = () => [
  { screen: "", label: t("售票", "Sell"), shortcut: "F2" },
  { screen: "find", label: t("查票", "Find"), shortcut: "F4" },
  { screen: "orders", label: t("售票记录", "Sales"), shortcut: "F8" },
  { screen: "shift", label: t("交班", "Shift"), shortcut: "F9" },
];

addEventListener("keydown", (event) => {
  const tab = tabs().find(({ shortcut }) => shortcut === event.key);
  if (!tab || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(link(tab.screen));
});

function Sales() {
  useEffect(nextCustomer, []);
  return (
    <div class="medium stack">
      <Title>{t("本窗口售票记录", "This window’s sales")}</Title>
      <OrderList empty={<Empty title={t("还没有售票", "Nothing sold yet")} />} />
    </div>
  );
}

function Screen() {
  const { screen, id } = route.value;
  if (screen === "find") return <Find />;
  if (screen === "shift") return <Shift />;
  if (screen !== "orders") return <Sell />;
  if (id) return <Sale key={id} id={id} />;
  return <Sales />;
}

start(() => (
  <StaffShell needs={["serve", "own_agency"]} post={t("窗口（选填）", "Window (optional)")} name={t("窗口", "Window")} tabs={tabs()}>
    <Screen />
  </StaffShell>
));
