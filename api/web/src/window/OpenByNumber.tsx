import { t } from "../lib/language";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { openOrder } from "./customer";

/** Opens an order by its number or a ticket's. What is typed goes into the address, so nothing like an ID number is taken. */
export function OpenByNumber() {
  return (
    <Form class="lookup" onSubmit={(field) => openOrder(field("order").trim())}>
      <Field
        label={t("订单号或票号", "Order or ticket number")}
        name="order"
        required
        pattern="\s*(?=.{16})(?!\d+[xX]?\s*$)[^\s.]+\s*"
        title={t("16 位订单号或车票上的票号，不是证件号码", "An order’s 16 characters, or the number on a ticket, and not an ID number")}
      />
      <Button>{t("打开", "Open")}</Button>
    </Form>
  );
}
