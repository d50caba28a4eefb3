import { api, ask } from "../lib/api";
import { moment, placeName } from "../lib/format";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { station } from "../lib/stations";
import { assistanceName } from "../lib/words";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Empty } from "../ui/Empty";
import { Table } from "../ui/Table";
import type { RunPath } from "./detail";

/** Lists those on a run who have asked for help. The journal records each reading of the passenger list, so it loads only on request. */
export function Assistance({ path }: { path: RunPath }) {
  const list = useAction(async () => {
    const { passengers } = await ask(api.GET("/v1/runs/{date}/{train}/passengers", { params: { path } }));
    return passengers.filter(({ assistance }) => assistance).sort((a, b) => Date.parse(a.departs) - Date.parse(b.departs));
  });
  const title = t("重点旅客", "Assistance");
  return (
    <>
      <Button busy={list.isPending} onClick={() => list.mutate()}>
        {title}
      </Button>
      <Alert error={list.error} />
      {list.data && (
        <Dialog wide title={title} onClose={list.reset}>
          {list.data.length ? (
            <Table
              label={title}
              head={[t("旅客", "Passenger"), t("所需协助", "Needs"), t("席位", "Place"), t("上车", "Boards"), t("下车", "Leaves")]}
              rows={list.data.map((p) => [
                <bdi>{p.name}</bdi>,
                assistanceName(p.assistance!),
                placeName(p),
                `${station(p.from)} ${moment(p.departs)}`,
                `${station(p.to)} ${moment(p.arrives)}`,
              ])}
            />
          ) : (
            <Empty title={t("没有旅客申请协助", "Nobody has asked for assistance")} />
          )}
        </Dialog>
      )}
    </>
  );
}
