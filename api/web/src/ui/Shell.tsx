import type { ComponentChildren } from "preact";
import { railwayName } from "../lib/brand";
import { language, switchLanguage, t } from "../lib/language";
import { railway } from "../lib/railway";
import { link, route } from "../lib/route";
import { Imprint, Logo } from "./Brand";
import { Unread } from "./Unread";

export interface Tab {
  screen: string;
  label: string;
  shortcut?: string;
}

/** The frame of every page. */
export function Shell({
  name,
  tabs = [],
  above,
  tools,
  children,
}: {
  name?: string;
  tabs?: Tab[];
  /** A line above the rest of the masthead. */
  above?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <>
      <header class="masthead">
        {above}
        <span class="brand">
          {railway().brand.logo ? <Logo /> : <img src="/assets/icon.svg" alt="" width="28" height="28" />}
          <bdi>{railwayName()}</bdi> {name && <span>{name}</span>}
          {railway().demo && <span class="badge">{t("演示", "Demo")}</span>}
        </span>
        {tabs.length > 0 && (
          <nav>
            {tabs.map(({ screen, label, shortcut }) => (
              <a
                key={screen}
                href={link(screen)}
                aria-current={route.value.screen === screen ? "page" : undefined}
                aria-keyshortcuts={shortcut}
              >
                {label} {shortcut && <kbd aria-hidden="true">{shortcut}</kbd>}
              </a>
            ))}
          </nav>
        )}
        <span class="tools">
          {tools}
          <button type="button" class="quiet" lang={language.value === "zh" ? "en" : "zh"} onClick={switchLanguage}>
            {t("English", "中文")}
          </button>
        </span>
      </header>
      <main>
        <Unread />
        {children}
      </main>
      <footer>
        <Imprint plain={document.body.className === "kiosk"} />
      </footer>
    </>
  );
}
