import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

interface Shown {
  title: string;
  secret: string;
}

function Secret({ title, secret, onClose }: Shown & { onClose: () => void }) {
  const [copied, setCopied] = useState<boolean>();
  // There is no clipboard without HTTPS, and a browser may refuse it.
  const copy = async () => navigator.clipboard.writeText(secret);
  return (
    <Dialog title={title} onClose={onClose}>
      <code class="secret">{secret}</code>
      <p class="note warn">{t("请现在保存，关闭后无法再次查看。", "Keep it now. It cannot be shown again.")}</p>
      <div class="actions">
        <small role="status">
          {copied && t("已复制", "Copied")}
          {copied === false && t("请选中后手动复制", "Select it, and copy it by hand")}
        </small>
        <Button
          onClick={() =>
            void copy().then(
              () => setCopied(true),
              () => setCopied(false),
            )
          }
        >
          {t("复制", "Copy")}
        </Button>
        <Button kind="primary" onClick={onClose}>
          {t("已保存", "I have kept it")}
        </Button>
      </div>
    </Dialog>
  );
}

/** Returns a dialog, and a way to show in it a password or key that the server gives only once. It is held in memory until the dialog closes. */
export function useSecret() {
  const [shown, setShown] = useState<Shown>();
  const show = (title: string, secret?: string) => setShown(secret ? { title, secret } : undefined);
  return [shown && <Secret {...shown} onClose={() => setShown(undefined)} />, show] as const;
}

export type ShowSecret = ReturnType<typeof useSecret>[1];
