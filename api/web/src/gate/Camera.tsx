import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../lib/language";
import { Button } from "../ui/Button";

/** Reads codes with the device's camera, once it is switched on. The decoder is fetched only then. */
export function Camera({ onCode }: { onCode: (code: string) => void }) {
  const [state, setState] = useState<"off" | "on" | "failed">("off");
  const video = useRef<HTMLVideoElement>(null);
  const latest = useRef(onCode);
  latest.current = onCode;

  useEffect(() => {
    if (state !== "on") return;
    const [stop, element] = [new AbortController(), video.current!];
    // A dialog is about the last ticket, which a code that drifts into view must not replace.
    const report = (code: string) => document.querySelector("dialog") || latest.current(code);
    import("./watch").then((camera) => camera.watch(element, report, stop.signal)).catch(() => stop.signal.aborted || setState("failed"));
    return () => stop.abort();
  }, [state]);

  return (
    <>
      {state === "on" && (
        <video ref={video} class="viewfinder" autoplay muted playsInline aria-label={t("摄像头画面", "What the camera sees")} />
      )}
      {state === "failed" && (
        <p class="note bad" role="alert">
          {isSecureContext
            ? t("无法使用摄像头。请在浏览器中允许本页使用，然后重试。", "The camera cannot be used. Allow it for this page, and try again.")
            : t("摄像头只能在 HTTPS 页面中使用。", "A camera works only on a page that is served over HTTPS.")}
        </p>
      )}
      <Button onClick={() => setState(state === "on" ? "off" : "on")}>
        {state === "on" ? t("关闭摄像头", "Turn the camera off") : t("用摄像头扫码", "Use the camera")}
      </Button>
    </>
  );
}
