// Ticking page cards, and the bar that then offers what to do with them.

import { h } from "../dom.js";
import { count, pageName } from "../words.js";
import { iconButton } from "./controls.js";

export function pageSelection(...actions) {
  const offered = new Map();
  const tally = h("strong", { role: "status" });
  const element = h("div.selection", { hidden: true, role: "toolbar", "aria-label": "Selected pages" },
    tally, actions, iconButton("close", "Select none", clear));

  function pages() {
    return [...offered.values()].filter(({ tick }) => tick.checked).map(({ page }) => page);
  }
  function update() {
    element.hidden = !pages().length;
    tally.textContent = count(pages().length, "page");
  }
  function offer(page, card) {
    const tick = h("input.tick", { type: "checkbox", "aria-label": `Select ${pageName(page)}`, onchange: update });
    offered.set(card, { page, tick });
    card.append(tick);
    return card;
  }
  function select(cards) {
    for (const card of cards) offered.get(card).tick.checked = true;
    update();
  }
  function clear() {
    for (const { tick } of offered.values()) tick.checked = false;
    update();
  }
  /** A page that is out of sight must not be acted on. */
  function keepOnly(cards) {
    for (const card of offered.keys()) if (!cards.includes(card)) offered.delete(card);
    update();
  }
  return { element, pages, offer, select, clear, keepOnly };
}
