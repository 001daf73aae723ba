// Sort: reading a batch and grouping it by hand. The batch lives in this tab, not on the server.

import { form, get, post, postForLines } from "../api.js";
import { h, reveal } from "../dom.js";
import { runBatch } from "../parts/batch.js";
import { heading } from "../parts/controls.js";
import { askToConfirm } from "../parts/dialogs.js";
import { dropzone } from "../parts/dropzone.js";
import { EXAMPLE_WRITERS, STRANGER, exampleButtons, examplePage } from "../parts/examples.js";
import { failureList, notice, outcomeSlot, problem, warning } from "../parts/states.js";
import { count, number, pageName } from "../words.js";
import { handBoard } from "./sort-board.js";

export function sortView() {
  let busy = false;
  let board = null;
  const result = outcomeSlot();
  const welcome = [
    dropzone("Drop a batch of pages", "Images, PDFs or whole folders. Zelig finds out how many hands there are.", ["files", "folder"], receive),
    exampleButtons({ "A box of 13 letters": tryExample }),
  ];
  const intake = h("div.stack", welcome);

  async function tryExample() {
    const pages = [1, 2, 3].flatMap((page) => EXAMPLE_WRITERS.map((writer) => examplePage(writer, page)));
    await receive(await Promise.all([...pages, examplePage(STRANGER, 1)]));
  }
  async function startAgain() {
    const consequence = "Your corrections and names have not been exported or added to the gallery.";
    if (board?.unsaved() && !(await askToConfirm("Discard this sorting?", consequence, "Discard"))) return false;
    board = null;
    result.show();
    intake.hidden = false;
    return true;
  }
  async function receive(files) {
    if (busy) throw new Error("a batch is being read; wait for it, or stop it");
    if (!(await startAgain())) return;
    busy = intake.hidden = true;
    await sort(files).catch((error) => result.show(problem(error)));
    busy = false;
    intake.hidden = Boolean(board);
    reveal(result.element);
  }
  async function sort(files) {
    const most = (await get("/gallery")).limits.sorted_pages;
    if (files.length > most) {
      throw new Error(`${number(files.length)} files are past the limit of ${count(most, "page")}; sort fewer at a time`);
    }
    const { rows, stopped } = await runBatch(result, "Reading the pages", files.map((file) => ({ file })), readerFor(most));
    const written = rows.filter((row) => row.vector);
    const blank = rows.filter((row) => row.status === "blank");
    const remarks = [
      stopped && warning("You stopped early, so only the pages read until then are sorted."),
      blank.length && notice(`${count(blank.length, "page")} with no handwriting: `, listed(blank)),
      failureList(rows.filter((row) => row.error)),
    ];
    if (!written.length) return result.show(remarks);
    await result.run("Grouping by hand…", async () => {
      const pages = written.map(({ path, page, encoder, letters, vector }) => ({ path, page, encoder, letters, vector }));
      const sorted = await post("/sort/hands", { pages });
      written.forEach((page, place) => Object.assign(page, { ...sorted[place], vector: undefined }));
      board = handBoard(rows, startAgain);
      intake.hidden = true;
      return [board.toolbar, remarks, board.element];
    });
  }

  addEventListener("beforeunload", (event) => (busy || board?.unsaved()) && event.preventDefault());
  const element = h("div.view",
    heading("Sort by hand", "Group unsigned pages by who wrote them, correct the groups, and name them."),
    intake, result.element);
  return { element, receive };
}

/** Reads files until the batch has `most` pages, so that no reading is wasted on a refusal. */
function readerFor(most) {
  let room = most;
  return async function* ({ file }, { signal, advance }) {
    for await (const row of postForLines("/sort/pages", form({ file }), signal)) {
      if (row.page === 1) {
        if (row.pages > room) throw new Error(`it would take the batch past the limit of ${count(most, "page")}`);
        room -= row.pages;
      }
      advance(row.page / row.pages);
      yield { ...row, file };
    }
  };
}

function listed(pages) {
  return pages.slice(0, 5).map(pageName).join("; ") + (pages.length > 5 ? "; and others." : ".");
}
