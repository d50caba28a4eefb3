import { useState } from "preact/hooks";
import { minorUnits, money } from "../lib/format";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { Countdown } from "../trade/Countdown";
import { cancelOrder, payOrder, type Order } from "../trade/orders";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { useFocus } from "../ui/useFocus";

/** Takes the money for an order. onPaid gets the change that is due. */
export function Till({ order, onPaid }: { order: Order; onPaid: (change: number) => void }) {
  const [typed, setTyped] = useState("");
  const unit = minorUnits(order.currency);
  const change = typed ? Math.round(Number(typed) * unit) - order.total : 0;
  const pay = useAction(async (method: string) => {
    await payOrder(order.id, method);
    onPaid(method === "cash" ? change : 0);
  });
  const cancel = useAction(() => cancelOrder(order.id));
  return (
    <div ref={useFocus()}>
      <Form class="card stack" onSubmit={() => pay.mutate("cash")}>
        <Facts
          tiles
          of={[
            [t("应收", "To pay"), money(order.total, order.currency)],
            [t("找零", "Change"), change >= 0 ? money(change, order.currency) : "–"],
            [t("剩余时间", "Time left"), <Countdown until={order.expires_at} />],
          ]}
        />
        <Field
          label={t("实收现金", "Cash received")}
          hint={t("金额正好时可不填。", "Leave it empty for the exact amount.")}
          type="number"
          min={order.total / unit}
          step={1 / unit}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Alert error={pay.error ?? cancel.error} />
        <div class="actions">
          <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
            {t("取消订单", "Cancel the order")}
          </Button>
          <Button busy={pay.isPending} onClick={() => pay.mutate("card")}>
            {t("已刷卡", "Paid by card")}
          </Button>
          <Button kind="primary" busy={pay.isPending}>
            {t("收现金", "Take cash")}
          </Button>
        </div>
      </Form>
    </div>
  );
}
