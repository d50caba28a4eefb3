import { t } from "../lib/language";
import { link } from "../lib/route";
import { OrderList } from "../trade/OrderList";
import { Empty } from "../ui/Empty";
import { Title } from "../ui/Title";

export function Orders() {
  return (
    <div class="medium stack">
      <Title>{t("我的订单", "Your orders")}</Title>
      <OrderList
        empty={
          <Empty title={t("还没有订单", "No orders yet")}>
            <a href={link("")}>{t("查询车票", "Find a train")}</a>
          </Empty>
        }
      />
    </div>
  );
}
