import { useQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { Alert } from "./Alert";
import { Button } from "./Button";
import { CodeField } from "./CodeField";
import { Dialog } from "./Dialog";
import { Field } from "./Field";
import { Form, type Fields } from "./Form";
import { Loaded } from "./Loaded";
import { QRCode } from "./QRCode";

const password = (label: string) => <Field label={label} name="password" type="password" required autocomplete="current-password" />;

function ChangePassword() {
  const change = useAction(async ([field, form]: [Fields, HTMLFormElement]) => {
    await ask(api.POST("/v1/account/password", { body: { password: field("password"), new_password: field("new") } }));
    form.reset();
  });
  return (
    <Form onSubmit={(field, form) => change.mutate([field, form])}>
      {password(t("当前密码", "Current password"))}
      <Field label={t("新密码", "New password")} name="new" type="password" required autocomplete="new-password" />
      <Alert error={change.error} />
      {change.isSuccess && (
        <p class="note good" role="status">
          {t("密码已修改，其他设备已退出登录。", "The password is changed, and your other sessions have ended.")}
        </p>
      )}
      <Button busy={change.isPending}>{t("修改密码", "Change password")}</Button>
    </Form>
  );
}

function FirstCode({ totp }: { totp: Schemas["Totp"] }) {
  const finish = useAction((code: string) => ask(api.POST("/v1/staff/account/totp/finish", { body: { code } })));
  return (
    <Form onSubmit={(field) => finish.mutate(field("code"))}>
      <div class="scan">
        <p>{t("用验证器扫描二维码，或手动输入下方的密钥。", "Scan this with your authenticator, or type in the secret beneath it.")}</p>
        <QRCode text={totp.link} label={t("验证器二维码", "QR code for an authenticator")} />
        <code>{totp.secret}</code>
      </div>
      <CodeField />
      <Alert error={finish.error} />
      <Button kind="primary" busy={finish.isPending}>
        {t("启用", "Turn it on")}
      </Button>
    </Form>
  );
}

function AddAuthenticator() {
  const begin = useAction((password: string) => ask(api.POST("/v1/staff/account/totp", { body: { password } })));
  if (begin.data) return <FirstCode totp={begin.data} />;
  return (
    <Form onSubmit={(field) => begin.mutate(field("password"))}>
      <p>{t("启用后，登录还须输入手机验证器中的动态码。", "With one, signing in also needs a code from an app on your phone.")}</p>
      {password(t("密码", "Password"))}
      <Alert error={begin.error} />
      <Button busy={begin.isPending}>{t("设置验证器", "Set up an authenticator")}</Button>
    </Form>
  );
}

function RemoveAuthenticator() {
  const remove = useAction((password: string) => ask(api.POST("/v1/staff/account/totp/remove", { body: { password } })));
  return (
    <Form onSubmit={(field) => remove.mutate(field("password"))}>
      <p class="note good" role="status">
        {t("已启用：登录须输入动态码。", "It is on: signing in needs its code.")}
      </p>
      {password(t("密码", "Password"))}
      <Alert error={remove.error} />
      <Button busy={remove.isPending}>{t("移除验证器", "Remove the authenticator")}</Button>
    </Form>
  );
}

/** Lets a member of staff change their password, and set up or remove an authenticator. */
export function OwnAccount({ onClose }: { onClose: () => void }) {
  const account = useQuery({ queryKey: ["own account"], queryFn: () => ask(api.GET("/v1/staff/account")), gcTime: 0 });
  return (
    <Dialog title={t("我的账号", "My account")} onClose={onClose}>
      <ChangePassword />
      <h3>{t("验证器", "Authenticator")}</h3>
      <Loaded query={account}>{({ totp }) => (totp ? <RemoveAuthenticator /> : <AddAuthenticator />)}</Loaded>
    </Dialog>
  );
}
