import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { link } from "../lib/route";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form, type Fields } from "../ui/Form";
import { Title } from "../ui/Title";

/** Asks for a reset link or, with that link's token, sets a new password. */
export function Reset({ token }: { token: string }) {
  const reset = useAction((field: Fields) =>
    token
      ? ask(api.POST("/v1/password-resets/finish", { body: { token, new_password: field("password") } }))
      : ask(api.POST("/v1/password-resets", { body: { username: field("username") } })),
  );
  return (
    <Form class="narrow card stack" onSubmit={(field) => reset.mutate(field)}>
      <Title>{t("重置密码", "Reset your password")}</Title>
      {reset.isSuccess ? (
        <>
          <p class="note good" role="status">
            {token
              ? t("密码已更新。", "Your password has been changed.")
              : t(
                  "如果有这个账号且留有邮箱，重置链接已发出。",
                  "If there is such an account, with an email address, a link is on its way.",
                )}
          </p>
          <a class="button" href={link("account")}>
            {t("登录", "Sign in")}
          </a>
        </>
      ) : (
        <>
          {token ? (
            <Field label={t("新密码", "New password")} name="password" type="password" required autocomplete="new-password" />
          ) : (
            <Field label={t("用户名或电子邮箱", "Username or email address")} name="username" required autocomplete="username" />
          )}
          <Alert error={reset.error} />
          <Button kind="primary" busy={reset.isPending}>
            {token ? t("保存新密码", "Save the password") : t("发送重置链接", "Send a link")}
          </Button>
        </>
      )}
    </Form>
  );
}
