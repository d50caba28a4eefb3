import { computed, effect, signal } from "@preact/signals";
import { api, ask } from "./api";
import { language } from "./language";
import { railwayIfLoaded } from "./railway";

const spellings = signal(new Map<string, string>());

// Only an English page needs them, and again for each new timetable. Without them it is still usable, so a failure is let pass.
const wanted = computed(() => language.value === "en" && railwayIfLoaded.value?.dictionary);
effect(() => {
  if (!wanted.value) return;
  ask(api.GET("/v1/stations/spellings")).then(
    (answer) => (spellings.value = new Map(Object.entries(answer.spellings))),
    () => undefined,
  );
});

/** How a station's name reads in Latin letters, on an English page. */
export const spelling = (name: string) => (language.value === "en" ? spellings.value.get(name) : undefined);

/** A station's name, followed on an English page by its spelling. */
export const station = (name: string) => (spelling(name) ? `${name} ${spelling(name)}` : name);

/** The stations of a ride, with arrows between. */
export const between = (...names: string[]) => names.map(station).join(" → ");
