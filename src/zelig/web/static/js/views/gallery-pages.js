// The grid of stored pages, and naming and erasing them.

import { get, post } from "../api.js";
import { fill, h, reveal } from "../dom.js";
import { button, pager, toast } from "../parts/controls.js";
import { askForWriter, askToConfirm } from "../parts/dialogs.js";
import { pageCard, storedThumbnail } from "../parts/pages.js";
import { pageSelection } from "../parts/selection.js";
import { empty } from "../parts/states.js";
import { count, pageName } from "../words.js";

const PAGES_AT_ONCE = 24;

export function pageBrowser(refresh, choose) {
  let choice = {};
  let part = 1;
  let latest = 0;
  let cards = new Map(); // Kept between refreshes, so that pictures are fetched once.
  const title = h("h2");
  const grid = h("div.page-grid");
  const selection = pageSelection(
    button("Name…", namePages, { symbol: "pen" }),
    button("Erase…", () => erase({ ids: selectedIds() }, count(selectedIds().length, "page")), { symbol: "trash" }),
  );
  const writerActions = h("div.row",
    button("Rename…", renameWriter, { symbol: "pen" }),
    button("Erase writer…", () => erase(choice, `all pages by ${choice.writer}`), { symbol: "trash" }),
  );
  const parts = pager("Screen", async (wanted) => {
    part = wanted;
    await refresh();
    reveal(title);
  });

  function selectedIds() {
    return selection.pages().map((page) => page.id);
  }
  async function namePages() {
    const ids = selectedIds();
    const advice = "Leave it empty to take their name away.";
    const name = await askForWriter(`Name ${count(ids.length, "page")}`, advice, "Save", { optional: true });
    if (name === null) return;
    await post("/gallery/label", { ids, name: name || null });
    await finish(name ? `Named as ${name}.` : "The name was taken away.", choice);
  }
  async function renameWriter() {
    const { writer } = choice;
    const name = await askForWriter("Rename writer", "Giving another writer’s name merges the two.", "Rename", { value: writer });
    if (name === null) return;
    if (name !== writer && (await get("/gallery/pages", { writer: name, limit: 1 })).total) {
      const consequence = `${name} is in the gallery already. Their pages will be mixed with those of ${writer}.`;
      if (!(await askToConfirm("Merge two writers?", consequence, "Merge"))) return;
    }
    const [renamed] = await post("/gallery/label", { writer, name });
    await finish(`Renamed to ${name}.`, { writer: renamed.writer });
  }
  async function erase(which, what) {
    const consequence = "The stored handwriting is erased for good. Your own files are not touched.";
    if (!(await askToConfirm(`Erase ${what}?`, consequence, "Erase"))) return;
    const erased = await post("/gallery/remove", which);
    await finish(`${count(erased.filter((row) => !row.error).length, "page")} erased.`, which.writer ? {} : choice);
  }
  async function finish(message, nextChoice) {
    toast(message);
    selection.clear();
    await choose(nextChoice);
    reveal(title);
  }

  function cardOf(page) {
    const key = JSON.stringify([page.id, page.writer]);
    return [key, cards.get(key) ?? selection.offer(page, pageCard(storedThumbnail(page), page.writer ?? "Unnamed", pageName(page)))];
  }
  async function show(wanted) {
    const mine = ++latest;
    if (wanted !== choice) [choice, part] = [wanted, 1];
    const { pages, total } = await get("/gallery/pages", { ...choice, offset: (part - 1) * PAGES_AT_ONCE, limit: PAGES_AT_ONCE });
    if (mine !== latest) return;
    const partCount = Math.max(1, Math.ceil(total / PAGES_AT_ONCE));
    if (part > partCount) {
      part = partCount;
      return show(choice);
    }
    cards = new Map(pages.map(cardOf));
    fill(title, h("bdi", choice.writer ?? (choice.named === false ? "Unnamed" : "All pages")), h("span.soft", count(total, "page")));
    fill(grid, total ? [...cards.values()] : empty("grid", "No pages here", "Choose another entry in the list."));
    selection.keepOnly([...cards.values()]);
    writerActions.hidden = !choice.writer || !total;
    parts.show(part, partCount);
  }

  return { element: h("section.stack", h("div.bar", title, writerActions), grid, parts.element, selection.element), show };
}
