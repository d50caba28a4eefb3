import { signal } from "@preact/signals";

declare const trustedTypes: { createPolicy(name: string, rules: { createScriptURL(): string }): { createScriptURL(url: string): string } };

const address = "/assets/gate-worker.js";

/** Whether the page would load again without a network. It is unknown until the browser has answered. */
export const installed = signal<boolean>();

// Trusted Types take a script's address only from a policy. This one can name no other script.
const policy = "trustedTypes" in window ? trustedTypes.createPolicy("gate-worker", { createScriptURL: () => address }) : undefined;

/** Has the browser keep the page's files. It refuses over plain HTTP, and may in a private window. */
export async function install() {
  try {
    if (!(await navigator.serviceWorker.getRegistration("/gate"))?.active)
      await navigator.serviceWorker.register(policy?.createScriptURL(address) ?? address, { scope: "/gate" });
    await navigator.serviceWorker.ready;
    installed.value = true;
  } catch {
    installed.value = false;
  }
}
