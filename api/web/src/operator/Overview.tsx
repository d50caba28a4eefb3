import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { addDays, day, moment, monthDay, weekday } from "../lib/format";
import { t } from "../lib/language";
import { live, useAction } from "../lib/queries";
import { link } from "../lib/route";
import { may } from "../lib/session";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Empty } from "../ui/Empty";
import { Facts } from "../ui/Facts";
import { Field } from "../ui/Field";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { RunChanges } from "./RunChanges";

const rollOver = (extra: string[]) => ask(api.POST("/v1/rollover", { body: { extra } }));

/** The sale window, and the nightly job that moves it. */
export function Overview() {
  const overview = useQuery({
    queryKey: ["rollover"],
    queryFn: () => ask(api.GET("/v1/rollover")),
    refetchInterval: ({ state }) => (state.data?.running ? 1000 : live),
  });
  const run = useAction(() => rollOver([]));
  return (
    <>
      <Title>{t("运营概况", "The railway today")}</Title>
      <Loaded query={overview}>
        {({ today, last_on_sale, dictionary, days, running, progress, next_run, last }) => (
          <>
            <section class="card stack">
              <div class="spread">
                <h2>{t("预售期", "Sale window")}</h2>
                {may("dispatch") && (
                  <Confirm label={t("提前开售", "Open a later day")} act={(field) => rollOver([field("date")])}>
                    <Field
                      label={t("始发日期", "Day on which the runs start")}
                      name="date"
                      type="date"
                      required
                      min={addDays(last_on_sale, 1)}
                      hint={t("当天的车次将立即开售。", "Its runs go on sale at once.")}
                    />
                  </Confirm>
                )}
              </div>
              <Facts
                tiles
                of={[
                  [t("今天", "Today"), day(today)],
                  [t("售至", "On sale up to"), day(last_on_sale)],
                  [t("时刻表版本", "Timetable version"), dictionary || "–"],
                  [t("沿用旧时刻表的车次", "Runs on an old timetable"), days.reduce((sum, { kept }) => sum + kept, 0)],
                ]}
              />
              {dictionary ? (
                <ul class="days">
                  {days.map(({ date, dictionary, extra, kept }) => (
                    <li key={date}>
                      <a href={link("runs", { date })} class={dictionary && date >= today ? "open" : undefined}>
                        <small>{weekday(date)}</small>
                        <b>{monthDay(date)}</b>
                        <small>
                          {dictionary ? `v${dictionary}` : t("开放中", "Opening")}
                          {extra && t(" 提前", " early")}
                        </small>
                        {kept > 0 && <span class="badge kept">{t(`旧版 ${kept}`, `${kept} old`)}</span>}
                      </a>
                    </li>
                  ))}
                </ul>
              ) : (
                <Empty title={t("还没有时刻表", "There is no timetable yet")}>
                  {may("dispatch") && <a href={link("timetable")}>{t("上传时刻表", "Upload one")}</a>}
                </Empty>
              )}
            </section>
            <section class="card stack">
              <div class="spread">
                <h2>{t("日切任务", "Nightly rollover")}</h2>
                {may("dispatch") && (
                  <Button busy={running || run.isPending} onClick={() => run.mutate()}>
                    {running ? t("运行中", "Running") : t("立即运行", "Run it now")}
                  </Button>
                )}
              </div>
              <Alert error={run.error} />
              {running && (
                <label>
                  <span lang="en">{progress.step}</span> {progress.total > 0 && `${progress.done} / ${progress.total}`}
                  {progress.total > 0 ? <progress max={progress.total} value={progress.done} /> : <progress />}
                </label>
              )}
              <p class="muted" role="status">
                {last &&
                  t(
                    `上次完成于 ${moment(last.finished)}，归档 ${last.archived} 个订单。`,
                    `Last finished ${moment(last.finished)}, with ${last.archived} orders archived. `,
                  )}
                {t(`下次运行：${moment(next_run)}。`, `Next: ${moment(next_run)}.`)}
              </p>
              {last?.error && (
                <p class="note bad">
                  {t("上次运行失败：", "The last run failed: ")}
                  {last.error}
                </p>
              )}
              {last?.pickup_error && (
                <p class="note warn">
                  {t("自动读取的时刻表被拒绝：", "The configured timetable was refused: ")}
                  {last.pickup_error}
                </p>
              )}
              {last && <RunChanges runs={last.runs} />}
            </section>
          </>
        )}
      </Loaded>
    </>
  );
}
