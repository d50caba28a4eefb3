import { money } from "../lib/format";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { methodName } from "../lib/words";
import { Countdown } from "../trade/Countdown";
import { cancelOrder, payOrder, type Order } from "../trade/orders";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Facts } from "../ui/Facts";
import { QRCode } from "../ui/QRCode";

/** What is due, how long there is, and the ways to pay. */
export function Payment({ order }: { order: Order }) {
  const pay = useAction(
    (method: string) => payOrder(order.id, method),
    ({ url }) => url && location.assign(url),
  );
  const { methods } = railway();
  const toScan = order.payments?.findLast(({ id, qr }) => qr && id === pay.data?.id);
  return (
    <section class="card stack">
      <Facts
        tiles
        of={[
          [t("应付金额", "To pay"), money(order.total, order.currency)],
          [t("剩余时间", "Time left"), <Countdown until={order.expires_at} />],
        ]}
      />
      {!methods.length && <p>{t("请凭订单号到车站窗口付款。", "Pay at a station window, with the order number below.")}</p>}
      {toScan && (
        <figure class="scan">
          <QRCode text={toScan.qr!} label={t("付款二维码", "QR code to pay")} />
          <figcaption role="status">
            {t(
              `请用${methodName(toScan.method)}扫码。付款后本页会自动更新。`,
              `Scan this with ${methodName(toScan.method)}. This page moves on once you have paid.`,
            )}
          </figcaption>
        </figure>
      )}
      <Alert error={pay.error} />
      <div class="actions">
        <Confirm label={t("取消订单", "Cancel the order")} kind="danger" act={() => cancelOrder(order.id)}>
          <p>
            {t(
              "座位将被释放。一天内多次取消，当天将不能再购票。",
              "The seats will be released. Cancelling several orders in a day stops you buying until tomorrow.",
            )}
          </p>
        </Confirm>
        {methods.map((method) => (
          <Button key={method} kind="primary" busy={pay.isPending} onClick={() => pay.mutate(method)}>
            {t(`使用${methodName(method)}付款`, `Pay with ${methodName(method)}`)}
          </Button>
        ))}
      </div>
    </section>
  );
}
