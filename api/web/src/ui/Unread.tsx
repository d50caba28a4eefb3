import { useEffect, useState } from "preact/hooks";
import { t } from "../lib/language";
import { dismiss, inForms, unread } from "../lib/unread";
import { Refusal } from "./Alert";
import { Button } from "./Button";

/** How long a form has to show its own refusal, in milliseconds. */
const grace = 100;

/** Shows a refusal that has lost its form, until it is read. */
export function Unread() {
  const failure = unread.value;
  const lost = failure && !inForms.value.includes(failure.error) ? failure : undefined;
  const [shown, setShown] = useState<typeof lost>();
  useEffect(() => {
    const timer = setTimeout(() => {
      // The form went because the server is answering again, so the request's key can now tell what became of it.
      if (lost?.retry && !lost.retried) lost.retry();
      else setShown(lost);
    }, grace);
    return () => clearTimeout(timer);
  }, [lost]);
  if (!lost || lost !== shown) return null;
  return (
    <div class="pinned">
      <Refusal error={lost.error}>
        {lost.retry && <Button onClick={lost.retry}>{t("重试", "Try again")}</Button>}
        <Button onClick={dismiss}>{t("知道了", "OK")}</Button>
      </Refusal>
    </div>
  );
}
