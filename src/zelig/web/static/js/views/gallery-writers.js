// The list of writers, which chooses whose pages are shown.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { pager } from "../parts/controls.js";
import { number } from "../words.js";

const WRITERS_AT_ONCE = 50;

/** A choice is a query for /gallery/pages: `{}`, `{named: false}` or `{writer}`. */
export function writerList(onChange) {
  let chosen = {};
  let part = 1;
  let latest = 0;
  const list = h("ul");
  const finder = h("input", { type: "search", placeholder: "Find a writer", "aria-label": "Find a writer", oninput: () => turn(1) });
  const parts = pager("List", turn);

  function turn(wanted) {
    part = wanted;
    onChange();
  }
  function choose(choice) {
    chosen = choice;
    return onChange();
  }
  function entry(label, pages, choice) {
    const current = JSON.stringify(choice) === JSON.stringify(chosen);
    return h("li", h("button", { type: "button", "aria-current": String(current), onclick: () => choose(choice) },
      h(choice.writer ? "bdi" : "strong", { title: label }, label), h("span.soft", number(pages))));
  }
  async function refresh() {
    const mine = ++latest;
    const query = { containing: finder.value, offset: (part - 1) * WRITERS_AT_ONCE, limit: WRITERS_AT_ONCE };
    const { writers, matching, total, named, unnamed } = await get("/gallery/writers", query);
    if (mine === latest) {
      if (part > 1 && !writers.length) turn(1);
      const hadFocus = list.contains(document.activeElement);
      fill(list,
        entry("All pages", named + unnamed, {}),
        entry("Unnamed", unnamed, { named: false }),
        writers.map(({ name, pages }) => entry(name, pages, { writer: name })),
        total && !matching && h("li.soft", "No name has that in it."),
      );
      if (hadFocus) list.querySelector("[aria-current=true]")?.focus();
      parts.show(part, Math.ceil(matching / WRITERS_AT_ONCE));
    }
    return { total, pageCount: named + unnamed };
  }

  const element = h("aside.stack.writers", { "aria-label": "Writers" }, finder, list, parts.element);
  return { element, refresh, choose, chosen: () => chosen };
}
