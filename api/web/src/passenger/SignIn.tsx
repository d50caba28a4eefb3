import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { language, t } from "../lib/language";
import { useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { link } from "../lib/route";
import { setToken } from "../lib/session";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form, type Fields } from "../ui/Form";
import { Title } from "../ui/Title";

/** Signs in, or registers and signs in. */
export function SignIn() {
  const [registering, setRegistering] = useState(false);
  const enter = useAction(async (field: Fields) => {
    const body = { username: field("username"), password: field("password") };
    if (registering)
      await ask(api.POST("/v1/accounts", { body: { ...body, email: field("email") || undefined, language: language.value } }));
    return (await ask(api.POST("/v1/sessions", { body }))).token;
  }, setToken);
  const [register, signIn] = [t("注册账号", "Create an account"), t("登录", "Sign in")];
  return (
    <Form class="narrow card stack" onSubmit={(field) => enter.mutate(field)}>
      <Title>{registering ? register : signIn}</Title>
      <Field label={t("用户名", "Username")} name="username" required autocomplete="username" autocapitalize="off" />
      <Field
        label={t("密码", "Password")}
        name="password"
        type="password"
        required
        autocomplete={registering ? "new-password" : "current-password"}
      />
      {registering && (
        <Field
          label={t("电子邮箱（选填）", "Email (optional)")}
          name="email"
          type="email"
          autocomplete="email"
          hint={t("用于接收通知和找回密码。", "For notices, and to reset your password.")}
        />
      )}
      <Alert error={enter.error} />
      <Button kind="primary" busy={enter.isPending}>
        {registering ? register : signIn}
      </Button>
      <div class="spread">
        <Button
          kind="quiet"
          onClick={() => {
            enter.reset();
            setRegistering(!registering);
          }}
        >
          {registering ? t("已有账号", "I have an account") : t("我是新用户", "I am new here")}
        </Button>
        {railway().can_reset && !registering && (
          <a class="button quiet" href={link("reset")}>
            {t("忘记密码", "Forgot password")}
          </a>
        )}
      </div>
    </Form>
  );
}
