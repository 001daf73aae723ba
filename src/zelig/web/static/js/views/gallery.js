// Gallery: adding pages, and keeping the view in step with the file, whoever changes it.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { enrol } from "../parts/batch.js";
import { button, heading } from "../parts/controls.js";
import { askForWriter } from "../parts/dialogs.js";
import { wayButtons } from "../parts/dropzone.js";
import { EXAMPLE_WRITERS, examplePage } from "../parts/examples.js";
import { empty, loading, outcomeSlot, problem } from "../parts/states.js";
import { count } from "../words.js";
import { pageBrowser } from "./gallery-pages.js";
import { writerList } from "./gallery-writers.js";

const POLL_SECONDS = 2;

export function galleryView() {
  let shownRevision = null;
  let adding = Promise.resolve();
  const progress = outcomeSlot();
  const writers = writerList(refresh);
  const pages = pageBrowser(refresh, writers.choose);
  const header = heading("Gallery", "The pages that samples are identified against.");
  const browser = h("div.browser", writers.element, pages.element);
  const vacant = empty("grid", "The gallery is empty",
    "Drop pages here, or choose them above. Name their writers now, or later.",
    button("Add made-up writers", addExamples, { symbol: "plus" }));
  const body = h("div", loading("Opening the gallery…"));

  /** With `ifChanged`, only if some program has changed the gallery since it was last shown. */
  async function refresh(ifChanged = false) {
    try {
      const { name, revision } = await get("/gallery");
      if (ifChanged && revision === shownRevision) return;
      const { total, pageCount } = await writers.refresh();
      await pages.show(writers.chosen());
      shownRevision = revision;
      fill(header.lastChild, h("bdi", name), ` · ${count(pageCount, "page")} · ${count(total, "writer")}`);
      const content = pageCount ? browser : vacant;
      if (!content.parentNode) fill(body, content);
    } catch (error) {
      shownRevision = null;
      if (!body.firstChild.matches(".problem")) fill(body, problem(error, refresh));
    }
  }
  async function watch() {
    if (element.isConnected && !document.hidden) await refresh(true);
    setTimeout(watch, 1000 * POLL_SECONDS);
  }
  /** One batch after another, since they share a progress bar. */
  function add(items) {
    return (adding = adding.then(() => enrol(progress, items)).then(() => refresh()));
  }
  async function addExamples() {
    const items = EXAMPLE_WRITERS.flatMap((name) => [1, 2].map(async (page) => (
      { file: await examplePage(name, page), writer: `${name} (synthetic)` }
    )));
    await add(await Promise.all(items));
  }
  async function receive(files) {
    const items = await askWhose(files, writers.chosen().writer);
    if (items) await add(items);
  }

  const element = h("div.view",
    h("div.bar", header, h("div.row", wayButtons(["files", "folder", "photo"], receive))), progress.element, body);
  setTimeout(watch, 1000 * POLL_SECONDS);
  return { element, receive, onShow: refresh };
}

/** As `enroll --by-folder`: the first folder below the one given, or else that one. */
function folderOf(file) {
  const folders = file.name.split("/").slice(0, -1);
  return folders[1] ?? folders[0];
}

async function askWhose(files, likelyWriter) {
  const folders = [...new Set(files.map(folderOf).filter(Boolean))];
  const byFolder = h("input", { type: "checkbox", onchange: () => (byFolder.form.elements.writer.disabled = byFolder.checked) });
  const listed = folders.slice(0, 3).join(", ") + (folders.length > 3 ? "…" : "");
  const extra = folders.length && h("label.check", byFolder, `Name the writers by their folders (${listed})`);
  const advice = "Leave it empty if you do not know. The cleaned handwriting is kept, not the files.";
  const writer = await askForWriter(`Add ${count(files.length, "file")}`, advice, "Add to the gallery",
    { value: likelyWriter, optional: true, extra });
  return writer !== null && files.map((file) => ({ file, writer: byFolder.checked ? folderOf(file) : writer }));
}
