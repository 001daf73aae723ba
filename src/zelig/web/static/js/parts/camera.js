// Taking a photo: with a phone's own camera app, or else with a webcam.

import { h } from "../dom.js";
import { confirmButton, openDialog } from "./dialogs.js";
import { canvasFile, chooseFiles } from "./files.js";

const SHARPEST = { video: { facingMode: "environment", width: { ideal: 4096 } } };

export async function photograph() {
  // Browsers lend a webcam only to localhost and HTTPS.
  if (matchMedia("(pointer: coarse)").matches || !navigator.mediaDevices) {
    return chooseFiles({ accept: "image/*", capture: "environment" });
  }
  const stream = await navigator.mediaDevices.getUserMedia(SHARPEST).catch(() => {
    throw new Error("no camera could be opened; allow this site to use one, or choose a file");
  });
  try {
    return await shoot(stream);
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

async function shoot(stream) {
  const video = Object.assign(h("video.camera", { playsinline: true }), { srcObject: stream, muted: true });
  const canvas = h("canvas");
  const shutter = confirmButton("Take the photo");
  shutter.addEventListener("click", () => {
    Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d").drawImage(video, 0, 0);
  });
  await video.play();
  const advice = h("p.soft", "Fill the picture with the writing, in even light.");
  const taken = await openDialog("Take a photo", [video, advice], { actions: [shutter], wide: true });
  return taken ? [await canvasFile(canvas, "photo.png")] : [];
}
