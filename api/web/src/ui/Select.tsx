import { useId, useState } from "preact/hooks";

interface Props {
  label: string;
  options: [value: string, text: string, disabled?: boolean][];
  name?: string;
  initial?: string;
  onChange?: (value: string) => void;
}

/** A labelled choice of one. */
export function Select({ label, options, name, initial, onChange }: Props) {
  const id = useId();
  const [value, setValue] = useState(initial ?? options[0]?.[0]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        name={name}
        value={value}
        onChange={({ currentTarget }) => {
          setValue(currentTarget.value);
          onChange?.(currentTarget.value);
        }}
      >
        {options.map(([value, text, disabled]) => (
          <option key={value} value={value} disabled={disabled}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
