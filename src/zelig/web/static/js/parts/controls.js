// Buttons, headings and paging.

import { fill, h } from "../dom.js";
import { number, sentence } from "../words.js";
import { icon } from "./icons.js";

const TOAST_SECONDS = 7;

export function toast(message, kind = "plain") {
  const element = h(`p.toast.${kind}`, message);
  fill(document.querySelector(".toasts"), element);
  setTimeout(() => element.remove(), 1000 * TOAST_SECONDS);
}

/** A button that spins while its action runs, and says so if it fails. */
export function button(label, action, { kind = "plain", symbol, ...attributes } = {}) {
  const element = h(`button.button.${kind}`, { type: "button", ...attributes }, symbol && icon(symbol), label);
  element.addEventListener("click", async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      toast(sentence(error.message), "problem");
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

export function iconButton(symbol, label, action) {
  return h("button.button.square", { type: "button", "aria-label": label, title: label, onclick: action }, icon(symbol));
}

export function heading(title, lead) {
  return h("header.heading", h("h1", { tabindex: -1 }, title), h("p", lead));
}

/** Radio buttons that look like one control. `options` maps values to labels. */
export function segments(name, options, onChange) {
  return h("div.segments", { role: "radiogroup", "aria-label": name },
    Object.entries(options).map(([value, label], place) =>
      h("label", h("input", { type: "radio", name, checked: !place, onchange: () => onChange(value) }), label)),
  );
}

/** Back, a number to type in, and next. Hidden while there is only one. */
export function pager(noun, onTurn) {
  let last = 1;
  const turn = (wanted) => onTurn(Math.min(Math.max(Math.round(wanted) || 1, 1), last));
  const input = h("input", { type: "number", min: 1, "aria-label": noun, onchange: () => turn(input.value) });
  const back = iconButton("back", `Previous ${noun.toLowerCase()}`, () => turn(+input.value - 1));
  const next = iconButton("next", `Next ${noun.toLowerCase()}`, () => turn(+input.value + 1));
  const total = h("span");
  const element = h("div.pager", { hidden: true }, back, noun, input, total, next);
  function show(current, count) {
    input.max = last = count;
    input.value = current;
    total.textContent = `of ${number(count)}`;
    back.ariaDisabled = current <= 1;
    next.ariaDisabled = current >= count;
    element.hidden = count < 2;
  }
  return { element, show };
}
