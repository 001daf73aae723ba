// Pages as thumbnails, and enlarged.

import { h } from "../dom.js";
import { number, pageName } from "../words.js";
import { openDialog } from "./dialogs.js";
import { viewer } from "./viewer.js";

export function thumbnail(page, source, onOpen) {
  return h("button.thumbnail", { type: "button", "aria-label": `Open ${pageName(page)}`, onclick: onOpen },
    h("img", { src: source, alt: "", loading: "lazy", draggable: "false", width: 480, height: 213 }));
}

export function storedThumbnail(page) {
  const address = `/api/gallery/pages/${page.id}/ink.png`;
  return thumbnail(page, `${address}?excerpt=true`, () => enlarge(page, address));
}

export function pageCard(picture, title, detail) {
  return h("figure.page-card", picture,
    h("figcaption", h("bdi", { title }, title), detail && h("bdi.soft", { title: detail }, detail)));
}

export function enlarge(page, source) {
  const { frame, controls } = viewer(source, pageName(page));
  const facts = Object.entries({
    Writer: page.writer,
    File: page.path,
    Part: page.region && Object.values(page.region).join(", "),
    Writing: page.letters && `about ${number(page.letters)} letters`,
  }).filter(([, value]) => value);
  const list = h("dl.facts", facts.map(([name, value]) => [h("dt", name), h("dd", h("bdi", value))]));
  return openDialog(pageName(page), [frame, h("div.bar", list, controls)], { wide: true });
}
