import { useEffect, useState } from "preact/hooks";
import { t } from "../lib/language";

const idleSeconds = 45;
const warnSeconds = 15;
const activity = ["pointerdown", "keydown", "input"];

/** Counts from the last touch or key, warns, and then calls onIdle. A kiosk that nobody has touched is left as it is. */
export function IdleWarning({ onIdle }: { onIdle: () => void }) {
  const [left, setLeft] = useState(Infinity);
  useEffect(() => {
    let deadline = Infinity;
    const tick = () => setLeft(Math.ceil((deadline - Date.now()) / 1000));
    const touch = () => (deadline = Date.now() + idleSeconds * 1000);
    const timer = setInterval(tick, 500);
    for (const event of activity) addEventListener(event, touch);
    return () => {
      clearInterval(timer);
      for (const event of activity) removeEventListener(event, touch);
    };
  }, []);
  useEffect(() => {
    if (left <= 0) onIdle();
  }, [left, onIdle]);
  if (left > warnSeconds) return null;
  return (
    <p class="note warn">
      <span role="alert">{t("屏幕即将清除，触摸任意位置可继续。", "This screen is about to clear. Touch it to go on.")}</span>
      <b role="timer">{left}</b>
    </p>
  );
}
