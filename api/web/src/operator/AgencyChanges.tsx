import { api, ask, refusedAs, type Schemas } from "../lib/api";
import { minorUnits, money } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { Confirm } from "../ui/Confirm";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { useSecret } from "./Secret";
import { readSum, SumField } from "./SumField";

interface Props {
  agency: Schemas["Agency"];
}

const change = (id: string, body: Schemas["TermsChange"]) => ask(api.PATCH("/v1/agencies/{id}", { params: { path: { id } }, body }));

/** The usual words for these refusals are about a sale. */
function reword(error: unknown) {
  if (refusedAs(error, "no_credit"))
    throw new Error(t("金额超过可付金额，本次未登记。", "That is more than there is to pay, so nothing was booked."));
  if (refusedAs(error, "idempotency_mismatch"))
    throw new Error(
      t("上一次提交其实已经登记，请先查看对账单。", "Your last try was booked after all. Look at the statement before booking more."),
    );
  throw error;
}

/** Books money that has moved between the agency and the railway, at most once. */
export function Transfers({ agency: { id, name, currency, balance, commission } }: Props) {
  const book = (kind: Schemas["TransferRequest"]["kind"]) => (field: Fields) =>
    once(`${kind}.${id}`, (header) =>
      api.POST("/v1/agencies/{id}/transfers", {
        params: { path: { id }, header },
        body: { kind, amount: readSum(field("amount"), currency), reference: field("reference").trim() },
      }),
    ).catch(reword);
  const fields = (
    <>
      <SumField label={t("金额", "Amount")} name="amount" currency={currency} />
      <Field
        label={t("参考号", "Reference")}
        name="reference"
        maxLength={64}
        hint={t("选填，如银行流水号，将显示在对账单上。", "Optional, such as a bank transfer number. It shows on the statement.")}
      />
    </>
  );
  const [has, due] = [money(balance, currency), money(commission, currency)];
  return (
    <>
      <Confirm label={t("登记存入", "Book a deposit")} act={book("deposit")}>
        <p>{t(`${name} 已向铁路付款。`, `${name} has paid the railway.`)}</p>
        {fields}
      </Confirm>
      <Confirm label={t("登记提取", "Book a withdrawal")} act={book("withdrawal")}>
        <p>{t(`铁路已向 ${name} 付款。当前余额 ${has}。`, `The railway has paid ${name}, whose balance is ${has}.`)}</p>
        {fields}
      </Confirm>
      <Confirm label={t("结算佣金", "Pay commission")} act={book("commission_paid")}>
        <p>{t(`佣金将转入 ${name} 的余额。未结佣金 ${due}。`, `It goes into the balance of ${name}. ${due} is due.`)}</p>
        {fields}
      </Confirm>
    </>
  );
}

export function Terms({ agency: { id, currency, credit, commission_percent } }: Props) {
  // Only what differs is sent, so that a colleague's change to the other stands.
  const differing = (typed: number, now: number) => (typed === now ? undefined : typed);
  const save = (field: Fields) =>
    change(id, {
      credit: differing(readSum(field("credit"), currency), credit),
      commission_percent: differing(Number(field("percent")), commission_percent),
    });
  return (
    <Confirm label={t("设置额度和佣金", "Set the terms")} act={save}>
      <SumField
        label={t("信用额度", "Credit")}
        name="credit"
        currency={currency}
        min={0}
        defaultValue={String(credit / minorUnits(currency))}
        hint={t("余额最多可以透支的金额。", "How far below zero its balance may go.")}
      />
      <Field
        label={t("佣金比例（%）", "Commission, in percent")}
        name="percent"
        type="number"
        min={0}
        step={0.01}
        required
        defaultValue={String(commission_percent)}
        hint={t("按新订单的票款计算。", "Of the fares of new orders.")}
      />
    </Confirm>
  );
}

export function Webhook({ agency: { id, name, webhook_host } }: Props) {
  const [secret, show] = useSecret();
  const save = async (body: Schemas["TermsChange"]) =>
    show(t(`${name} 的 Webhook 签名密钥`, `The webhook secret of ${name}`), (await change(id, body)).webhook_secret);
  return (
    <div class="row">
      <Confirm label={t("设置地址", "Set the address")} act={(field) => save({ webhook_url: field("url") })}>
        <Field label={t("地址", "Address")} name="url" type="url" required placeholder="https://" />
      </Confirm>
      {webhook_host && (
        <>
          <Confirm label={t("更换签名密钥", "New secret")} act={() => save({ new_secret: true })}>
            <p>
              {t("此后的通知改用新密钥签名，请告知代售点。", "Notices are signed with a new secret from now on. Give it to the agency.")}
            </p>
          </Confirm>
          <Confirm label={t("停用 Webhook", "End the webhook")} kind="danger" act={() => save({ webhook_url: "" })}>
            <p>{t("代售点将不再收到订单通知。", "The agency gets no more notices of its orders.")}</p>
          </Confirm>
        </>
      )}
      {secret}
    </div>
  );
}
