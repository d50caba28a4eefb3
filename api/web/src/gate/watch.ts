import decodeQR from "qr/decode.js";

/** In milliseconds: how often a frame is read, and how long a code must be out of view before it counts as a new scan. */
const [every, awayFor] = [120, 3000];

/** Shows the camera in a video element, and reports each QR code that comes into view, until it is told to stop. */
export async function watch(video: HTMLVideoElement, onCode: (code: string) => void, stop: AbortSignal) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: 1280, height: 720 } });
  try {
    video.srcObject = stream;
    const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true })!;
    let last = { code: "", at: 0 };
    while (!stop.aborted) {
      if (!stream.active) throw new Error("the camera has stopped");
      const code = read(video, canvas);
      if (code) {
        if (code !== last.code || performance.now() - last.at > awayFor) onCode(code);
        last = { code, at: performance.now() };
      }
      await new Promise((resume) => setTimeout(resume, every));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

function read(video: HTMLVideoElement, canvas: CanvasRenderingContext2D) {
  const { videoWidth: width, videoHeight: height } = video;
  if (!width) return undefined;
  Object.assign(canvas.canvas, { width, height });
  canvas.drawImage(video, 0, 0);
  try {
    return decodeQR(canvas.getImageData(0, 0, width, height));
  } catch {
    return undefined; // most frames hold no code
  }
}
