import { useState } from "preact/hooks";
import { api, ask, Failure } from "../lib/api";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { useAction } from "../lib/queries";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { encodings } from "../ui/encodings";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Select } from "../ui/Select";
import { Table } from "../ui/Table";
import { ImportReport } from "./ImportReport";
import { HeadingMap, ModeFilter, readOptions } from "./UploadOptions";

interface Submission {
  files: FormData;
  encoding: string;
  defaults: boolean;
  columns: string;
  modes: string;
}

const send = ({ files, ...options }: Submission, query: { dry_run?: boolean; expected_version?: string }, header = {}) =>
  api.POST("/v1/dictionaries", { params: { query: { ...options, ...query }, header }, body: "", bodySerializer: () => files });

/** Copies the chosen files into memory, so that what is applied is what was checked, even if they are edited meanwhile. */
async function read(form: HTMLFormElement, modes: string[]): Promise<Submission> {
  const [data, files] = [new FormData(form), new FormData()];
  for (const [name, file] of data) {
    if (file instanceof File && file.name) files.append(name, new File([await file.arrayBuffer()], file.name));
  }
  return { files, encoding: data.get("encoding") as string, defaults: data.has("defaults"), ...readOptions(data, modes) };
}

const problemsOf = (error: unknown) => (error instanceof Failure ? error.problem.problems : undefined);

/** Checks a timetable, shows its errors or what it would change, and only then applies it. */
export function Upload() {
  const [checked, setChecked] = useState<Submission>();
  // What checking has found in the chosen files, and the operator can now choose about.
  const [found, setFound] = useState<{ headings?: string[]; modes?: Record<string, number> }>({});
  const check = useAction(async (form: HTMLFormElement) => {
    const submission = await read(form, Object.keys(found.modes ?? {}));
    setChecked(submission);
    try {
      const report = await ask(send(submission, { dry_run: true }));
      if (Object.keys(report.modes ?? {}).length > 1) setFound({ modes: report.modes, ...found });
      return report;
    } catch (error) {
      const headings = problemsOf(error)?.find((problem) => problem.headings)?.headings;
      if (headings) setFound({ headings, ...found });
      throw error;
    }
  });
  const apply = useAction(() => once("import", (header) => send(checked!, { expected_version: String(check.data?.previous) }, header)));
  const forget = () => {
    check.reset();
    apply.reset();
  };
  const problems = problemsOf(check.error);
  const report = apply.data ?? check.data;
  return (
    <>
      <div onChange={forget}>
        <Form
          class="card stack"
          onSubmit={(_, form) => {
            forget();
            check.mutate(form);
          }}
        >
          <div class="fields top">
            <Field
              label={t("时刻表文件", "Timetable files")}
              name="file"
              type="file"
              multiple
              required
              onChange={() => setFound({})}
              hint={t("一张表格、一个 GTFS 或 zip 包，或多个 CSV 文件。", "A sheet, a GTFS feed or zip, or the CSV files of a folder.")}
            />
            <Field
              label={t("补充文件（选填）", "Files to add to it (optional)")}
              name="with"
              type="file"
              multiple
              hint={t("如 consists.csv、tariffs.csv。", "Such as consists.csv and tariffs.csv.")}
            />
          </div>
          {found.headings && <HeadingMap headings={found.headings} />}
          {found.modes && <ModeFilter modes={found.modes} />}
          <div class="spread filters">
            <label class="check">
              <input type="checkbox" name="defaults" />
              {t("缺少编组和票价时使用默认值", "Use default cars and fares where there are none")}
            </label>
            <Select label={t("编码", "Encoding")} name="encoding" options={encodings} />
            <Button kind={report ? undefined : "primary"} busy={check.isPending}>
              {t("检查", "Check")}
            </Button>
          </div>
        </Form>
      </div>
      <Alert error={check.error} />
      {problems && (
        <Table
          label={t("错误", "Errors")}
          head={[t("文件", "File"), t("行", "Line"), t("原因", "Cause")]}
          rows={problems.map((p) => [p.file, p.line, <p lang="en">{p.cause}</p>])}
        />
      )}
      {report && (
        <section class="card stack">
          <ImportReport report={report} />
          <Alert error={apply.error} />
          {apply.data ? (
            <p class="note good" role="status">
              {t(`版本 ${report.version} 已生效。`, `Version ${report.version} is in force.`)}
            </p>
          ) : (
            <Form class="actions" onSubmit={() => apply.mutate()}>
              {report.warning && (
                <label class="check">
                  <input type="checkbox" required />
                  {t("仍要应用", "Apply it all the same")}
                </label>
              )}
              <small role="status">{t("检查完毕，尚未作任何更改。", "Checked. Nothing has changed yet.")}</small>
              <Button kind="primary" busy={apply.isPending}>
                {t("应用此时刻表", "Apply this timetable")}
              </Button>
            </Form>
          )}
        </section>
      )}
    </>
  );
}
