// Pages by made-up writers, to try the site with.

import { getFile } from "../api.js";
import { h } from "../dom.js";
import { button } from "./controls.js";

export const EXAMPLE_WRITERS = ["Ada", "Ben", "Cleo", "Dev"];
export const STRANGER = "Eli";

const pathOf = (writer, page) => `/samples/${[...EXAMPLE_WRITERS, STRANGER].indexOf(writer) + 1}/${page}.png`;

export function examplePage(writer, page) {
  return getFile(pathOf(writer, page), `synthetic-${writer.toLowerCase()}-${page}.png`);
}

/** `examples` maps labels to actions. */
export function exampleButtons(examples) {
  return h("div.row.examples",
    h("span.soft", "Or try synthetic writing:"),
    Object.entries(examples).map(([label, action]) => button(label, action, { kind: "chip" })),
  );
}

export function exampleCards(onFile) {
  const card = (writer) => button(
    [h("img", { src: `/api${pathOf(writer, 1)}`, alt: "" }), h("span", writer)],
    async () => onFile(await examplePage(writer, 1)),
    { kind: "example-card", "aria-label": `Try ${writer}’s synthetic writing` },
  );
  return h("section.stack", h("h2.label", "Or try a made-up writer"), h("div.example-cards", EXAMPLE_WRITERS.map(card)));
}
