import { useQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import { duration } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { may } from "../lib/session";
import { channelName, className } from "../lib/words";
import { Confirm } from "../ui/Confirm";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Loaded } from "../ui/Loaded";
import { Select } from "../ui/Select";
import { Table } from "../ui/Table";
import { classOptions, stationOptions, type RunDetail } from "./detail";
import { useAgencies } from "./directory";
import { datesInWords } from "./Scope";

type Quota = Schemas["Quota"];

const readQuota = (field: Fields): Quota => ({
  class: field("class"),
  places: Number(field("places")),
  channel: (field("channel") || undefined) as Quota["channel"],
  agency: field("agency").trim() || undefined,
  from: field("from") || undefined,
  to: field("to") || undefined,
  until_minutes: Math.round(Number(field("hours")) * 60),
  first_date: field("first_date") || undefined,
  last_date: field("last_date") || undefined,
});

/** The places that a train keeps for a channel, an agency or long rides, on all its runs or those of some dates. */
export function Quotas({ run }: { run: RunDetail }) {
  const params = { path: { train: run.train } };
  const query = useQuery({ queryKey: ["quotas", run.train], queryFn: () => ask(api.GET("/v1/trains/{train}/quotas", { params })) });
  const purpose = `quotas.${run.train}`;
  const add = (body: Quota) => once(purpose, (header) => api.POST("/v1/trains/{train}/quotas", { params: { ...params, header }, body }));
  const save = (quotas: Quota[], revision: string) =>
    once(purpose, (header) =>
      api.PUT("/v1/trains/{train}/quotas", { params: { ...params, header }, body: { quotas, revision: Number(revision) } }),
    );
  const agencies = useAgencies().data?.agencies;
  const agencyName = (id: string) => agencies?.find((agency) => agency.id === id)?.name ?? `${channelName("agency")} ${id}`;
  const any = t("不限", "Any");
  return (
    <Loaded query={query}>
      {({ quotas, revision }) => (
        <section class="stack">
          <div class="spread">
            <h2>{t(`${run.train} 的预留票额`, `Quotas of ${run.train}`)}</h2>
            {may("dispatch") && (
              <Confirm label={t("添加票额", "Add a quota")} act={(field) => add(readQuota(field))}>
                <div class="fields">
                  <Field label={t("席位数", "Places")} name="places" type="number" min={1} required />
                  <Select label={t("席别", "Class")} name="class" options={classOptions(run)} />
                  <Select label={t("渠道", "For the channel")} name="channel" options={[["", any], ...channelName.options()]} />
                  {agencies ? (
                    <Select
                      label={t("代售点", "For the agency")}
                      name="agency"
                      options={[["", any], ...agencies.map(({ id, name }): [string, string] => [id, name])]}
                    />
                  ) : (
                    <Field label={t("代售点", "For the agency")} name="agency" placeholder={t("名称；留空则不限", "Its name, if any")} />
                  )}
                  <Select label={t("须覆盖：从", "For rides covering from")} name="from" options={stationOptions(run, any)} />
                  <Select label={t("至", "To")} name="to" options={stationOptions(run, any)} />
                  <Field label={t("首个始发日期（选填）", "First date, if any")} name="first_date" type="date" />
                  <Field label={t("最后始发日期（选填）", "Last date, if any")} name="last_date" type="date" />
                  <Field
                    label={t("开车前几小时释放", "Until, in hours before")}
                    name="hours"
                    type="number"
                    min={0}
                    step="any"
                    required
                    defaultValue="24"
                  />
                </div>
              </Confirm>
            )}
          </div>
          {quotas.length ? (
            <Table
              label={t("票额", "Quotas")}
              head={[
                t("席别", "Class"),
                t("席位数", "Places"),
                t("渠道或代售点", "Channel or agency"),
                t("区间", "Ride"),
                t("始发日期", "Dates"),
                t("开车前释放", "Freed before the start"),
                ...(may("dispatch") ? [t("操作", "Action")] : []),
              ]}
              rows={quotas.map((quota) => [
                className(quota.class),
                quota.places,
                quota.agency ? agencyName(quota.agency) : quota.channel ? channelName(quota.channel) : any,
                quota.from ? `${quota.from} → ${quota.to}` : any,
                datesInWords(quota.first_date, quota.last_date) || t("每天", "Every day"),
                duration(quota.until_minutes ?? 0),
                ...(may("dispatch")
                  ? [
                      <Confirm
                        label={t("删除", "Remove")}
                        kind="danger"
                        revision={revision}
                        act={(_, seen) =>
                          save(
                            quotas.filter((other) => other !== quota),
                            seen,
                          )
                        }
                      >
                        <p>{t("这些席位将对所有人开放。", "Its places go on sale to everyone.")}</p>
                      </Confirm>,
                    ]
                  : []),
              ])}
            />
          ) : (
            <p class="muted">{t("没有预留，所有席位对所有人开放。", "None: every place is on sale to everyone.")}</p>
          )}
        </section>
      )}
    </Loaded>
  );
}
