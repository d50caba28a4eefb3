import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { Alert } from "./Alert";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Form, type Fields } from "./Form";

interface Props {
  label: string;
  kind?: "primary" | "danger";
  act: (field: Fields) => Promise<unknown>;
  /** What will happen, and any fields that act reads. */
  children: ComponentChildren;
}

/** A button that explains itself, or asks for details, in a dialog before it acts. */
export function Confirm({ label, kind = "primary", act, children }: Props) {
  const [open, setOpen] = useState(false);
  const action = useAction(act, () => setOpen(false));
  return (
    <>
      <Button
        onClick={() => {
          action.reset();
          setOpen(true);
        }}
      >
        {label}
      </Button>
      {open && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <Form onSubmit={(field) => action.mutate(field)}>
            {children}
            <Alert error={action.error} />
            <div class="actions">
              <Button onClick={() => setOpen(false)}>{t("返回", "Go back")}</Button>
              <Button kind={kind} busy={action.isPending}>
                {label}
              </Button>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
