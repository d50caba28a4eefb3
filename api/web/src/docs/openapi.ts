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
}

export type Content = Record<string, { schema?: Schema }>;

export interface Operation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { description?: string; content?: Content }>;
}

export interface Description {
  info: { version: string; description: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Schemas };
}

export type Schemas = Record<string, Schema>;

const nameOf = (reference: string) => reference.split("/").at(-1)!;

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

/** Looks through references, lists and maps for the object inside a type. */
export function objectIn(schema: Schema, schemas: Schemas): Schema | undefined {
  const inner = schema.$ref ? schemas[nameOf(schema.$ref)] : elementOf(schema);
  return schema.properties ? schema : inner && objectIn(inner, schemas);
}
