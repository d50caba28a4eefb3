import { useState } from "preact/hooks";
import type { Answer, Schemas } from "../lib/api";
import { minorUnits, money } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { queries } from "../lib/queries";
import { Confirm } from "../ui/Confirm";
import { Facts } from "../ui/Facts";
import { Field } from "../ui/Field";

type Shift = Schemas["Shift"];

export const shiftName = ({ window, number }: Shift) => `${window} #${number}`;

/** Says by how much the counted cash was short or over. */
export function differenceInWords(difference: number, currency: string) {
  const sum = money(Math.abs(difference), currency);
  if (difference === 0) return t("账实相符", "None");
  return difference < 0 ? t(`短款 ${sum}`, `${sum} short`) : t(`长款 ${sum}`, `${sum} over`);
}

/** Reads a typed sum. It can be below zero, as a till can pay out more than it takes. A scanned ID number is too long to be one. */
function readCount(typed: string, currency: string) {
  const unit = minorUnits(currency);
  const sum = new RegExp(`^-?\\d{1,9}(\\.\\d{0,${Math.log10(unit)}})?$`);
  return sum.test(typed.trim()) ? Math.round(Number(typed) * unit) : undefined;
}

function Count({ shift: { cash, currency } }: { shift: Shift }) {
  const [typed, setTyped] = useState("");
  const counted = readCount(typed, currency);
  return (
    <>
      <Field
        label={t("实点现金", "Counted cash")}
        hint={t("钱箱中的现金，不含备用金。", "What is in the drawer, less the float.")}
        name="counted"
        required
        inputMode={cash < 0 ? "text" : "decimal"} // a phone's decimal keys have no minus
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Facts
        of={[
          [t("应有现金", "Cash to hand in"), money(cash, currency)],
          [t("差额", "Difference"), <output>{counted === undefined ? "–" : differenceInWords(counted - cash, currency)}</output>],
        ]}
      />
    </>
  );
}

interface Props {
  shift: Shift;
  send: (header: { "Idempotency-Key": string }, body: Schemas["CloseRequest"]) => Promise<Answer<Shift>>;
  onClosed?: (shift: Shift) => void;
}

/** Closes a shift on the sum that is on screen, with the cash that was counted. */
export function CloseShift({ shift, send, onClosed }: Props) {
  async function close(typed: string) {
    const counted_cash = readCount(typed, shift.currency);
    if (counted_cash === undefined)
      throw new Error(t("这不是现金金额，尚未交班。请重新输入。", "That is not a sum of cash, so the shift is still open. Type it again."));
    const closed = await once(`shift.${shift.till}.${shift.number}`, (header) => send(header, { expected_cash: shift.cash, counted_cash }));
    onClosed?.(closed);
  }
  return (
    <Confirm
      label={t("结束本班", "Close the shift")}
      onOpen={() => void queries.invalidateQueries({ queryKey: ["shift"] })}
      act={(field) => close(field("counted"))}
    >
      <p>
        <b>{shiftName(shift)}</b> · {t("交班后，下一班从零开始。", "The next shift starts from zero.")}
      </p>
      <Count shift={shift} />
    </Confirm>
  );
}
