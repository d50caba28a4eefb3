import { useEffect, useState } from "preact/hooks";
import { t } from "../lib/language";
import { OrderList } from "../trade/OrderList";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Title } from "../ui/Title";
import { useFocus } from "../ui/useFocus";
import { nextCustomer } from "./customer";
import { OpenByNumber } from "./OpenByNumber";

/** Finds an outlet's own orders, by their number or by the reference that it gave them. */
export function OutletFind() {
  const [reference, setReference] = useState("");
  useEffect(nextCustomer, []);
  return (
    <div class="medium stack">
      <Title>{t("查票", "Find")}</Title>
      <div class="card fields" ref={useFocus()}>
        <OpenByNumber />
        <Form class="lookup" onSubmit={(field) => setReference(field("reference").trim())}>
          <Field label={t("自有单号", "Your reference")} name="reference" required maxLength={64} />
          <Button>{t("查询", "Find")}</Button>
        </Form>
      </div>
      {reference && <OrderList reference={reference} empty={<Empty title={t("没有使用该单号的订单", "No order has this reference")} />} />}
    </div>
  );
}
