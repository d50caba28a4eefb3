import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { refusedAs } from "../lib/api";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { Alert } from "./Alert";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Form, type Fields } from "./Form";

interface Props {
  label: string;
  kind?: "primary" | "danger";
  /** The revision of what it changes. act gets the one that was on screen when the dialog opened, or last refused. */
  revision?: number;
  act: (field: Fields, revision: string) => Promise<unknown>;
  wide?: boolean;
  /** Whether it is too soon to act, as while what would happen is being worked out. */
  waiting?: boolean;
  /** Called as the dialog opens, to load afresh what it shows. */
  onOpen?: () => void;
  /** What will happen, and any fields that act reads. */
  children: ComponentChildren;
}

/** A button that explains itself, or asks for details, in a dialog before it acts. */
export function Confirm({ label, kind = "primary", revision, wide, waiting, act, onOpen, children }: Props) {
  const [open, setOpen] = useState(false);
  const [seen, setSeen] = useState(revision);
  const action = useAction(
    (field: Fields) => act(field, String(seen)),
    () => setOpen(false),
  );
  if (seen !== revision && refusedAs(action.error, "version_changed")) setSeen(revision);
  return (
    <>
      <Button
        onClick={() => {
          action.reset();
          onOpen?.();
          setSeen(revision);
          setOpen(true);
        }}
      >
        {label}
      </Button>
      {open && (
        <Dialog wide={wide} title={label} onClose={() => setOpen(false)}>
          <Form onSubmit={(field) => action.mutate(field)}>
            {children}
            <Alert error={action.error} />
            <div class="actions">
              <Button onClick={() => setOpen(false)}>{t("返回", "Go back")}</Button>
              <Button kind={kind} disabled={waiting} busy={action.isPending}>
                {label}
              </Button>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
