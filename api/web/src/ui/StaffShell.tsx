import type { ComponentChildren } from "preact";
import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { setToken, token } from "../lib/session";
import { Alert } from "./Alert";
import { Button } from "./Button";
import { Field } from "./Field";
import { Form } from "./Form";
import { Shell, type Tab } from "./Shell";
import { Title } from "./Title";

/** The frame of a page that needs a key. It asks for one first. */
export function StaffShell({
  roles,
  name,
  tabs,
  notice,
  children,
}: {
  roles: Schemas["Caller"]["role"][];
  name: string;
  tabs?: Tab[];
  /** What to say beside the request for a key. */
  notice?: ComponentChildren;
  children: ComponentChildren;
}) {
  const signIn = useAction(async (key: string) => {
    const caller = await ask(api.GET("/v1/sessions/current", { headers: { Authorization: `Bearer ${encodeURIComponent(key)}` } }));
    if (!roles.includes(caller.role)) throw new Error(t("这个密钥属于其他角色。", "That key is for another role."));
    return key;
  }, setToken);
  if (token.value) {
    // The public stands at a kiosk, so it has no way to sign out: its key is revoked instead.
    const signOut = !roles.includes("kiosk") && (
      <Button kind="quiet" onClick={() => setToken("")}>
        {t("退出", "Sign out")}
      </Button>
    );
    return (
      <Shell key={token.value} name={name} tabs={tabs} tools={signOut}>
        {children}
      </Shell>
    );
  }
  return (
    <Shell name={name}>
      <Form class="narrow card stack" onSubmit={(field) => signIn.mutate(field("key").trim())}>
        <Title>{t("登录", "Sign in")}</Title>
        {notice}
        <Field label={t("密钥", "Key")} name="key" type="password" required hint={`railpool keys add --role ${roles.join("|")} --name …`} />
        <Alert error={signIn.error} />
        <Button kind="primary" busy={signIn.isPending}>
          {t("登录", "Sign in")}
        </Button>
      </Form>
    </Shell>
  );
}
