import { timeOf } from "../lib/format";
import { count, t } from "../lib/language";
import { Alert } from "../ui/Alert";
import { installed } from "./install";
import { list } from "./list";
import { unsent } from "./outbox";
import { online, sync, syncRefusal } from "./sync";

const waiting = () => t(`${unsent.value.length} 条验票记录待上传。`, `${count(unsent.value.length, "", "scan")} to send.`);

/** Says how fresh the list is, whether the page can do without a network, and what is still to be sent. */
export function Connection() {
  const run = list.value;
  const tickets =
    run &&
    t(`${timeOf(run.at)} 的名单，${run.tickets.length} 张票。`, `List of ${timeOf(run.at)}, ${count(run.tickets.length, "", "ticket")}.`);
  return (
    <>
      {(run || unsent.value.length > 0) && (
        <p class={online.value ? "connection" : "connection note warn"} role="status">
          {[
            !online.value && t("没有网络。", "No network."),
            tickets,
            unsent.value.length > 0 && waiting(),
            run && online.value && installed.value && t("可离线使用。", "Ready to work offline."),
          ]
            .filter(Boolean)
            .join(" ")}
        </p>
      )}
      {installed.value === false && (
        <p class="note warn">
          {isSecureContext
            ? t("浏览器未能保存本页。没有网络时请勿刷新。", "The browser has not kept this page. Do not reload it without a network.")
            : t("本页不是 HTTPS 页面，不能离线验票。", "This page is not served over HTTPS, so it cannot check tickets offline.")}
        </p>
      )}
      <Alert error={syncRefusal.value ?? null} retry={() => void sync()} />
    </>
  );
}

/** Tells whoever finds the page signed out that it still holds scans. */
export function Unsent() {
  if (!unsent.value.length) return null;
  return (
    <p class="note warn">
      {waiting()} {t("请以列车员身份登录以上传。", "Sign in as a conductor, and they will go.")}
    </p>
  );
}
