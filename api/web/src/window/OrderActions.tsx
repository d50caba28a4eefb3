import { api, type Schemas } from "../lib/api";
import { money } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import type { Order } from "../trade/orders";
import { returnLines } from "../trade/returns";
import { Confirm } from "../ui/Confirm";
import { Facts } from "../ui/Facts";
import { Field } from "../ui/Field";
import { handBack } from "./customer";
import type { Printing } from "./usePrinting";

/** Hands over what an order is owed. */
export function PayOut({ id, owed: { cash, card, currency } }: { id: string; owed: Schemas["Payout"] }) {
  const returns = Object.entries({ cash, card }).flatMap(([method, amount]) => (amount ? [{ method, amount }] : []));
  const payOut = () =>
    once(`payout.${id}`, (header) =>
      api.POST("/v1/orders/{id}/payout", { params: { path: { id }, header }, body: { expected_refund: cash + card } }),
    );
  const sum = money(cash + card, currency);
  return (
    <div class="note warn">
      {t(`应退给旅客 ${sum}`, `The passenger is owed ${sum}`)}
      <Confirm label={t("付款给旅客", "Pay it out")} act={() => payOut().then(() => handBack({ returns, currency }))}>
        <p>{t("请先核对证件，确认后再付款。", "Check their ID, and hand the money over only once you have confirmed.")}</p>
        <Facts of={returnLines(returns, currency, "window")} />
      </Confirm>
    </div>
  );
}

/** Sends an order's tickets, or its request to pay, again. */
export function Resend({ id, onSent }: { id: string; onSent: () => void }) {
  const send = (email: string) =>
    once(`resend.${id}`, (header) => api.POST("/v1/orders/{id}/resend", { params: { path: { id }, header }, body: { email } }));
  return (
    <Confirm label={t("重发通知", "Send again")} act={(field) => send(field("email")).then(onSent)}>
      <p>{t("通知中有乘车二维码，请先核对旅客身份。", "The notice has the tickets’ codes, so check who is asking first.")}</p>
      <Field
        label={t("其他邮箱（选填）", "Another email address (optional)")}
        hint={t("填写后，本次只发到此邮箱。", "If you give one, it goes there alone, this once.")}
        name="email"
        type="email"
      />
    </Confirm>
  );
}

/** Undoes this window's own recent sale. */
export function VoidSale({ order: { id, payments = [], currency }, printing }: { order: Order; printing: Printing }) {
  const taken = payments.filter(({ method }) => method === "cash" || method === "card");
  async function undo() {
    handBack(await once(`void.${id}`, (header) => api.POST("/v1/orders/{id}/void", { params: { path: { id }, header } })));
    printing.clear();
  }
  return (
    <Confirm label={t("作废", "Void the sale")} kind="danger" act={undo}>
      <p>{t("收回车票并全额退款，不收手续费。", "Take the tickets back and return all the money, with no fee.")}</p>
      <Facts of={returnLines(taken, currency, "window")} />
    </Confirm>
  );
}
