import { language } from "./language";

const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** The regions that browsers name, but that issue no documents. */
const notCountries = /^(AC|AQ|CP|CQ|DG|EA|EU|EZ|IC|QO|TA|UN|XA|XB|ZZ)$/;

const lists = new Map<string, [code: string, name: string][]>();

/** Every country's ISO 3166-1 code and name, in the order of the page's language. */
export function countryOptions() {
  const known = lists.get(language.value);
  if (known) return known;
  const names = new Intl.DisplayNames(language.value, { type: "region", fallback: "none" });
  const order = new Intl.Collator(language.value);
  const list = letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => !notCountries.test(code) && new Intl.Locale(`und-${code}`).region === code) // a former code gives its successor
    .map((code): [string, string] => [code, names.of(code) ?? ""])
    .filter(([, name]) => name)
    .sort(([, a], [, b]) => order.compare(a, b));
  lists.set(language.value, list);
  return list;
}

export const countryName = (code: string) => countryOptions().find(([known]) => known === code)?.[1] ?? code;
