import { moment, placeName, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { conflictName } from "../lib/words";
import { Button } from "../ui/Button";
import { conflicts, sameScan } from "./outbox";

/** What was wrong with scans that were made offline. Each stays, through reloads, until it is dismissed. */
export function Conflicts() {
  return (
    <>
      {conflicts.value.map((scan) => (
        <div key={scan.ticket + scan.at} class="note bad" role="alert">
          <div>
            <strong>
              {conflictName(scan.conflict ?? "")}: {scan.train} · {placeName(scan)}
            </strong>
            <p>
              {t(`您于 ${timeOf(scan.at)} 验过此票。`, `You passed it at ${timeOf(scan.at)}. `)}
              {scan.conflict === "not_valid"
                ? t(
                    "此票已退票、改签或失去席位，请为旅客补票。",
                    "It has been refunded or changed, or has lost its place. Sell the passenger a ride.",
                  )
                : t("请核对该席位旅客的证件。", "Ask whoever is in that place for their ID.")}
            </p>
            {scan.other_at && (
              <p>
                {t("另一次使用：", "Its other use: ")}
                {moment(scan.other_at)} · <bdi>{scan.other_in}</bdi>
              </p>
            )}
            <small>{scan.ticket}</small>
          </div>
          <Button onClick={() => conflicts.update((all) => all.filter((other) => !sameScan(scan, other)))}>{t("知道了", "OK")}</Button>
        </div>
      ))}
    </>
  );
}
