import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { download } from "../lib/download";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { dropToken, setToken, token } from "../lib/session";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Field } from "../ui/Field";
import { Loaded } from "../ui/Loaded";
import { Select } from "../ui/Select";
import { Title } from "../ui/Title";
import { SavedPassengers } from "./SavedPassengers";

export function Account() {
  const profile = useQuery({ queryKey: ["profile"], queryFn: () => ask(api.GET("/v1/account")) });
  const signOut = useAction((session: string) => ask(api.DELETE("/v1/sessions/current")).finally(() => dropToken(session)));
  const save = useAction(
    () => ask(api.GET("/v1/account/export", { parseAs: "blob" })),
    (data) => download("railpool-account.json", data),
  );
  const password = () => (
    <Field label={t("当前密码", "Current password")} name="password" type="password" required autocomplete="current-password" />
  );
  return (
    <div class="medium stack">
      <div class="spread">
        <Title>{t("我的账号", "Your account")}</Title>
        <Button busy={signOut.isPending} onClick={() => signOut.mutate(token.value)}>
          {t("退出登录", "Sign out")}
        </Button>
      </div>
      <Loaded query={profile}>
        {({ username, email, language }) => (
          <section class="card stack">
            <div>
              <h2>{username}</h2>
              <small>{email ?? t("未填写邮箱", "No email address")}</small>
            </div>
            <div class="row">
              <Confirm
                label={t("通知设置", "Set up notices")}
                act={(field) =>
                  ask(
                    api.PATCH("/v1/account", {
                      body: { email: field("email"), language: field("language") as "zh" | "en", password: field("password") },
                    }),
                  )
                }
              >
                <Field label={t("电子邮箱", "Email")} name="email" type="email" defaultValue={email} />
                <Select
                  label={t("通知语言", "Language of notices")}
                  name="language"
                  options={[
                    ["zh", "中文"],
                    ["en", "English"],
                  ]}
                  initial={language}
                />
                {password()}
              </Confirm>
              <Confirm
                label={t("修改密码", "Change password")}
                act={(field) =>
                  ask(api.POST("/v1/account/password", { body: { password: field("password"), new_password: field("new") } }))
                }
              >
                {password()}
                <Field label={t("新密码", "New password")} name="new" type="password" required autocomplete="new-password" />
              </Confirm>
              <Button busy={save.isPending} onClick={() => save.mutate()}>
                {t("导出我的数据", "Download my data")}
              </Button>
              <Confirm
                label={t("注销账号", "Erase the account")}
                kind="danger"
                act={(field) => ask(api.POST("/v1/account/erase", { body: { password: field("password") } })).then(() => setToken(""))}
              >
                <p>
                  {t(
                    "账号及订单中的个人信息将被删除，且无法恢复。",
                    "This removes the account and the personal data in its orders, for good.",
                  )}
                </p>
                {password()}
              </Confirm>
            </div>
            <Alert error={save.error} />
          </section>
        )}
      </Loaded>
      <SavedPassengers />
    </div>
  );
}
