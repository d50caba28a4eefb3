import { QueryClientProvider } from "@tanstack/preact-query";
import { render, type ComponentType } from "preact";
import { Alert } from "../ui/Alert";
import { wearBrand } from "./brand";
import { queries } from "./queries";
import { loadRailway, railway, railwayIfLoaded } from "./railway";
import { redirect } from "./route";
import { setToken } from "./session";

const root = document.getElementById("app")!;

wearBrand();

/** Takes a #key=… out of the address bar. Only the demo signs in with it: elsewhere a link must not choose whose account is used. */
function takeKey(demo: boolean) {
  if (!location.hash.startsWith("#key=")) return;
  if (demo) setToken(location.hash.slice("#key=".length));
  redirect(location.pathname);
}

/** Draws a page, once the railway's settings have come. A page that has kept them does not wait for the network. */
export function start(Page: ComponentType) {
  const refresh = () => void loadRailway().catch(() => undefined);
  const known = location.hash.startsWith("#key=") ? undefined : railwayIfLoaded.value;
  if (known) refresh();
  (known ? Promise.resolve(known) : loadRailway()).then(
    ({ demo }) => {
      takeKey(demo);
      addEventListener("hashchange", () => takeKey(railway().demo));
      // The sale window moves at midnight, and a kiosk stays open for weeks.
      setInterval(refresh, 15_000);
      addEventListener("focus", refresh);
      render(
        <QueryClientProvider client={queries}>
          <Page />
        </QueryClientProvider>,
        root,
      );
    },
    (error: Error) =>
      render(
        <main class="narrow">
          <h1>railpool</h1>
          <Alert error={error} retry={() => start(Page)} />
        </main>,
        root,
      ),
  );
}
