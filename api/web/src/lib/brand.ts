import { effect } from "@preact/signals";
import { palette } from "./palette";
import { railway, railwayIfLoaded } from "./railway";

export const railwayName = () => railway().brand.name ?? "railpool";

/** Keeps the page in the railway's colour, and its tab under the railway's logo. */
export function wearBrand() {
  effect(() => {
    const { colour, logo } = railwayIfLoaded.value?.brand ?? {};
    const { style } = document.documentElement;
    for (const name of [...style]) style.removeProperty(name);
    for (const [name, value] of Object.entries(colour ? palette(colour) : {})) style.setProperty(name, value);
    const icon = document.querySelector("link[rel=icon]");
    if (logo && icon?.getAttribute("href") !== logo) icon?.setAttribute("href", logo);
  });
}
