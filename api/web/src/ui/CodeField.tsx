import { t } from "../lib/language";
import { Field } from "./Field";
import { useFocus } from "./useFocus";

/** Asks for an authenticator's code, as the field `code`. */
export function CodeField() {
  return (
    <div ref={useFocus()}>
      <Field
        label={t("动态码", "Code")}
        hint={t("验证器中显示的 6 位数字。", "The six digits that your authenticator shows.")}
        name="code"
        required
        maxLength={20}
        inputMode="numeric"
        autocomplete="one-time-code"
      />
    </div>
  );
}
