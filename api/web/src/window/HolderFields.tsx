import { t } from "../lib/language";
import { DocumentFields } from "../trade/DocumentFields";
import { readIdentity, type Identity } from "../trade/RiderFields";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";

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
      <DocumentFields />
      <Button kind="primary" busy={busy}>
        {action}
      </Button>
    </Form>
  );
}
