import type { Schemas } from "../lib/api";
import { count, t } from "../lib/language";
import { Table } from "../ui/Table";
import { RunChanges } from "./RunChanges";

/** How a timetable differs from the one in force. */
export function ImportReport({ report: { trains, stations, format, needs, notes, difference, runs } }: { report: Schemas["Import"] }) {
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
