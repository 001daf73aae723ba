// Compare: a questioned sample beside known ones.

import { download, form, get, post } from "../api.js";
import { fill, h, reveal } from "../dom.js";
import { button, heading } from "../parts/controls.js";
import { acceptDrops, dropzone } from "../parts/dropzone.js";
import { exampleButtons, examplePage } from "../parts/examples.js";
import { chooseFiles } from "../parts/files.js";
import { openSample } from "../parts/sample.js";
import { toyWarning } from "../parts/sketchpad.js";
import { outcomeSlot } from "../parts/states.js";
import { verdictCard } from "./compare-verdict.js";

export function compareView() {
  const result = outcomeSlot();
  const questioned = side("Questioned", "The writing whose author is in doubt", false, changed);
  const known = side("Known", "One or more pages, all by one person", true, changed);
  const start = button("Compare", compare, { kind: "primary.large", symbol: "scales", disabled: true });

  /** A ratio must never stand beside samples that it is not about. */
  function changed() {
    result.show();
    start.disabled = !questioned.samples().length || !known.samples().length;
  }
  async function compare() {
    const body = form({ ...fieldsOf("questioned", questioned), ...fieldsOf("known", known) });
    const files = [...questioned.samples(), ...known.samples()].map((sample) => sample.file);
    await result.run("Weighing the evidence…", async (signal) => {
      const [comparison, scale] = await Promise.all([post("/compare", body, signal), get("/compare/scale")]);
      const report = button("Download the report", () => download("/compare/report", body), { symbol: "download" });
      return [toyWarning(...files), verdictCard(comparison, scale.steps, report)];
    });
    reveal(result.element);
  }
  async function tryExample(knownWriter) {
    const files = await Promise.all([examplePage("Ada", 3), examplePage(knownWriter, 1)]);
    questioned.replace([files[0]]);
    known.replace([files[1]]);
    await compare();
  }
  function receive(files) {
    if (!questioned.samples().length) questioned.add(files.splice(0, 1));
    if (files.length) known.add(files);
  }

  const element = h("div.view",
    heading("Compare two samples", "How strongly does the writing speak for one writer, or for two?"),
    h("div.sides", questioned.element, known.element),
    h("div.bar", start, exampleButtons({ "Same writer": () => tryExample("Ada"), "Different writers": () => tryExample("Ben") })),
    result.element,
  );
  return { element, receive };
}

function fieldsOf(name, { samples }) {
  const each = (field) => samples().map((sample) => sample[field]);
  return { [name]: each("file"), [`${name}_page`]: each("page"), [`${name}_region`]: each("region") };
}

function side(title, advice, several, onChange) {
  let samples = [];
  const zone = dropzone("Drop or paste", advice, [several ? "files" : "file", "photo"], add);
  const more = button("Add pages", async () => add(await chooseFiles({ multiple: true })), { symbol: "plus" });
  const body = h("div.stack.side-body", zone);
  const element = acceptDrops(h("section.card.stack", { "aria-label": title }, h("h2.label", title), body), add);

  function keep(kept) {
    samples = kept;
    fill(body, samples.length ? [samples.map((sample) => sample.element), several && more] : zone);
    onChange();
  }
  function open(file) {
    const onRemove = () => {
      keep(samples.filter((other) => other !== sample));
      body.querySelector("button").focus();
    };
    const sample = openSample(file, { onChange, onRemove, poolable: several });
    return sample;
  }
  function add(files) {
    if (!files.length) return;
    keep(several ? [...samples, ...files.map(open)] : [open(files[0])]);
    reveal(element);
  }
  return { element, add, replace: (files) => keep(files.map(open)), samples: () => samples };
}
