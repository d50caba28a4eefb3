import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, ask, bearing, endSession, Failure } from "../lib/api";
import { kept } from "../lib/kept";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { setToken, type Caller } from "../lib/session";
import { Alert } from "./Alert";
import { Button } from "./Button";
import { CodeField } from "./CodeField";
import { Field } from "./Field";
import { Form, type Fields } from "./Form";
import { Title } from "./Title";
import { useFocus } from "./useFocus";

/** A browser stays at its window, whoever signs in there. */
const lastPost = kept("post", "");

const whose = (token: string) => ask(api.GET("/v1/sessions/current", bearing(token)));

interface Props {
  admits: (caller: Caller) => boolean;
  keyOnly?: boolean;
  post?: string;
  children: ComponentChildren;
}

function ByName({ admits, post }: Pick<Props, "admits" | "post">) {
  const [needsCode, setNeedsCode] = useState(false);
  const signIn = useAction(async (field: Fields) => {
    const body = { username: field("username").trim(), password: field("password"), code: field("code"), post: field("post").trim() };
    try {
      const { token } = await ask(api.POST("/v1/staff/sessions", { body }));
      if (!admits(await whose(token))) {
        await endSession(token);
        throw new Error(t("您的职务不能使用本页。", "This page is not for your job."));
      }
      lastPost.set(body.post);
      setToken(token);
    } catch (error) {
      if (needsCode || !(error instanceof Failure) || error.problem.reason !== "code_needed") throw error;
      setNeedsCode(true);
    }
  });
  return (
    <div ref={useFocus()}>
      <Form onSubmit={(field) => signIn.mutate(field)}>
        <Field label={t("用户名", "Username")} name="username" required autocomplete="username" onInput={() => setNeedsCode(false)} />
        <Field label={t("密码", "Password")} name="password" type="password" required autocomplete="current-password" />
        {post && (
          <Field
            label={post}
            name="post"
            defaultValue={lastPost.value}
            hint={t("填写名称即使用它的钱箱，不填则使用自己的。", "Name it to work its till, or leave it empty for a till of your own.")}
          />
        )}
        {needsCode && <CodeField />}
        <Alert error={signIn.error} />
        <Button kind="primary" busy={signIn.isPending}>
          {t("登录", "Sign in")}
        </Button>
      </Form>
    </div>
  );
}

function ByKey({ admits }: Pick<Props, "admits">) {
  const signIn = useAction(async (key: string) => {
    if (!admits(await whose(key))) throw new Error(t("这个密钥不能用于本页。", "That key is not for this page."));
    return key;
  }, setToken);
  return (
    <div ref={useFocus()}>
      <Form onSubmit={(field) => signIn.mutate(field("key").trim())}>
        <Field
          label={t("密钥", "Key")}
          name="key"
          type="password"
          required
          hint={t("密钥由管理员发放。", "An administrator makes keys.")}
        />
        <Alert error={signIn.error} />
        <Button kind="primary" busy={signIn.isPending}>
          {t("登录", "Sign in")}
        </Button>
      </Form>
    </div>
  );
}

/** Signs in a member of staff by name and password, or a machine or an outlet by its key. */
export function StaffSignIn({ admits, keyOnly, post, children }: Props) {
  const [byKey, setByKey] = useState(!!keyOnly);
  return (
    <div class="narrow card stack">
      <Title>{t("登录", "Sign in")}</Title>
      {children}
      {byKey ? <ByKey admits={admits} /> : <ByName admits={admits} post={post} />}
      {!keyOnly && (
        <Button kind="quiet" onClick={() => setByKey(!byKey)}>
          {byKey ? t("使用用户名和密码", "Use a name and password") : t("使用密钥", "Use a key")}
        </Button>
      )}
    </div>
  );
}
