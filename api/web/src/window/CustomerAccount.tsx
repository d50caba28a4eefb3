import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { may } from "../lib/session";
import { Confirm } from "../ui/Confirm";
import { ReasonField } from "./ReasonField";

/** A passenger's account as the desk sees it. A supervisor can suspend or reinstate it. */
export function CustomerAccount({ account: { id, username, suspended } }: { account: Schemas["Customer"] }) {
  const set = (body: Schemas["Suspension"]) => ask(api.PUT("/v1/desk/accounts/{id}/suspension", { params: { path: { id } }, body }));
  return (
    <section class="card spread">
      <h2>
        {t("账号", "Account")} <bdi>{username}</bdi> {suspended && <span class="badge suspended">{t("已停用", "Suspended")}</span>}
      </h2>
      {may("supervise") &&
        (suspended ? (
          <Confirm key="reinstate" label={t("恢复账号", "Reinstate")} act={(field) => set({ suspended: false, reason: field("reason") })}>
            <p>{t(`${username} 将可以重新登录。`, `${username} will be able to sign in again.`)}</p>
            <ReasonField optional />
          </Confirm>
        ) : (
          <Confirm
            key="suspend"
            label={t("停用账号", "Suspend")}
            kind="danger"
            act={(field) => set({ suspended: true, reason: field("reason") })}
          >
            <p>
              {t(
                `${username} 将被退出登录，且不能再登录。已购车票仍然有效。`,
                `${username} is signed out, and cannot sign in again. Their tickets stay valid.`,
              )}
            </p>
            <ReasonField />
          </Confirm>
        ))}
    </section>
  );
}
