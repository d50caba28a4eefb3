import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { Deeds } from "../trade/Deeds";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Empty } from "../ui/Empty";
import { Paged } from "../ui/Paged";

const load = (id: string, after: string) =>
  ask(api.GET("/v1/orders/{id}/history", { params: { path: { id }, query: { after } } })).then(({ entries, next }) => ({
    items: entries,
    next,
  }));

/** Shows what has been done to an order, and by whom. */
export function History({ id }: { id: string }) {
  const [open, setOpen] = useState(false);
  const title = t("操作记录", "History");
  return (
    <>
      <Button onClick={() => setOpen(true)}>{title}</Button>
      {open && (
        <Dialog wide title={title} onClose={() => setOpen(false)}>
          <Paged name={["history", id]} load={(after) => load(id, after)} empty={<Empty title={t("没有记录", "Nothing is recorded")} />}>
            {(entries) => <Deeds entries={entries} />}
          </Paged>
        </Dialog>
      )}
    </>
  );
}
