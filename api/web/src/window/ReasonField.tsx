import { t } from "../lib/language";
import { Field } from "../ui/Field";

/** Asks why something is done, as the field `reason`. */
export const ReasonField = ({ optional }: { optional?: boolean }) => (
  <Field
    label={optional ? t("原因（选填）", "Reason (optional)") : t("原因", "Reason")}
    hint={t("将与您的名字一起记入日志，请勿填写个人信息。", "It goes in the journal under your name. Leave personal data out.")}
    name="reason"
    required={!optional}
  />
);
