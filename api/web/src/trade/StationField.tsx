import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { useId, useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { queries } from "../lib/queries";

/** An ID number, scanned into the wrong field, must not reach a URL. No station is completed from a long number, or named by one. */
const [longNumber, noIdNumber] = [/\d{6}/, "(?!.*\\d{15}).*"];

const matching = (q: string) => ({
  queryKey: ["stations", q],
  queryFn: async () => (longNumber.test(q) ? [] : (await ask(api.GET("/v1/stations", { params: { query: { q, limit: 8 } } }))).stations),
  staleTime: 60_000,
});

/** Returns the station or city that was typed, or else the best match, so that "wh" will do without waiting for the list. */
export async function resolveStation(typed: string) {
  const text = typed.trim();
  const found = await queries.fetchQuery(matching(text));
  return found.some((station) => station.name === text || station.city === text) ? text : (found[0]?.name ?? text);
}

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** A station, completed by name, pinyin, initials or code. Enter takes the marked match and moves on to the next input. */
export function StationField({ label, value, onChange }: Props) {
  const id = useId();
  const [open, setOpen] = useState(false);
  const [marked, setMarked] = useState(0);
  const query = useQuery({ ...matching(value.trim()), enabled: open, placeholderData: keepPreviousData });
  const stations = open ? (query.data ?? []) : [];

  function choose(name: string) {
    onChange(name);
    setOpen(false);
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      setMarked(stations.length ? (marked + step + stations.length) % stations.length : 0);
      setOpen(true);
    } else if (event.key === "Escape" && open) {
      setOpen(false);
    } else if (event.key === "Enter") {
      const match = query.isPlaceholderData ? undefined : stations[marked];
      choose(match?.name ?? event.currentTarget.value);
      const inputs = [...(event.currentTarget.form?.querySelectorAll("input") ?? [])];
      inputs[inputs.indexOf(event.currentTarget) + 1]?.focus();
    } else return;
    event.preventDefault();
  }

  return (
    <div class="field station">
      <label for={id}>{label}</label>
      <input
        id={id}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={stations.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={stations[marked] && `${id}-${marked}`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        pattern={noIdNumber}
        required
        placeholder={t("站名或拼音", "Name or pinyin")}
        value={value}
        onInput={(event) => {
          onChange(event.currentTarget.value);
          setMarked(0);
          setOpen(true);
        }}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      <ul id={`${id}-list`} role="listbox" aria-label={label} hidden={!stations.length}>
        {stations.map((station, i) => (
          <li
            key={station.name}
            id={`${id}-${i}`}
            role="option"
            aria-selected={i === marked}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => choose(station.name)}
          >
            {station.name} <small>{station.pinyin ?? station.code}</small>
          </li>
        ))}
      </ul>
    </div>
  );
}
