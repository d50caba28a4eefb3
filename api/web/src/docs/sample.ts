import { railway } from "../lib/railway";
import { nameOf, type Operation, type Schema, type Schemas } from "./openapi";

/** Makes up a value from a schema's examples. An object gets the fields that it needs, and those that have one. */
function valueOf(schema: Schema, schemas: Schemas, name: string): unknown {
  if (schema.$ref) return valueOf(schemas[nameOf(schema.$ref)]!, schemas, name);
  if (schema.items) return [valueOf(schema.items, schemas, name)];
  if (schema.format === "date" || name === "date") return railway().last_date;
  if (!schema.properties)
    return schema.examples?.[0] ?? schema.enum?.[0] ?? (schema.type === "string" ? name.toUpperCase() : (schema.minimum ?? 1));
  // A run's ID holds a date, so its example would not fit the sample's. The train and the date name it as well.
  // Only a group can leave a passenger out, and the sample's ID number holds the birth date.
  const wanted = ([name, field]: [string, Schema]) =>
    !["run", "birth_date", "promotion"].includes(name) &&
    (name === "passenger" || schema.required?.includes(name) || field.examples || field.format === "date");
  return Object.fromEntries(
    Object.entries(schema.properties)
      .filter(wanted)
      .map(([name, field]) => [name, valueOf(field, schemas, name)]),
  );
}

/** Writes a request as a curl command. What the caller must fill in is in capitals. */
export function sample(method: string, path: string, { parameters = [], requestBody, security }: Operation, schemas: Schemas) {
  const query = [];
  for (const { name, schema, required, in: where } of parameters) {
    const value = encodeURIComponent(String(valueOf(schema, schemas, name)));
    if (where === "path") path = path.replace(`{${name}}`, value);
    else if (where === "query" && required) query.push(`${name}=${value}`);
  }
  const json = requestBody?.content["application/json"]?.schema;
  return [
    `curl -X ${method.toUpperCase()} '${location.origin}${path}${query.length ? "?" : ""}${query.join("&")}'`,
    security && `-H "Authorization: Bearer $TOKEN"`,
    parameters.some(({ name }) => name === "Idempotency-Key") && `-H "Idempotency-Key: $(uuidgen)"`,
    json ? `-d '${JSON.stringify(valueOf(json, schemas, ""), null, 2)}'` : requestBody && "--data-binary @FILE",
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}
