import { api, ask } from "../lib/api";
import { moment } from "../lib/format";
import { t } from "../lib/language";
import { may } from "../lib/session";
import { DownloadButton } from "../ui/DownloadButton";
import { Empty } from "../ui/Empty";
import { Paged } from "../ui/Paged";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import { Upload } from "./Upload";

const exported = (version: number) => ask(api.GET("/v1/dictionaries/{version}/export", { params: { path: { version } }, parseAs: "blob" }));

async function load(after: string) {
  const { dictionaries, next } = await ask(api.GET("/v1/dictionaries", { params: { query: { after: Number(after), limit: 20 } } }));
  return { items: dictionaries, next };
}

export function Timetable() {
  return (
    <>
      <Title>{t("时刻表", "Timetable")}</Title>
      {may("dispatch") && <Upload />}
      <h2>{t("历史版本", "Versions")}</h2>
      <Paged name={["versions"]} load={load} empty={<Empty title={t("还没有导入时刻表", "No timetable has been imported")} />}>
        {(dictionaries) => (
          <Table
            label={t("历史版本", "Versions")}
            head={[
              t("版本", "Version"),
              t("导入时间", "Imported"),
              t("导入人", "By"),
              t("车次", "Trains"),
              t("车站", "Stations"),
              t("文件", "File"),
            ]}
            rows={dictionaries.map((d) => [
              d.version,
              moment(d.at),
              d.by,
              d.trains,
              d.stations,
              <DownloadButton label={t("导出", "Export")} name={`timetable-${d.version}.zip`} load={() => exported(d.version)} />,
            ])}
          />
        )}
      </Paged>
    </>
  );
}
