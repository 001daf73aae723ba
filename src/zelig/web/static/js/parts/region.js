// Choosing a part of a page: by dragging, or with the arrow keys.

import { fill, h } from "../dom.js";
import { button } from "./controls.js";

const SMALLEST_DRAG = 12;
const STEP = 0.02;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MIDDLE = { x: 0.1, y: 0.25, width: 0.8, height: 0.5 };
const KEYS_HELP = "Arrow keys move the part, and with Shift resize it.";

const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);

/** `onChange` gets "x,y,w,h" in the pixels of a `page` of that size, or "" for all of it. */
export function regionPicker(sheet, page, onChange) {
  let chosen = null; // In shares of the page's sides.
  let dragStart = null;
  const box = h("div.region", { tabindex: 0, role: "application", "aria-label": KEYS_HELP, hidden: true });
  const hint = h("p.soft.hint");
  const toggle = button("", () => {
    choose(chosen ? null : MIDDLE);
    box.focus({ preventScroll: true });
  }, { symbol: "crop" });
  const toggleLabel = toggle.appendChild(h("span"));

  function show(part) {
    box.hidden = !part;
    for (const [name, share] of Object.entries(part ?? {})) box.style.setProperty(`--${name}`, share);
  }
  function inPixels({ x, y, width, height }) {
    return [x * page.width, y * page.height, width * page.width, height * page.height].map(Math.ceil);
  }
  function describe() {
    show(chosen);
    sheet.classList.toggle("selecting", Boolean(chosen));
    fill(toggleLabel, chosen ? "Use whole page" : "Use a part");
    fill(hint, chosen
      ? [`Using ${inPixels(chosen).slice(2).join(" × ")} pixels. Drag to choose again. `, h("span.for-mouse", KEYS_HELP)]
      : h("span.for-mouse", "Drag on the page to use only a part of it."));
  }
  function choose(part) {
    chosen = part;
    describe();
    onChange(chosen ? inPixels(chosen).join(",") : "");
  }
  function draggedTo(event) {
    const bounds = sheet.getBoundingClientRect();
    const span = (axis, side) =>
      [dragStart, event].map((end) => clamp((end[axis] - bounds[axis]) / bounds[side])).sort((a, b) => a - b);
    const [[left, right], [top, bottom]] = [span("x", "width"), span("y", "height")];
    const large = Math.min((right - left) * bounds.width, (bottom - top) * bounds.height) >= SMALLEST_DRAG;
    return large ? { x: left, y: top, width: right - left, height: bottom - top } : chosen;
  }

  sheet.addEventListener("pointerdown", (event) => {
    // A finger scrolls, until the user has asked for a part.
    if (event.button || (event.pointerType === "touch" && !chosen)) return;
    dragStart = event;
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", (event) => dragStart && show(draggedTo(event)));
  sheet.addEventListener("pointerup", (event) => dragStart && draggedTo(event) !== chosen && choose(draggedTo(event)));
  sheet.addEventListener("lostpointercapture", (event) => {
    if (event.target !== sheet) return;
    dragStart = null;
    show(chosen);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      choose(null);
      toggle.focus();
    }
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key].map((sign) => sign * STEP);
    const { x, y, width, height } = chosen;
    choose(event.shiftKey
      ? { x, y, width: clamp(width + right, STEP, 1 - x), height: clamp(height + down, STEP, 1 - y) }
      : { x: clamp(x + right, 0, 1 - width), y: clamp(y + down, 0, 1 - height), width, height });
  });

  sheet.append(box);
  describe();
  return { toggle, hint };
}
