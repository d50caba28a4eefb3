import { t } from "../lib/language";
import { asAssistance, assistanceOptions, type Assistance } from "../trade/Assistance";
import { Select } from "../ui/Select";
import type { Saved } from "./saved";

/** The help that each passenger wants, by their ID among the saved passengers. */
export type Help = Record<string, Assistance>;

export function AssistancePicker({ party, help, onChange }: { party: Saved[]; help: Help; onChange: (help: Help) => void }) {
  if (!party.length) return null;
  return (
    <details class="card">
      <summary>{t("需要乘车协助吗？", "Does anyone need assistance?")}</summary>
      <div class="fields">
        {party.map(({ id, name }) => (
          <Select
            key={id}
            label={t(`${name}所需协助`, `Help for ${name}`)}
            options={assistanceOptions()}
            initial={help[id]}
            onChange={(value) => onChange({ ...help, [id]: asAssistance(value) })}
          />
        ))}
      </div>
    </details>
  );
}
