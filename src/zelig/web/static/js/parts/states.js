// Empty, loading and error states.

import { fill, h } from "../dom.js";
import { count, sentence } from "../words.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

export function empty(symbol, title, advice, ...actions) {
  return h("div.empty", icon(symbol), h("h2", title), h("p", advice), actions.length && h("div.row", actions));
}

export function loading(label) {
  return h("div.loading", { role: "status" }, h("span.spinner"), label);
}

export function notice(...content) {
  return h("div.notice", icon("info"), h("p", ...content));
}

export function warning(...content) {
  return h("div.notice.warning", icon("alert"), h("p", ...content));
}

/** Trying again is offered unless the server has said that the input is at fault. */
export function problem(error, retry) {
  const hopeless = [400, 413, 422].includes(error.status);
  return h("div.notice.problem", { role: "alert" },
    icon("alert"), h("p", sentence(error.message)), retry && !hopeless && button("Try again", retry));
}

export function failureList(failures) {
  return failures.length && h("details.notice.problem", { open: failures.length <= 3 },
    h("summary", `${count(failures.length, "page")} could not be used`),
    h("ul", failures.map(({ path, error }) => h("li", error.startsWith(path) ? error : `${path}: ${error}`))),
  );
}

/** A place for the outcome of the latest request. An earlier one is dropped, however late it ends. */
export function outcomeSlot() {
  const element = h("div.outcome");
  let running;
  function show(...content) {
    running?.abort();
    fill(element, content);
  }
  async function run(label, task) {
    show(loading(label));
    const { signal } = (running = new AbortController());
    const content = await task(signal).catch((error) => problem(error, () => run(label, task)));
    if (!signal.aborted) fill(element, content);
  }
  return { element, show, run };
}
