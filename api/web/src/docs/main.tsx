import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { ask } from "../lib/api";
import { t } from "../lib/language";
import { start } from "../lib/start";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Loaded } from "../ui/Loaded";
import { Shell } from "../ui/Shell";
import { Title } from "../ui/Title";
import { Basics } from "./Basics";
import { Endpoint } from "./Endpoint";
import type { Description } from "./openapi";

const address = "/openapi.json";

const load = () => ask(fetch(address).then(async (response) => ({ response, data: (await response.json()) as Description })));

function DocsPage() {
  const query = useQuery({ queryKey: ["openapi"], queryFn: load });
  const [filter, setFilter] = useState("");
  return (
    <Shell
      name="API"
      tools={
        <a class="button quiet" href={address}>
          openapi.json
        </a>
      }
    >
      <div class="spread filters">
        <Title>{t("API 文档", "API reference")}</Title>
        <Field
          label={t("筛选", "Filter")}
          type="search"
          placeholder="refund"
          onInput={(event) => setFilter(event.currentTarget.value.trim().toLowerCase())}
        />
      </div>
      <Loaded query={query}>
        {(description) => {
          const { info, paths, webhooks, components } = description;
          const endpoints = Object.entries({ ...paths, ...webhooks })
            .flatMap(([path, methods]) => Object.entries(methods).map(([method, operation]) => ({ method, path, operation })))
            .filter(({ method, path, operation }) =>
              `${method} ${path} ${operation.summary} ${operation.tags[0]}`.toLowerCase().includes(filter),
            );
          const tags = [...new Set(endpoints.map(({ operation }) => operation.tags[0]))].sort();
          return (
            <>
              <p class="muted" lang="en">
                {info.description} Send a key or a session token as <code>Authorization: Bearer</code>.
              </p>
              <Basics description={description} />
              {!tags.length && <Empty title={t("没有匹配的接口", "No endpoint matches")} />}
              {tags.map((tag) => (
                <section key={tag} class="stack">
                  <h2 class="tag" lang="en">
                    {tag}
                  </h2>
                  <ul class="list">
                    {endpoints
                      .filter(({ operation }) => operation.tags[0] === tag)
                      .map((endpoint) => (
                        <li key={endpoint.operation.operationId}>
                          <Endpoint {...endpoint} schemas={components.schemas} />
                        </li>
                      ))}
                  </ul>
                </section>
              ))}
            </>
          );
        }}
      </Loaded>
    </Shell>
  );
}

start(DocsPage);
