import type { Schemas } from "../lib/api";
import { count, t } from "../lib/language";
import { Table } from "../ui/Table";
import { RunChanges } from "./RunChanges";

/** How a timetable differs from the one in force. */
export function ImportReport({ report }: { report: Schemas["Import"] }) {
  const { trains, stations, format, needs, notes, difference, runs, warning, first_date = "…", last_date = "…" } = report;
  const rows = (kind: string, { added, removed, changed }: Schemas["DictionaryChanges"]) => [
    ...(added.length ? [[t(`新增${kind}`, `${kind} added`) + ` (${added.length})`, added.join(", ")]] : []),
    ...(removed.length ? [[t(`删除${kind}`, `${kind} removed`) + ` (${removed.length})`, removed.join(", ")]] : []),
    ...changed.map(({ name, what }) => [name, what.join("; ")]),
  ];
  const changes = [
    ...difference.settings.map((what) => [t("设置", "Setting"), what]),
    ...rows(t("车次", "Trains"), difference.trains),
    ...rows(t("车站", "Stations"), difference.stations),
  ];
  return (
    <>
      <h2>
        {count(trains, "个车次", "train")} · {count(stations, "个车站", "station")} <small>{format}</small>
      </h2>
      {warning && (
        <p class="note bad" role="alert">
          {warning === "expired"
            ? t(
                `这份时刻表已过期：最后一班车在 ${last_date}。应用后将没有新的车次可售。`,
                `This timetable has expired: its last train started on ${last_date}. With it in force, no run is opened for sale.`,
              )
            : t(
                `预售期内没有车次：这份时刻表的日期为 ${first_date} 至 ${last_date}。`,
                `No train runs in the sale window: this timetable is for ${first_date} to ${last_date}.`,
              )}
        </p>
      )}
      {needs.map((need) => (
        <p key={need} class="note warn" lang="en">
          {need}
        </p>
      ))}
      {notes.length > 0 && (
        <ul class="muted" lang="en">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {changes.length ? (
        <Table
          label={t("变更", "Changes")}
          head={[t("对象", "What"), t("变更", "Change")]}
          rows={changes.map(([name, what]) => [name, <p>{what}</p>])}
        />
      ) : (
        <p>{t("与当前版本相同。", "It is the same as the version in force.")}</p>
      )}
      <RunChanges runs={runs} />
    </>
  );
}
