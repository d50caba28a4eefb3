import { t } from "../lib/language";
import { documentName } from "../lib/words";
import { readIdentity, type Identity } from "../trade/RiderFields";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Select } from "../ui/Select";

/** A form that takes an ID document, typed or scanned. */
export function HolderFields({ action, busy, onSubmit }: { action: string; busy?: boolean; onSubmit: (holder: Identity) => void }) {
  return (
    <Form
      class="lookup"
      onSubmit={(field, form) => {
        form.querySelector("input")?.select(); // the next scan replaces it
        onSubmit(readIdentity(field));
      }}
    >
      <Field label={t("证件号码", "ID number")} name="id_number" required />
      <Select label={t("证件类型", "Document")} name="id_type" options={documentName.options()} />
      <Button kind="primary" busy={busy}>
        {action}
      </Button>
    </Form>
  );
}
