import { api, ask, Failure, type Schemas } from "../lib/api";
import { count, t } from "../lib/language";

export type Row = Schemas["RosterRow"];

/** A group's list as it was pasted or uploaded, and how to read it. */
export interface Roster {
  content: string | File;
  id_type?: string;
  encoding?: string;
}

export async function readRoster({ content, ...query }: Roster) {
  if (typeof content === "string" && !content.trim()) return [];
  const headers = { "Content-Type": "application/octet-stream" };
  return (await ask(api.POST("/v1/groups/list", { params: { query }, headers, body: "", bodySerializer: () => content }))).rows;
}

/** Reads a list that is about to be sent, and refuses it if any row has a problem. */
export async function soundRows(roster: Roster) {
  const rows = await readRoster(roster);
  const faulty = rows.filter(({ problem }) => problem).length;
  if (faulty) throw new Error(t(`名单中有 ${faulty} 行需要更正。`, `Correct ${count(faulty, "", "line")} of the list first.`));
  return rows;
}

/** Finds the index of the passenger whom a refusal is about, in an order or a naming. */
export function blamed(error: unknown) {
  const index = error instanceof Failure ? error.problem.field?.match(/^(?:tickets|passengers)\[(\d+)\]/)?.[1] : undefined;
  return index ? Number(index) : undefined;
}
