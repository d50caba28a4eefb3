import { useEffect, useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { summary } from "../trade/OrderList";
import type { Order } from "../trade/orders";
import { Empty } from "../ui/Empty";
import { Paged } from "../ui/Paged";
import { Title } from "../ui/Title";
import { enquiry, nextCustomer, toHandOver } from "./customer";
import { CustomerAccount } from "./CustomerAccount";
import { DeskForm } from "./DeskForm";
import { Person } from "./Person";

type Query = Schemas["DeskQuery"];

/** Each page of a search is one item, unless it shows nothing. A document is always shown, as its holder can be barred. */
async function load(body: Query, after: string) {
  const page = await ask(api.POST("/v1/desk/search", { params: { query: { after, limit: 20 } }, body }));
  return { items: body.id_number || page.orders.length || page.accounts.length ? [page] : [], next: page.next };
}

const NoOrders = () => <Empty title={t("没有找到订单", "No orders were found")} />;

function Orders({ orders }: { orders: Order[] }) {
  if (!orders.length) return <NoOrders />;
  return (
    <ul class="list" aria-label={t("订单", "Orders")}>
      {orders.map((order) => (
        <li key={order.id}>{summary(order)}</li>
      ))}
    </ul>
  );
}

/** A search's number makes a repeat a new one, which is asked again and shows nothing of the last. */
function Results({ query, number }: { query: Query; number: number }) {
  const { id_type, id_number, country } = query;
  // The journal records each search, so this one is not repeated unasked.
  return (
    <Paged name={["desk", query, number]} load={(after) => load(query, after)} still empty={<NoOrders />}>
      {(pages) => (
        <>
          {id_type && id_number && <Person holder={{ id_type, id_number, country }} bar={pages[0]?.bar} />}
          {pages[0]?.accounts.map((account) => (
            <CustomerAccount key={account.id} account={account} />
          ))}
          <Orders orders={pages.flatMap((page) => page.orders)} />
        </>
      )}
    </Paged>
  );
}

/** The service desk: finds anybody's orders and accounts by whatever they can tell. Its search is still there on coming back from an order. */
export function Desk() {
  const [searches, setSearches] = useState(0);
  useEffect(() => void (toHandOver.value = undefined), []);
  return (
    <div class="medium stack">
      <Title>{t("服务台", "Service desk")}</Title>
      <DeskForm
        initial={enquiry.value}
        onSearch={(query) => {
          nextCustomer();
          enquiry.value = query;
          setSearches(searches + 1);
        }}
      />
      {enquiry.value && <Results key={searches} number={searches} query={enquiry.value} />}
    </div>
  );
}
