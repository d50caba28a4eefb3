import { api, ask, type Schemas } from "../lib/api";
import { money } from "../lib/format";
import { count, t } from "../lib/language";
import { railway } from "../lib/railway";
import { may } from "../lib/session";
import { Confirm } from "../ui/Confirm";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Paged } from "../ui/Paged";
import { Title } from "../ui/Title";
import { PromotionFields, readOffering } from "./PromotionFields";
import { datesInWords, scopeInWords } from "./Scope";

type Promotion = Schemas["Promotion"];

const load = (after: string) =>
  ask(api.GET("/v1/promotions", { params: { query: { after } } })).then(({ promotions, next }) => ({ items: promotions, next }));

const set = (code: string, body: Schemas["Offering"]) => ask(api.PUT("/v1/promotions/{code}", { params: { path: { code } }, body }));

/** Makes a promotion. The API would give an existing code the new terms, so this looks for one first. */
async function add(field: Fields) {
  const code = field("code").toUpperCase();
  // The list is in the order of its codes, and begins after any text.
  for (let after: string | undefined = code.slice(0, -1); after && after < code;) {
    const page = await load(after);
    if (page.items.some((promotion) => promotion.code === code))
      throw new Error(t(`优惠码 ${code} 已存在，请在列表中修改。`, `${code} exists already. Change it in the list.`));
    after = page.next;
  }
  return set(code, readOffering(field));
}

function State({ of: { ended, from = "", until, uses, limit } }: { of: Promotion }) {
  const today = railway().first_date;
  if (ended || (until && until < today)) return <span class="badge">{t("已结束", "Ended")}</span>;
  if (limit && uses >= limit) return <span class="badge stopped">{t("已用完", "Used up")}</span>;
  if (today < from) return <span class="badge">{t("未开始", "Not begun")}</span>;
  return <span class="badge selling">{t("可使用", "In use")}</span>;
}

function Actions({ promotion }: { promotion: Promotion }) {
  const { code, ended } = promotion;
  const terms = { ...promotion, code: undefined, currency: undefined, uses: undefined };
  return (
    <span class="row">
      <Confirm wide label={t("修改", "Change")} act={(field) => set(code, { ...readOffering(field), ended })}>
        <p>{t(`已使用 ${code} 的订单价格不变。`, `Orders that have used ${code} keep their prices.`)}</p>
        <PromotionFields initial={promotion} />
      </Confirm>
      {ended ? (
        <Confirm label={t("恢复", "Resume")} act={() => set(code, { ...terms, ended: false })}>
          <p>{t(`${code} 可在原有日期和上限内再次使用。`, `${code} can be used again, within its dates and its limit.`)}</p>
        </Confirm>
      ) : (
        <Confirm label={t("结束", "End")} kind="danger" act={() => set(code, { ...terms, ended: true })}>
          <p>
            {t(`${code} 即刻不能再用，已有订单价格不变。`, `${code} is refused from now on. Orders that have used it keep their prices.`)}
          </p>
        </Confirm>
      )}
    </span>
  );
}

function Row({ promotion }: { promotion: Promotion }) {
  const { code, percent, amount, currency, uses, limit, from, until } = promotion;
  const used = limit ? t(`已用 ${uses} / ${limit}`, `${uses} of ${limit} used`) : count(uses, "次使用", "use");
  return (
    <li>
      <b>−{amount ? money(amount, currency) : `${percent}%`}</b>
      <div>
        <code>{code}</code> <State of={promotion} />
        <small>{[used, datesInWords(from, until)].filter(Boolean).join(" · ")}</small>
        <small>{scopeInWords(promotion)}</small>
      </div>
      {may("dispatch") && <Actions promotion={promotion} />}
    </li>
  );
}

/** The promotion codes, each with its uses against its limit. */
export function Promotions() {
  const title = t("优惠码", "Promotions");
  return (
    <>
      <div class="spread">
        <Title>{title}</Title>
        {may("dispatch") && (
          <Confirm wide label={t("添加优惠码", "Add a promotion")} act={add}>
            <Field
              label={t("优惠码", "Code")}
              hint={t("3 至 32 位字母、数字、_ 或 -。", "3 to 32 letters, digits, _ and -.")}
              name="code"
              required
              pattern="[A-Za-z0-9][\w\-]{2,31}"
              autocapitalize="characters"
              spellcheck={false}
            />
            <PromotionFields />
          </Confirm>
        )}
      </div>
      <Paged name={["promotions"]} load={load} changing empty={<Empty title={t("还没有优惠码", "No promotions yet")} />}>
        {(promotions) => (
          <ul class="list terms-list" aria-label={title}>
            {promotions.map((promotion) => (
              <Row key={promotion.code} promotion={promotion} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}
