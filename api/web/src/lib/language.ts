import { effect, signal } from "@preact/signals";

const chosen = localStorage.getItem("language") ?? navigator.language;

/** The page's language. A component that calls t draws again when it changes. */
export const language = signal<"zh" | "en">(chosen.startsWith("zh") ? "zh" : "en");

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
});

export function switchLanguage() {
  language.value = language.value === "zh" ? "en" : "zh";
  localStorage.setItem("language", language.value);
}

/** Picks a text. Both languages stand side by side where they are used, so neither can be missing. */
export const t = (zh: string, en: string) => (language.value === "zh" ? zh : en);

/** Counts things: 3 张 or 3 tickets. */
export const count = (n: number, zh: string, one: string, many = one + "s") => t(`${n} ${zh}`, `${n} ${n === 1 ? one : many}`);
