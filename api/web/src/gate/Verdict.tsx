import type { ComponentChildren } from "preact";
import { Failure, mayHaveGone } from "../lib/api";
import { placeName } from "../lib/format";
import { t } from "../lib/language";
import { between } from "../lib/stations";
import { className, fareName } from "../lib/words";
import { whyRefused, type Where } from "./refusals";
import type { Pass } from "./scans";

export type Answer = { state: "checking" | "undone" } | { state: "passed"; pass: Pass } | { state: "refused"; error: Error };

const marks = { yes: "M5 13l5 5 9-11", proof: "M12 5v9M12 19v0", no: "M6 6l12 12M18 6L6 18", unknown: "M8 9a4 4 0 1 1 4 4v2M12 19v0" };

/** A mark and a word go with each colour, so that nobody has to tell red from green. */
function Panel({ kind, word, children }: { kind: keyof typeof marks; word: string; children: ComponentChildren }) {
  return (
    <div class={`verdict ${kind}`}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={marks[kind]} />
      </svg>
      <strong>{word}</strong>
      {children}
    </div>
  );
}

function Passed({ pass: { ticket, offline }, where }: { pass: Pass; where: Where }) {
  const yes = { entry: t("请进站", "Go through"), exit: t("请出站", "Goodbye"), train: t("车票有效", "Valid") }[where];
  return (
    <Panel kind={ticket.check_proof ? "proof" : "yes"} word={ticket.check_proof ? t("请出示优惠证件", "Show your proof") : yes}>
      {ticket.check_proof && (
        <p>
          {t(`${fareName(ticket.fare)}：查验证件后放行。`, `${fareName(ticket.fare)} fare: the ticket is good once its proof is seen.`)}
        </p>
      )}
      <p>
        <b>
          {ticket.train} · {placeName(ticket)}
        </b>
      </p>
      <p>
        <bdi>{ticket.name}</bdi> · {className(ticket.class)} · {between(ticket.from, ticket.to)}
      </p>
      {offline && <small>{t("无网络，按本机名单判断。请核对姓名。", "Judged from the list, with no network. Check the name.")}</small>}
    </Panel>
  );
}

function Refused({ error, where }: { error: Error; where: Where }) {
  if (mayHaveGone(error))
    return (
      <Panel kind="unknown" word={t("未能检票", "Not checked")}>
        <p>{t("服务器没有响应。请再扫一次，或找工作人员。", "The server did not answer. Scan again, or ask the staff.")}</p>
      </Panel>
    );
  const problem = error instanceof Failure ? error.problem : undefined;
  return (
    <Panel kind="no" word={where === "train" ? t("验票未通过", "Refused") : t("不能通行", "Stop")}>
      <p>{problem ? whyRefused(problem, where) : error.message}</p>
      {problem?.field?.endsWith("id_number") && (
        <p>{t("如果是其他证件，请先选择证件类型。", "If it is another kind of ID, choose the document first.")}</p>
      )}
    </Panel>
  );
}

/** The answer to the newest scan, large enough to read at a few paces. */
export function Verdict({ answer, where }: { answer?: Answer; where: Where }) {
  const waiting = {
    ready: t("请扫描证件或车票二维码", "Scan an ID or a ticket’s code"),
    checking: t("正在检票…", "Checking…"),
    undone: t("已撤销这次检票", "The scan is undone"),
  };
  return (
    <div role="status">
      {answer?.state === "passed" ? (
        <Passed pass={answer.pass} where={where} />
      ) : answer?.state === "refused" ? (
        <Refused error={answer.error} where={where} />
      ) : (
        <div class="verdict">
          <p>{waiting[answer?.state ?? "ready"]}</p>
        </div>
      )}
    </div>
  );
}
