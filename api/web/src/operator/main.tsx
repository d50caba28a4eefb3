import { t } from "../lib/language";
import { link, route } from "../lib/route";
import { may } from "../lib/session";
import { start } from "../lib/start";
import { StaffShell } from "../ui/StaffShell";
import { tabs, type OperatorTab } from "./screens";

function Screen({ tab: { screen, label, sections } }: { tab: OperatorTab }) {
  const current = sections.find(({ id }) => id === route.value.id) ?? sections[0];
  return (
    <>
      {sections.length > 1 && (
        <div class="sections" role="group" aria-label={label}>
          {sections.map((section) => (
            <a
              key={section.id}
              href={link(section.id ? `${screen}/${section.id}` : screen)}
              aria-current={section === current ? "page" : undefined}
            >
              {section.label}
            </a>
          ))}
        </div>
      )}
      <current.View />
    </>
  );
}

function OperatorPage() {
  const allowed = tabs().filter(({ needs }) => may(needs));
  const tab = allowed.find(({ screen }) => screen === route.value.screen) ?? allowed[0];
  return (
    <StaffShell needs={tabs().map(({ needs }) => needs)} name={t("运营", "Operator")} tabs={allowed}>
      {tab && <Screen tab={tab} />}
    </StaffShell>
  );
}

start(OperatorPage);
