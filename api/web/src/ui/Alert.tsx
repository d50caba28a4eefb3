import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Failure } from "../lib/api";
import { explain } from "../lib/explain";
import { t } from "../lib/language";
import { link } from "../lib/route";
import { inForms } from "../lib/unread";

/** Says what happened and what to do. The server's own words go beneath where the page has only general ones. */
export function Refusal({ error, children }: { error: Error; children?: ComponentChildren }) {
  const problem = error instanceof Failure ? error.problem : undefined;
  const { text, detail } = problem ? explain(problem) : { text: error.message, detail: "" };
  return (
    <div class="note bad" role="alert">
      <div>
        <strong>{text}</strong>
        {detail && <small lang="en">{detail}</small>}
      </div>
      <span class="row">
        {problem?.order && document.body.className !== "kiosk" && (
          <a class="button" href={link(`orders/${problem.order}`)}>
            {t("查看订单", "See the order")}
          </a>
        )}
        {children}
      </span>
    </div>
  );
}

/** Shows why something failed, where it was tried. */
export function Alert({ error, retry }: { error: Error | null; retry?: () => void }) {
  useLayoutEffect(() => {
    if (!error) return;
    inForms.value = [...inForms.peek(), error];
    return () => void (inForms.value = inForms.peek().filter((other) => other !== error));
  }, [error]);
  if (!error) return null;
  return (
    <Refusal error={error}>
      {retry && (
        <button type="button" onClick={retry}>
          {t("重试", "Try again")}
        </button>
      )}
    </Refusal>
  );
}
