import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { may } from "../lib/session";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { RuleDialog, type Rule } from "./RuleDialog";
import { scopeInWords } from "./Scope";

const change = (percent: number) => (percent < 100 ? `−${100 - percent}%` : `+${percent - 100}%`);

const loadInWords = ({ min_load: load }: Rule) => (load ? t(`上座率 ${load}% 起`, `From ${load}% full`) : "");

/** Puts a new step after the last of its name, and any other rule at the end. */
function withRule(rules: Rule[], rule: Rule) {
  const after = rules.findLastIndex(({ name }) => name === rule.name) + 1 || rules.length;
  return [...rules.slice(0, after), rule, ...rules.slice(after)];
}

/** The price rules in the order in which they apply, to read or to edit. */
export function RuleList({ rules, onChange }: { rules: Rule[]; onChange: (rules: Rule[]) => void }) {
  // The list is taken as the dialog opens, so that the rule is still in it if another list is loaded meanwhile.
  const [editing, setEditing] = useState<{ save: (rule: Rule) => void; rule?: Rule }>();
  const edit = (old: Rule) => setEditing({ rule: old, save: (rule) => onChange(rules.map((other) => (other === old ? rule : other))) });
  function step(rule: Rule) {
    const steps = rules.filter(({ name }) => name === rule.name);
    const [n, of] = [steps.indexOf(rule) + 1, steps.length];
    return of > 1 && <span class="badge">{t(`第 ${n} 档，共 ${of} 档`, `Step ${n} of ${of}`)}</span>;
  }
  return (
    <>
      {rules.length ? (
        <ul class="list terms-list" aria-label={t("调价规则", "Price rules")}>
          {rules.map((rule, i) => (
            <li key={i}>
              <b>{change(rule.percent)}</b>
              <div>
                <bdi>{rule.name}</bdi> {step(rule)}
                <small>{scopeInWords(rule, loadInWords(rule))}</small>
              </div>
              {may("dispatch") && (
                <span class="row">
                  <Button onClick={() => edit(rule)}>{t("修改", "Change")}</Button>
                  <Button onClick={() => onChange(rules.filter((other) => other !== rule))}>{t("删除", "Remove")}</Button>
                </span>
              )}
            </li>
          ))}
        </ul>
      ) : (
        <Empty title={t("没有规则，按时刻表票价发售", "No rules: tickets cost the timetable’s fares")} />
      )}
      {may("dispatch") && (
        <div class="row">
          <Button onClick={() => setEditing({ save: (rule) => onChange(withRule(rules, rule)) })}>{t("添加规则", "Add a rule")}</Button>
        </div>
      )}
      {editing && (
        <RuleDialog
          rule={editing.rule}
          onClose={() => setEditing(undefined)}
          onDone={(rule) => {
            editing.save(rule);
            setEditing(undefined);
          }}
        />
      )}
    </>
  );
}
