import { download } from "../lib/download";
import { useAction } from "../lib/queries";
import { Alert } from "./Alert";
import { Button } from "./Button";

/** Saves an answer as a file. A plain link will not do, as it cannot carry the key. */
export function DownloadButton({ label, name, load }: { label: string; name: string; load: () => Promise<Blob> }) {
  const save = useAction(load, (content) => download(name, content));
  return (
    <>
      <Button busy={save.isPending} onClick={() => save.mutate()}>
        {label}
      </Button>
      <Alert error={save.error} />
    </>
  );
}
