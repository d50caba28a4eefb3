import { useEffect, useState } from "preact/hooks";
import { now } from "../lib/railway";

/** The minutes and seconds left, by the railway's clock. */
export function Countdown({ until }: { until: string }) {
  const [time, setTime] = useState(now);
  useEffect(() => {
    const timer = setInterval(() => setTime(now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.floor((Date.parse(until) - time) / 1000));
  return (
    <b class="countdown" role="timer">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </b>
  );
}
