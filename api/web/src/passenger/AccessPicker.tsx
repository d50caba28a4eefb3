import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { accessName } from "../lib/words";
import type { ClassOffer } from "../trade/offers";
import { Select } from "../ui/Select";
import type { Saved } from "./saved";

type Access = Schemas["Wish"]["access"];

/** The accessible place that each passenger asks for on a ride, by their ID among the saved passengers. */
export type Needs = Record<string, Access>;

interface Props {
  offer: ClassOffer;
  party: Saved[];
  needs: Needs;
  onChange: (needs: Needs) => void;
}

/** Asks who needs a wheelchair place or a companion's, on a ride that has one free. */
export function AccessPicker({ offer: { wheelchair = 0, companion = 0 }, party, needs, onChange }: Props) {
  if (!party.length || (!wheelchair && !party.some(({ id }) => needs[id]))) return null;
  return (
    <details>
      <summary>
        {t(
          `无障碍席位：轮椅席位余 ${wheelchair}，陪同席位余 ${companion}`,
          `Accessible places: ${wheelchair} for a wheelchair, ${companion} for a companion`,
        )}
      </summary>
      <div class="fields">
        {party.map(({ id, name }) => (
          <Select
            key={id}
            label={t(`${name}的席位`, `Place for ${name}`)}
            options={[["", t("普通席位", "Ordinary place")], ...accessName.options()]}
            initial={needs[id]}
            onChange={(value) => onChange({ ...needs, [id]: (value || undefined) as Access })}
          />
        ))}
      </div>
    </details>
  );
}
