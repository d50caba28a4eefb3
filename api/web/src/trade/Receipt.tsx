import type { ComponentChildren } from "preact";
import type { Schemas } from "../lib/api";
import { dateOf, money, timeOf } from "../lib/format";
import { count, t } from "../lib/language";
import { between } from "../lib/stations";
import { methodName, refundReasonName } from "../lib/words";
import { Imprint, Letterhead } from "../ui/Brand";
import { Facts } from "../ui/Facts";
import type { Order } from "./orders";

type Paper = Schemas["Receipt"];

const headings = (): Record<Paper["kind"], string> => ({
  payment: t("收款收据", "Receipt"),
  refund: t("退款收据", "Refund receipt"),
  refund_failed: t("退款冲正收据", "Reversal of a failed refund"),
});

/** Says what the money was for: the rides that a payment bought, or why a refund was made. */
function purpose(receipt: Paper, order: Order) {
  if (receipt.kind !== "payment") {
    const refund = order.refunds?.find(({ id }) => id === receipt.for);
    return [refund ? refundReasonName(refund.reason) : t("退款", "Refund")];
  }
  if (order.waitlist) return [t("候补预付款", "Waitlist prepayment"), between(order.waitlist.from, order.waitlist.to)];
  const rides = new Set(order.tickets.map(({ date, train, from, to }) => `${date} ${train} ${between(from, to)}`));
  return [order.kind === "change" ? t("改签补款", "Change of ticket") : count(order.tickets.length, "张车票", "ticket"), ...rides];
}

interface Props {
  receipt: Paper;
  order?: Order;
  /** Whether it is left out when the page is printed. */
  unprinted?: boolean;
  children: ComponentChildren;
}

/** The record of one payment or refund, as it is printed. */
export function Receipt({ receipt, order, unprinted, children }: Props) {
  const { number, at, seller, address, tax_id, method, amount, tax, tax_percent, currency } = receipt;
  const title = `${headings()[receipt.kind]} ${t(`第 ${number} 号`, `no. ${number}`)}`;
  const taxName = receipt.tax_name ?? t("税额", "tax");
  return (
    <article class={unprinted ? "card stack receipt unprinted" : "card stack receipt"} aria-label={title}>
      <div class="spread">
        <h2>{title}</h2>
        {children}
      </div>
      <div>
        <Letterhead name={seller} />
        {address && <p>{address}</p>}
        {tax_id && <p>{t(`纳税人识别号 ${tax_id}`, `Tax ID ${tax_id}`)}</p>}
      </div>
      <Facts
        of={[
          [t("日期", "Date"), `${dateOf(at)} ${timeOf(at)}`],
          [t("订单号", "Order"), receipt.order],
          [t("项目", "For"), order && purpose(receipt, order).map((line) => <p key={line}>{line}</p>)],
          [t("方式", "Method"), methodName(method)],
          [t(`其中${taxName}（${tax_percent}%）`, `Includes ${taxName} at ${tax_percent}%`), money(tax, currency)],
          [receipt.kind === "refund" ? t("退款金额", "Refunded") : t("金额", "Amount"), money(amount, currency)],
        ]}
      />
      <Imprint plain />
    </article>
  );
}
