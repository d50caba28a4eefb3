import { useEffect, useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { DocumentFields, documentOf } from "../trade/DocumentFields";
import { readIdentity, type Identity } from "../trade/RiderFields";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form, type Fields } from "../ui/Form";
import { Title } from "../ui/Title";
import { useFocus } from "../ui/useFocus";

const erase = "⌫";

/** The keys that a document's number can need. Only a resident ID has no form. */
function keysFor({ form }: Schemas["Document"]) {
  if (!form) return "123456789X0";
  const digitsOnly = /^(\\d|[-\d[\]{},()|?+*])+$/.test(form);
  return digitsOnly ? "1234567890" : `1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ${form.includes("/") ? "/" : ""}`;
}

export const typedByScanner = (key: string) => /^\w$/.test(key);

/** Takes an ID number from the keys on screen, or from a scanner, which types it and presses Enter. */
export function HolderForm({ busy, error, onSubmit }: { busy: boolean; error: Error | null; onSubmit: (holder: Identity) => void }) {
  const [number, setNumber] = useState("");
  const [document, setDocument] = useState(documentOf());
  const fields = useFocus();
  // The next scan replaces the number that was tried, while the keys on screen can still correct it.
  const submit = (field: Fields) => {
    fields.current?.querySelector("input")?.select();
    onSubmit(readIdentity(field));
  };
  // A scanner types wherever the focus is, and a stray touch may have moved it.
  useEffect(() => {
    const catchScan = ({ key }: KeyboardEvent) => typedByScanner(key) && fields.current?.querySelector("input")?.focus();
    addEventListener("keydown", catchScan);
    return () => removeEventListener("keydown", catchScan);
  }, [fields]);
  const keys = [...keysFor(document), erase];
  return (
    <>
      <Title>{t("请扫描证件，或输入证件号码", "Scan your ID, or enter its number")}</Title>
      <Form class="card stack" onSubmit={submit}>
        <div class="holder-fields" ref={fields}>
          <DocumentFields onChange={setDocument} />
          <Field
            label={t("证件号码", "ID number")}
            name="id_number"
            required
            inputMode="none"
            value={number}
            onInput={(event) => setNumber(event.currentTarget.value)}
          />
        </div>
        <Alert error={error} />

        <div class={keys.includes("A") ? "keypad letters" : "keypad"} onMouseDown={(event) => event.preventDefault()}>
          {keys.map((key) => (
            <button
              key={key}
              type="button"
              tabIndex={-1}
              aria-label={key === erase ? t("删除", "Delete") : undefined}
              onClick={() => setNumber((n) => (key === erase ? n.slice(0, -1) : n + key))}
            >
              {key}
            </button>
          ))}
        </div>
        <Button kind="primary" busy={busy}>
          {t("查询车票", "Find my tickets")}
        </Button>
      </Form>
    </>
  );
}
