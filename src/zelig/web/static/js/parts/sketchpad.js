// Writing on the screen.

import { h } from "../dom.js";
import { button } from "./controls.js";
import { confirmButton, openDialog } from "./dialogs.js";
import { canvasFile } from "./files.js";
import { warning } from "./states.js";

const PEN_WIDTH = 2.5;
const PIXELS_PER_POINT = 2;
const drawings = new WeakSet();

/** The label that goes with every result, if any of the files was drawn here. */
export function toyWarning(...files) {
  return files.some((file) => drawings.has(file)) && warning(
    h("strong", "Toy input. "),
    "A drawing made with a mouse or a finger is not your handwriting, so these results are only for fun.",
  );
}

export async function draw() {
  const strokes = [];
  const canvas = h("canvas", { "aria-label": "Drawing area" });
  const done = confirmButton("Use this drawing");

  function paint() {
    const pen = canvas.getContext("2d");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    Object.assign(pen, { lineWidth: PEN_WIDTH * PIXELS_PER_POINT, lineCap: "round", lineJoin: "round" });
    for (const stroke of strokes) pen.stroke(stroke);
    done.disabled = !strokes.length;
  }
  function pointOf(event) {
    const box = canvas.getBoundingClientRect();
    return [(event.x - box.x) * canvas.width / box.width, (event.y - box.y) * canvas.height / box.height];
  }
  function extend(event) {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    strokes.at(-1).lineTo(...pointOf(event));
    paint();
  }
  function keep(number) {
    strokes.splice(number);
    paint();
  }
  canvas.addEventListener("pointermove", extend);
  canvas.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    strokes.push(new Path2D(`M${pointOf(event)}l0.1,0`));
    paint();
  });

  const advice = h("p.soft", "Write a few lines. This is a toy: a photo of pen on paper tells far more.");
  const actions = [button("Undo", () => keep(-1), { symbol: "undo" }), button("Clear", () => keep(0)), done];
  const closed = openDialog("Draw a sample", [h("div.sketchpad", canvas), advice], { actions, wide: true });
  const { clientWidth, clientHeight } = canvas;
  Object.assign(canvas, { width: PIXELS_PER_POINT * clientWidth, height: PIXELS_PER_POINT * clientHeight });
  paint();
  if (!(await closed)) return [];
  const file = await canvasFile(canvas, "drawing.png");
  drawings.add(file);
  return [file];
}
