import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { bounds, objectIn, typeName, type Schema, type Schemas } from "./openapi";

interface Props {
  name: string;
  schema: Schema;
  schemas: Schemas;
  required?: boolean;
  description?: string;
  expanded?: boolean;
}

/** A parameter, a body or a field. An object opens to show its own fields. */
export function Member({ name, schema, schemas, required, description = schema.description, expanded = false }: Props) {
  const [open, setOpen] = useState(expanded);
  const object = objectIn(schema, schemas);
  const line = (
    <>
      <code>
        <b>{name}</b> {typeName(schema)}
      </code>{" "}
      {required && <span class="badge">{t("必填", "required")}</span>} <small lang="en">{description}</small>{" "}
      {bounds(schema) && <small>({bounds(schema)})</small>}
    </>
  );
  if (!object) return <li>{line}</li>;
  return (
    <li>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{line}</summary>
        {open && (
          <ul class="members">
            {Object.entries(object.properties ?? {}).map(([name, field]) => (
              <Member key={name} name={name} schema={field} schemas={schemas} required={object.required?.includes(name)} />
            ))}
          </ul>
        )}
      </details>
    </li>
  );
}
