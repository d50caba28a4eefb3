import { t } from "../lib/language";
import { Table } from "../ui/Table";
import type { Description } from "./openapi";

/** What holds for every request: the limits on rates, and the errors. */
export function Basics({ description: { info, components } }: { description: Description }) {
  const { code, reason } = components.schemas.Problem!.properties!;
  const [rates, errors] = [t("频率限制", "Rate limits"), t("错误码", "Error codes")];
  const callers: Record<string, string> = {
    address: t("未登录的每个地址", "Each address, when not signed in"),
    account: t("每个账号", "Each account"),
    key: t("每个密钥", "Each key"),
    kiosk: t("每台自助机", "Each kiosk"),
  };
  return (
    <div class="card stack">
      <details>
        <summary>{errors}</summary>
        <Table
          label={errors}
          head={[t("状态", "Status"), "code", t("含义", "Meaning")]}
          rows={Object.entries(code!["x-meanings"]!)
            .sort(([, a], [, b]) => a.status - b.status)
            .map(([name, { status, meaning }]) => [status, <code>{name}</code>, <p lang="en">{meaning}</p>])}
        />
        <p>
          {t("错误还可能带有更具体的 reason：", "An error can also have one of these as its reason: ")}
          <small lang="en">{reason!.enum!.join(", ")}</small>
        </p>
      </details>
      {info["x-requests-per-second"] && (
        <details>
          <summary>{rates}</summary>
          <Table
            label={rates}
            head={[t("调用方", "Caller"), t("每秒请求数", "Requests a second")]}
            rows={Object.entries(info["x-requests-per-second"]).map(([caller, rate]) => [callers[caller], rate])}
          />
        </details>
      )}
    </div>
  );
}
