import { signal } from "@preact/signals";
import { language } from "./language";

const spellings = signal(new Map<string, string>());

/** How a station's name reads in Latin letters, on an English page. */
export const spelling = (name: string) => (language.value === "en" ? spellings.value.get(name) : undefined);

/** A station's name, followed on an English page by its spelling. */
export const station = (name: string) => (spelling(name) ? `${name} ${spelling(name)}` : name);

/** The stations of a ride, with arrows between. */
export const between = (...names: string[]) => names.map(station).join(" → ");
