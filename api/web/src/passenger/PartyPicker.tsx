import { masked } from "../lib/format";
import { t } from "../lib/language";
import { fareName } from "../lib/words";
import { Loaded } from "../ui/Loaded";
import { AddPassenger } from "./AddPassenger";
import { useSaved, type Saved } from "./saved";

/** Chooses who travels, from the saved passengers. */
export function PartyPicker({ party, most, onChange }: { party: Saved[]; most: number; onChange: (party: Saved[]) => void }) {
  return (
    <section class="card stack">
      <div class="spread">
        <h2>{t("乘车人", "Who is travelling?")}</h2>
        <AddPassenger onAdded={(added) => party.length < most && onChange([...party, added])} />
      </div>
      <Loaded query={useSaved()}>
        {(saved) =>
          saved.length ? (
            <div class="choices">
              {saved.map((passenger) => {
                const others = party.filter(({ id }) => id !== passenger.id);
                const going = others.length < party.length;
                return (
                  <label key={passenger.id} class="check">
                    <input
                      type="checkbox"
                      checked={going}
                      disabled={!going && party.length >= most}
                      onChange={() => onChange(going ? others : [...party, passenger])}
                    />
                    <span>
                      <bdi>{passenger.name}</bdi>
                      <small>
                        {masked(passenger.id_number)} {passenger.fare && fareName(passenger.fare)}
                      </small>
                    </span>
                  </label>
                );
              })}
            </div>
          ) : (
            <p class="muted">
              {t(
                "车票实行实名制。添加一次，以后可直接选择。",
                "Each ticket bears its passenger’s name and ID. Add them once, and pick them next time.",
              )}
            </p>
          )
        }
      </Loaded>
    </section>
  );
}
