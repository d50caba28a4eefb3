import type { ComponentChildren } from "preact";

/** Reads a form's control by name. */
export type Fields = (name: string) => string;

interface Props {
  class?: string;
  onSubmit: (field: Fields, form: HTMLFormElement) => void;
  children: ComponentChildren;
}

/** A form that is handled in the page. Its method is POST, so that no mishap can put its fields in an address. */
export function Form({ onSubmit, children, class: name = "stack" }: Props) {
  return (
    <form
      class={name}
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((field) => (data.get(field) as string | null) ?? "", event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}
