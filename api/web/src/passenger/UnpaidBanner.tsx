import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { link, route } from "../lib/route";
import { Countdown } from "../trade/Countdown";
import { stateOf } from "../trade/orders";

/** Points from every screen to an order that awaits payment, so that one whose reply was lost is never hidden. */
export function UnpaidBanner() {
  const { data } = useQuery({
    queryKey: ["latest"],
    queryFn: () => ask(api.GET("/v1/orders", { params: { query: { limit: 5 } } })),
    refetchInterval: 2 * live,
  });
  const order = data?.orders.find((order) => stateOf(order) === "unpaid");
  if (!order || route.value.id === order.id) return null;
  return (
    <div class="note warn">
      <span>
        {t("您有一个订单待支付，剩余 ", "You have an order to pay. Time left: ")}
        <Countdown until={order.expires_at} />
      </span>
      <a class="button" href={link(`orders/${order.id}`)}>
        {t("去支付", "Go to the order")}
      </a>
    </div>
  );
}
