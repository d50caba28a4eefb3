import { useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { link } from "../lib/route";
import { methodName } from "../lib/words";
import { Button } from "../ui/Button";
import { DayRange, useDays } from "../ui/DayRange";
import { DownloadButton } from "../ui/DownloadButton";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Paged } from "../ui/Paged";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";

const kinds: Record<Schemas["Receipt"]["kind"], [zh: string, en: string]> = {
  payment: ["收款", "Payment"],
  refund: ["退款", "Refund"],
  refund_failed: ["退款被退回", "Refund came back"],
};

/** The receipts of some days, or of one order. */
export function Receipts() {
  const [days, setDays] = useDays();
  const [order, setOrder] = useState("");
  const query = order ? { order } : days;
  const load = (after: string) =>
    ask(api.GET("/v1/receipts", { params: { query: { ...query, after, limit: 50 } } })).then(({ receipts, next }) => ({
      items: receipts,
      next,
    }));
  const title = t("收据", "Receipts");
  return (
    <>
      <div class="spread filters">
        <Title>{title}</Title>
        {!order && <DayRange days={days} onChange={setDays} />}
        <DownloadButton
          label="CSV"
          name={`receipts-${order || `${days.date}-${days.to}`}.csv`}
          load={() => ask(api.GET("/v1/receipts.csv", { params: { query }, parseAs: "blob" }))}
        />
      </div>
      <Form class="row filters" onSubmit={(field) => setOrder(field("order").trim())}>
        <Field
          label={t("订单号或票号", "Order or ticket")}
          name="order"
          type="search"
          size={20}
          placeholder={t("订单号或票号", "Order or ticket")}
          onInput={({ currentTarget: { value } }) => value || setOrder("")}
        />
        <Button>{t("查询", "Search")}</Button>
      </Form>
      <Paged name={["receipts", query]} load={load} empty={<Empty title={t("没有符合条件的收据", "No receipt matches")} />}>
        {(receipts) => (
          <Table
            label={title}
            head={[
              t("编号", "Number"),
              t("时间", "When"),
              t("类型", "Kind"),
              t("订单", "Order"),
              t("支付方式", "Paid by"),
              t("金额", "Amount"),
              t("其中税额", "Tax included"),
              t("税率", "Rate"),
            ]}
            rows={receipts.map((receipt) => [
              receipt.number,
              moment(receipt.at),
              t(...kinds[receipt.kind]),
              <a href={link("journal", { order: receipt.order })}>
                <code>{receipt.order}</code>
              </a>,
              methodName(receipt.method),
              ...[receipt.amount, receipt.tax].map((sum) => money(sum && receipt.kind === "refund" ? -sum : sum, receipt.currency)),
              `${receipt.tax_percent}%`,
            ])}
          />
        )}
      </Paged>
    </>
  );
}
