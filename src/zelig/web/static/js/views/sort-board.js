// The hands of a sorted batch: correcting, naming, enrolling and exporting them.

import { download, form, post } from "../api.js";
import { fill, h, reveal } from "../dom.js";
import { enrol } from "../parts/batch.js";
import { button, toast } from "../parts/controls.js";
import { pageCard, thumbnail } from "../parts/pages.js";
import { pageSelection } from "../parts/selection.js";
import { outcomeSlot } from "../parts/states.js";
import { count, number, pageName } from "../words.js";

const NEW_HAND = "new";

/** `rows` are all of the batch's. Those with handwriting have a `hand`, a `picture` and their `file`. */
export function handBoard(rows, onStartAgain) {
  const pages = rows.filter((row) => row.hand);
  const hands = new Map();
  const progress = outcomeSlot();
  const summary = h("h2");
  const list = h("div.stack");
  const target = h("select", { "aria-label": "Move to" });
  const selection = pageSelection(target, button("Move", () => move(selection.pages(), target.value), { kind: "primary" }));
  let unsaved = false;
  let dragged = [];

  const writerOf = (page) => hands.get(page.hand)?.name.value.trim() || null;

  function cardOf(page) {
    const doubt = page.doubtful && (page.rival ? `Doubtful: may be hand ${page.rival}` : "Doubtful");
    const findWhole = async () => (await post("/preview", form({ file: page.file, page: page.page }))).image;
    const card = pageCard(thumbnail(page, page.picture, findWhole), pageName(page), doubt);
    card.draggable = true;
    card.addEventListener("dragstart", (event) => {
      event.dataTransfer.setData("application/x-zelig-page", "");
      dragged = selection.pages().includes(page) ? selection.pages() : [page];
    });
    card.addEventListener("dragend", () => (dragged = []));
    return selection.offer(page, card);
  }
  function newHand(hand) {
    const name = h("input", { placeholder: "Writer’s name", "aria-label": `Name of hand ${hand}`, maxlength: 1000, onchange: rename });
    const size = h("span.soft");
    const grid = h("div.page-grid");
    const all = button("Select all", () => selection.select(grid.children), { kind: "quiet" });
    const element = h("section.card.stack.hand", { "aria-label": `Hand ${hand}`, ondrop: () => dragged.length && move(dragged, hand) },
      h("div.bar", h("h3", `Hand ${hand}`, size), h("div.row", name, all)), grid);
    return hands.set(hand, { name, size, grid, element }).get(hand);
  }
  function rename() {
    unsaved = true;
    offerTargets();
  }
  function offerTargets() {
    const shown = [...hands].filter(([, { element }]) => element.parentNode);
    fill(target,
      h("option", { value: NEW_HAND }, "To a new hand"),
      shown.map(([hand, { name }]) => h("option", { value: hand }, `To hand ${hand}`, name.value && `: ${name.value}`)),
    );
  }
  function move(moved, destination) {
    const hand = destination === NEW_HAND ? Math.max(...hands.keys()) + 1 : Number(destination);
    for (const page of moved) Object.assign(page, { hand, doubtful: false });
    unsaved = true;
    selection.clear();
    draw();
    reveal(hands.get(hand).element);
    toast(`${count(moved.length, "page")} moved to hand ${hand}.`);
  }
  function draw() {
    const groups = [...Map.groupBy(pages, (page) => page.hand)].sort(([one], [other]) => one - other);
    fill(list, groups.map(([hand, members]) => {
      const { size, grid, element } = hands.get(hand) ?? newHand(hand);
      for (const page of members) (page.card ??= cardOf(page)).classList.toggle("doubtful", page.doubtful);
      fill(grid, members.map((page) => page.card));
      fill(size, count(members.length, "page"));
      return element;
    }));
    const doubtful = pages.filter((page) => page.doubtful).length;
    fill(summary, `${count(pages.length, "page")} in ${count(groups.length, "hand")}`,
      doubtful && h("span.soft", `${number(doubtful)} doubtful`));
    offerTargets();
  }

  async function exportTable() {
    const record = (row) => {
      const { path, page, hand, doubtful, status, error } = row;
      return { path, page, hand, writer: writerOf(row), doubtful, status, error };
    };
    await download("/sort/table", { pages: rows.map(record) });
    unsaved = false;
  }
  async function addNamed() {
    const items = [...Map.groupBy(pages.filter(writerOf), (page) => page.file)].flatMap(([file, ofFile]) =>
      [...Map.groupBy(ofFile, writerOf)].map(([writer, own]) => ({ file, writer, page: own.map(({ page }) => page).join(",") })));
    if (!items.length) {
      list.querySelector(".bar input").focus();
      return toast("Type a writer’s name beside a hand first.");
    }
    if (await enrol(progress, items)) unsaved = false;
  }

  draw();
  const toolbar = [
    h("div.bar",
      h("div", summary, h("p.soft", "Tick or drag pages to move them to another hand.")),
      h("div.row",
        button("Add named hands to the gallery", addNamed, { kind: "primary", symbol: "plus" }),
        button("Export CSV", exportTable, { symbol: "download" }),
        button("Start again", onStartAgain, { symbol: "undo" }),
      ),
    ),
    progress.element,
  ];
  return { toolbar, element: [list, selection.element], unsaved: () => unsaved };
}
