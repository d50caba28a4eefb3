import { t } from "../lib/language";
import { toggled } from "../lib/lists";
import { fareName } from "../lib/words";
import { Loaded } from "../ui/Loaded";
import { AddPassenger } from "./AddPassenger";
import { travelling, useParty, useSaved, type Saved } from "./saved";

/** Chooses who travels, from the saved passengers. */
export function PartyPicker({ most }: { most: number }) {
  const party = useParty().map(({ id }) => id);
  const toggle = ({ id }: Saved) => (travelling.value = toggled(party, id));
  return (
    <section class="card stack">
      <div class="spread">
        <h2>{t("乘车人", "Who is travelling?")}</h2>
        <AddPassenger onAdded={(added) => party.length < most && toggle(added)} />
      </div>
      <Loaded query={useSaved()}>
        {(saved) =>
          saved.length ? (
            <div class="choices">
              {saved.map((passenger) => {
                const going = party.includes(passenger.id);
                return (
                  <label key={passenger.id} class="check">
                    <input type="checkbox" checked={going} disabled={!going && party.length >= most} onChange={() => toggle(passenger)} />
                    <span>
                      <bdi>{passenger.name}</bdi>
                      <small>
                        {passenger.masked_number} {passenger.fare && fareName(passenger.fare)}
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
