import { t } from "../lib/language";
import { className, modeName } from "../lib/words";
import { Select } from "../ui/Select";

const columns = (): [string, string][] => [
  ["", t("自动识别", "As it is read")],
  ["ignore", t("忽略", "Ignore it")],
  ["train", t("车次", "Train")],
  ["station", t("车站", "Station")],
  ["arrive", t("到达时间", "Arrival")],
  ["depart", t("出发时间", "Departure")],
  ["sequence", t("站序", "Sequence")],
  ["km", t("里程", "Distance")],
  ["day", t("天数", "Day")],
  ["route", t("线路名", "Route")],
  ...className.options().map(([name, text]): [string, string] => [name, t(`${text}票价`, `${text} fare`)]),
];

/** Asks what each heading of a sheet means. */
export function HeadingMap({ headings }: { headings: string[] }) {
  return (
    <fieldset>
      <legend>{t("表头的含义", "What the headings mean")}</legend>
      <div class="fields">
        {headings.map((heading, i) => heading && <Select key={i} label={heading} name={`#${i + 1}`} options={columns()} />)}
      </div>
    </fieldset>
  );
}

/** Asks which of a timetable's kinds of service to import. */
export function ModeFilter({ modes }: { modes: Record<string, number> }) {
  return (
    <fieldset>
      <legend>{t("要导入的交通方式", "Services to import")}</legend>
      <div class="row">
        {Object.entries(modes).map(([mode, trains]) => (
          <label key={mode} class="check">
            <input type="checkbox" name="mode" value={mode} defaultChecked />
            {modeName(mode)} ({trains})
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Reads both as an import's parameters. */
export function readOptions(data: FormData, offered: string[]) {
  const mapped = [...data].filter(([name, column]) => name.startsWith("#") && column);
  const modes = data.getAll("mode") as string[];
  if (offered.length && !modes.length) throw new Error(t("请至少选择一种交通方式。", "Choose at least one kind of service."));
  return {
    columns: mapped.map(([name, column]) => `${name}=${column as string}`).join(";"),
    modes: modes.length < offered.length ? modes.join() : "",
  };
}
