import { t } from "../lib/language";

// The parts of OpenAPI 3.1 that railpool's description uses.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  examples?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  "x-meanings"?: Record<string, { status: number; meaning: string }>;
}

export type Content = Record<string, { schema?: Schema }>;

export interface Operation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema: Schema }[];
  security?: unknown;
  "x-max-body-bytes"?: number;
  "x-timeout-seconds"?: number;
  requestBody?: { content: Content };
  responses: Record<string, { description?: string; content?: Content }>;
}

export interface Description {
  info: { version: string; description: string; "x-requests-per-second"?: Record<string, number> };
  webhooks: Description["paths"];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Schemas };
}

export type Schemas = Record<string, Schema>;

export const nameOf = (reference: string) => reference.split("/").at(-1)!;

const elementOf = ({ items, additionalProperties }: Schema) =>
  items ?? (typeof additionalProperties === "object" ? additionalProperties : undefined);

/** Writes a type briefly, as in Ticket[] or "web" | "window". */
export function typeName(schema: Schema): string {
  const element = elementOf(schema);
  if (schema.$ref) return nameOf(schema.$ref);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (element) return schema.items ? `${typeName(element)}[]` : `{ [name]: ${typeName(element)} }`;
  return schema.format?.startsWith("date") ? schema.format : [schema.type ?? "any"].flat().join(" | ");
}

/** Writes the bounds of a value, as in "≥ 1, ≤ 200". */
export const bounds = ({ minimum, maximum, maxLength, maxItems }: Schema) =>
  [
    minimum !== undefined && `≥ ${minimum}`,
    maximum !== undefined && `≤ ${maximum}`,
    maxLength && t(`最多 ${maxLength} 个字符`, `up to ${maxLength} characters`),
    maxItems && t(`最多 ${maxItems} 项`, `up to ${maxItems} items`),
  ]
    .filter(Boolean)
    .join(", ");

/** Looks through references, lists and maps for the object inside a type. */
export function objectIn(schema: Schema, schemas: Schemas): Schema | undefined {
  const inner = schema.$ref ? schemas[nameOf(schema.$ref)] : elementOf(schema);
  return schema.properties ? schema : inner && objectIn(inner, schemas);
}
