// Pages as thumbnails, and enlarged.

import { h } from "../dom.js";
import { number, pageName } from "../words.js";
import { button } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { viewer } from "./viewer.js";

/** `findWhole` gives the address of the picture that a click opens. */
export function thumbnail(page, source, findWhole) {
  const image = h("img", { src: source, alt: "", loading: "lazy", draggable: "false", width: 480, height: 213 });
  return button(image, async () => enlarge(page, await findWhole()), { kind: "thumbnail", "aria-label": `Open ${pageName(page)}` });
}

export function storedThumbnail(page) {
  const address = `/api/gallery/pages/${page.id}/ink.png`;
  return thumbnail(page, `${address}?excerpt=true`, () => address);
}

export function pageCard(picture, title, detail) {
  return h("figure.page-card", picture,
    h("figcaption", h("bdi", { title }, title), detail && h("bdi.soft", { title: detail }, detail)));
}

function enlarge(page, source) {
  const { frame, controls } = viewer(source, pageName(page));
  const facts = Object.entries({
    Writer: page.writer,
    File: page.path,
    Part: page.region && Object.values(page.region).join(", "),
    Writing: page.letters && `about ${number(page.letters)} letters`,
  }).filter(([, value]) => value);
  const list = h("dl.facts", facts.map(([name, value]) => [h("dt", name), h("dd", h("bdi", value))]));
  openDialog(pageName(page), [frame, h("div.bar", list, controls)], { wide: true });
}
