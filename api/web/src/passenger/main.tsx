import type { ComponentType } from "preact";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { route } from "../lib/route";
import { token } from "../lib/session";
import { start } from "../lib/start";
import { Receipts } from "../trade/Receipts";
import { Shell } from "../ui/Shell";
import { Account } from "./Account";
import { Checkout } from "./Checkout";
import { Notices } from "./Notices";
import { Orders } from "./Orders";
import { OrderScreen } from "./OrderScreen";
import { Reset } from "./Reset";
import { SearchScreen } from "./SearchScreen";
import { SignIn } from "./SignIn";
import { TicketScreen } from "./TicketScreen";
import { UnpaidBanner } from "./UnpaidBanner";
import { Waitlist } from "./Waitlist";

const personal = new Map<string, ComponentType>([
  ["buy", Checkout],
  ["wait", Waitlist],
  ["orders", Orders],
  ["tickets", Orders],
  ["receipts", Orders],
  ["account", Account],
  ["notices", Notices],
]);

function Screen() {
  const { screen, id } = route.value;
  const Personal = personal.get(screen);
  if (screen === "reset") return <Reset key={id} token={id} />;
  if (!Personal || railway().search_only) return <SearchScreen />;
  // Signing in happens in place, so the address still says what the passenger came for.
  if (!token.value) return <SignIn />;
  if (screen === "tickets" && id) return <TicketScreen key={token.value + id} id={id} />;
  if (screen === "receipts" && id) return <Receipts key={token.value + id} id={id} />;
  return screen === "orders" && id ? (
    <OrderScreen key={token.value + id} id={id} />
  ) : (
    <Personal key={`${token.value} ${route.value.query}`} />
  );
}

function PassengerPage() {
  const tabs = [
    { screen: "", label: t("车票", "Trains") },
    { screen: "orders", label: t("订单", "Orders") },
    { screen: "account", label: token.value ? t("我的", "Account") : t("登录", "Sign in") },
    ...(railway().demo ? [{ screen: "notices", label: t("通知", "Notices") }] : []),
  ];
  return (
    <Shell tabs={railway().search_only ? [] : tabs}>
      {token.value && !railway().search_only && <UnpaidBanner key={`banner ${token.value}`} />}
      <Screen />
    </Shell>
  );
}

start(PassengerPage);
