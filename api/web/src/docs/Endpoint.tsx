import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { Member } from "./Member";
import type { Content, Operation, Schemas } from "./openapi";
import { sample } from "./sample";

export function Endpoint({ method, path, operation, schemas }: { method: string; path: string; operation: Operation; schemas: Schemas }) {
  const [open, setOpen] = useState(false);
  const { "x-max-body-bytes": bytes, "x-timeout-seconds": seconds } = operation;
  const bodies = (prefix: string, content: Content, expanded: boolean) =>
    Object.entries(content).map(([type, { schema }]) => (
      <Member key={prefix + type} name={prefix + type} schema={schema ?? {}} schemas={schemas} expanded={expanded} />
    ));
  return (
    <details class="endpoint" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class={`badge ${method}`}>{method.toUpperCase()}</span>
        <code>{path}</code>
        <span class="muted" lang="en">
          {operation.summary}
        </span>
      </summary>
      {open && (
        <div class="stack">
          <p>{operation.description ?? t("无需登录。", "Open to anyone.")}</p>
          {path.startsWith("/") && (
            <>
              <pre tabIndex={0}>{sample(method, path, operation, schemas)}</pre>
              <small>
                {t(`时限 ${seconds} 秒。`, `It is given ${seconds} s. `)}
                {bytes && t(`请求体最大 ${bytes / 1024} KiB。`, `Its body may have ${bytes / 1024} KiB.`)}
              </small>
            </>
          )}
          {(operation.parameters ?? operation.requestBody) && <h3>{t("请求", "Request")}</h3>}
          <ul class="members">
            {operation.parameters?.map((p) => (
              <Member
                key={p.name}
                name={`${p.name} (${p.in})`}
                schema={p.schema}
                schemas={schemas}
                required={p.required}
                description={p.description}
              />
            ))}
            {bodies("", operation.requestBody?.content ?? {}, true)}
          </ul>
          <h3>{t("响应", "Answers")}</h3>
          <ul class="members">
            {Object.entries(operation.responses).map(([status, { content, description }]) =>
              content ? (
                bodies(`${status} `, content, status !== "default")
              ) : (
                <li key={status}>
                  <code>
                    <b>{status}</b>
                  </code>{" "}
                  <small>{description}</small>
                </li>
              ),
            )}
          </ul>
        </div>
      )}
    </details>
  );
}
