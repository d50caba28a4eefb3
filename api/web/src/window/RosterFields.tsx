import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { useEffect, useId, useState } from "preact/hooks";
import { explain } from "../lib/explain";
import { count, t } from "../lib/language";
import { documentName, fareName } from "../lib/words";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { encodings } from "../ui/encodings";
import { Field } from "../ui/Field";
import { Select } from "../ui/Select";
import { readRoster, type Roster, type Row } from "./roster";

/** How long typing must pause before the list is read, in milliseconds. */
const pause = 300;

/** Reads a list whenever it has changed. It is told apart by a number, which keeps its ID numbers out of the cache's keys. */
function useRows(roster: Roster) {
  const id = useId();
  const [edition, setEdition] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setEdition((n) => n + 1), pause);
    return () => clearTimeout(timer);
  }, [roster]);
  return useQuery({ queryKey: ["roster", id, edition], queryFn: () => readRoster(roster), placeholderData: keepPreviousData, gcTime: 0 });
}

/** Says in the page's language which part of a row is wrong, before the server's own words. */
function inWords(problem: string) {
  const [, field, detail = problem] = problem.match(/^(\w+): (.*)$/) ?? [];
  return field ? `${explain({ code: "invalid", status: 422, title: "", field, detail }).text} (${detail})` : problem;
}

function Rows({ rows, refused }: { rows: Row[]; refused?: Row }) {
  const problemOf = (row: Row) =>
    row === refused ? t("此人被拒绝，原因见下。", "Refused: see why below.") : row.problem && inWords(row.problem);
  const [faulty, sound] = [rows.filter(problemOf), rows.filter((row) => !problemOf(row))];
  return (
    <>
      <p role="status">
        <b>{count(rows.length, "人", "passenger")}</b>
        {faulty.length > 0 && t(`，${faulty.length} 行需要更正`, `, ${count(faulty.length, "", "line")} to correct`)}
      </p>
      <ul class="list roster" tabIndex={0} aria-label={t("读到的名单", "The list as it was read")}>
        {[...faulty, ...sound].map((row) => (
          <li key={row.line} class={problemOf(row) ? "faulty" : undefined}>
            <small>{t(`第 ${row.line} 行`, `Line ${row.line}`)}</small>
            <bdi>{row.passenger.name}</bdi>
            <small>
              {problemOf(row) ??
                [documentName(row.passenger.id_type), row.passenger.country, row.passenger.id_number, row.fare && fareName(row.fare)]
                  .filter(Boolean)
                  .join(" · ")}
            </small>
          </li>
        ))}
      </ul>
    </>
  );
}

interface Props {
  roster: Roster;
  onChange: (roster: Roster) => void;
  /** The index of the row that the server has refused. */
  refused?: number;
}

/** Takes a group's list, pasted or as a file, and shows how each line is read, with the faulty ones first. */
export function RosterFields({ roster, onChange, refused }: Props) {
  const id = useId();
  const { data: rows, error } = useRows(roster);
  const { content } = roster;

  // A file is copied into memory, so that what is sent is what was shown, even if it is edited meanwhile.
  async function upload(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file) onChange({ ...roster, content: new File([await file.arrayBuffer()], file.name) });
  }

  return (
    <>
      {typeof content === "string" ? (
        <div class="field">
          <label for={id}>{t("粘贴名单", "Paste the list")}</label>
          <textarea
            id={id}
            class="pasted"
            rows={5}
            spellcheck={false}
            autocomplete="off"
            aria-describedby={`${id}-hint`}
            value={content}
            onInput={(event) => onChange({ ...roster, content: event.currentTarget.value })}
          />
          <small id={`${id}-hint`}>
            {t(
              "每行一人：姓名和证件号码。加表头后还可填写证件类型、国家、出生日期、票种、电话和邮箱。",
              "A name and an ID number on each line. With a header, columns can add the document, country, birth date, fare, phone and email.",
            )}
          </small>
        </div>
      ) : (
        <div class="row">
          <b>{content.name}</b>
          <Button onClick={() => onChange({ content: "", id_type: roster.id_type })}>{t("移除文件", "Remove the file")}</Button>
        </div>
      )}
      <div class="sides">
        {typeof content === "string" ? (
          <Field
            label={t("或上传 CSV、Excel 文件", "Or upload a CSV or Excel file")}
            type="file"
            accept=".csv,.tsv,.txt,.xlsx"
            onChange={(event) => void upload(event.currentTarget)}
          />
        ) : (
          <Select label={t("文本编码", "Text encoding")} options={encodings} onChange={(encoding) => onChange({ ...roster, encoding })} />
        )}
        <Select
          label={t("未注明的证件类型", "Document, where the list does not say")}
          options={[["", t("按号码判断", "Tell from the number")], ...documentName.options()]}
          initial={roster.id_type}
          onChange={(id_type) => onChange({ ...roster, id_type })}
        />
      </div>
      <Alert error={error} />
      {!!rows?.length && <Rows rows={rows} refused={rows[refused ?? -1]} />}
    </>
  );
}
