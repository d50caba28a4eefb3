import { Failure } from "../lib/api";
import { explain } from "../lib/explain";
import { t } from "../lib/language";
import { link } from "../lib/route";

/** Shows why something failed, with the server's own words beneath. */
export function Alert({ error, retry }: { error: Error | null; retry?: () => void }) {
  if (!error) return null;
  const problem = error instanceof Failure ? error.problem : undefined;
  return (
    <div class="note bad" role="alert">
      <div>
        <strong>{problem ? explain(problem) : error.message}</strong>
        {problem?.detail && <small lang="en">{problem.detail}</small>}
      </div>
      {problem?.order && (
        <a class="button" href={link(`orders/${problem.order}`)}>
          {t("查看订单", "See the order")}
        </a>
      )}
      {retry && (
        <button type="button" onClick={retry}>
          {t("重试", "Try again")}
        </button>
      )}
    </div>
  );
}
