// A picture that can be zoomed and scrolled.

import { h } from "../dom.js";
import { iconButton } from "./controls.js";

const STEP = 1.5;
const CLOSEST = STEP ** 6;
const KEYS = { "+": STEP, "=": STEP, "-": 1 / STEP };

/** `sheet` is exactly as large as the picture, for whatever is drawn on top. */
export function viewer(source, description) {
  let zoom = 1;
  const image = h("img", { src: source, alt: description, draggable: "false" });
  const sheet = h("div.sheet", image);
  const frame = h("div.viewer", { tabindex: 0, role: "group", "aria-label": description }, sheet);
  const level = h("output", "100%");

  /** Keeps still what is at (x, y) of the window, by default the frame's middle. */
  function zoomBy(factor, point) {
    const outer = frame.getBoundingClientRect();
    const { x, y } = point ?? { x: outer.x + outer.width / 2, y: outer.y + outer.height / 2 };
    const before = sheet.getBoundingClientRect();
    zoom = Math.min(Math.max(zoom * factor, 1), CLOSEST);
    sheet.style.setProperty("--zoom", zoom);
    level.value = `${Math.round(100 * zoom)}%`;
    const after = sheet.getBoundingClientRect();
    const growth = after.width / before.width;
    frame.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
  }
  image.addEventListener("load", () => frame.style.setProperty("--shape", image.naturalWidth / image.naturalHeight));
  frame.addEventListener("keydown", (event) => KEYS[event.key] && !event.ctrlKey && zoomBy(KEYS[event.key]));
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // Also what a pinch on a trackpad sends.
    event.preventDefault();
    zoomBy(STEP ** (-event.deltaY / 100), event);
  }, { passive: false });

  const controls = h("div.zoom",
    iconButton("minus", "Zoom out", () => zoomBy(1 / STEP)), level, iconButton("plus", "Zoom in", () => zoomBy(STEP)));
  return { frame, sheet, controls };
}
