import { useState } from "preact/hooks";
import { minorUnits, moment, money } from "../lib/format";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { now } from "../lib/railway";
import { Countdown } from "../trade/Countdown";
import { cancelOrder, payOrder, type Order } from "../trade/orders";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { useFocus } from "../ui/useFocus";
import { toHandOver } from "./customer";
import { atOutlet } from "./seller";

/** The longest hold that is counted down, in milliseconds. A group has days to pay. */
const countdownFrom = 3_600_000;

/** Takes the money for an order, and leaves the change to be handed over. An outlet keeps the cash, and pays on account. */
export function Till({ order, onPaid }: { order: Order; onPaid: (order: Order) => void }) {
  const [typed, setTyped] = useState("");
  const { total, currency } = order;
  const unit = minorUnits(currency);
  const change = typed.trim() ? Math.round(Number(typed) * unit) - total : 0;
  // No banknote is worth this much more than a fare, but a scanned ID number is.
  const plausible = /^[\d.\s]*$/.test(typed) && change <= Math.max(100 * total, 500 * unit);
  const pay = useAction(async (method: string) => {
    if (method === "cash" && !plausible) {
      setTyped("");
      throw new Error(
        t("这不是现金金额，尚未收款。请重新输入实收现金。", "That is not a sum of cash, so nothing was recorded. Type the cash received."),
      );
    }
    if (method === "cash" && change < 0)
      throw new Error(t("实收现金不足，尚未收款。", "That is less than is due, so nothing was recorded."));
    const payment = await payOrder(order.id, atOutlet() ? "account" : method);
    toHandOver.value = () => (method === "cash" && change > 0 ? [[t("找零", "Change to give"), money(change, currency)]] : []);
    onPaid(payment.order);
  });
  const cancel = useAction(() => cancelOrder(order.id));
  return (
    <div ref={useFocus()}>
      <Form class="card stack" onSubmit={() => pay.mutate("cash")}>
        <Facts
          tiles
          of={[
            [t("应收", "To pay"), money(order.total, order.currency)],
            [t("找零", "Change"), plausible && change >= 0 ? money(change, order.currency) : "–"],
            Date.parse(order.expires_at) - now() > countdownFrom
              ? [t("支付期限", "Pay by"), moment(order.expires_at)]
              : [t("剩余时间", "Time left"), <Countdown until={order.expires_at} />],
          ]}
        />
        <Field
          label={t("实收现金", "Cash received")}
          hint={t("金额正好时可不填。", "Leave it empty for the exact amount.")}
          inputMode="decimal"
          name="cash"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Alert error={pay.error ?? cancel.error} />
        <div class="actions">
          <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
            {t("取消订单", "Cancel the order")}
          </Button>
          {!atOutlet() && (
            <Button busy={pay.isPending} onClick={() => pay.mutate("card")}>
              {t("已刷卡", "Paid by card")}
            </Button>
          )}
          <Button kind="primary" busy={pay.isPending}>
            {t("收现金", "Take cash")}
          </Button>
        </div>
      </Form>
    </div>
  );
}
