/** The weights of a Chinese resident ID's digits, by GB 11643. */
const weights = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];

/** Writes an old resident ID of 15 digits as its 18. */
function lengthen(old: string) {
  const digits = `${old.slice(0, 6)}19${old.slice(6)}`;
  const sum = weights.reduce((sum, weight, i) => sum + weight * Number(digits[i]), 0);
  return digits + "10X98765432"[sum % 11]!;
}

const folded = (text: string) => text.normalize("NFKC").trim().toUpperCase();

/** Spells a ticket's code or an ID number as the server does before it hashes one for the list. */
export function spelling(shown: { code: string } | { id_type: string; id_number: string }) {
  if ("code" in shown) return folded(shown.code);
  const number = folded(shown.id_number).replace(/[ .-]/g, "");
  return shown.id_type === "resident" && /^\d{15}$/.test(number) ? lengthen(number) : number;
}
