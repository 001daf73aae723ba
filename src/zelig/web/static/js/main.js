// Shows the view that the address names. A view is built once, so it keeps its work.

import { fill, h } from "./dom.js";
import { receiveFiles } from "./parts/dropzone.js";
import { icon } from "./parts/icons.js";
import { compareView } from "./views/compare.js";
import { galleryView } from "./views/gallery.js";
import { handwritingView } from "./views/handwriting.js";
import { identifyView } from "./views/identify.js";
import { sortView } from "./views/sort.js";

const ROUTES = [
  { hash: "#/", title: "Your handwriting", symbol: "pen", build: handwritingView },
  { hash: "#/compare", title: "Compare", symbol: "scales", build: compareView },
  { hash: "#/gallery", title: "Gallery", symbol: "grid", build: galleryView },
  { hash: "#/identify", title: "Identify", symbol: "search", build: identifyView },
  { hash: "#/sort", title: "Sort", symbol: "layers", build: sortView },
].map((route) => ({ ...route, link: h("a", { href: route.hash }, icon(route.symbol), route.title) }));

let current;

function showRoute() {
  current = ROUTES.find((route) => route.hash === location.hash) ?? ROUTES[0];
  current.view ??= current.build();
  for (const route of ROUTES) route.link.ariaCurrent = route === current ? "page" : null;
  document.title = `${current.title} · Zelig`;
  fill(document.querySelector("main"), current.view.element);
  current.view.onShow?.();
}

fill(document.querySelector("nav"), ROUTES.map((route) => route.link));
// Files that are pasted, or dropped beside a drop zone, go to the view.
addEventListener("paste", (event) => receiveFiles(event, event.clipboardData, current.view.receive));
addEventListener("drop", (event) => receiveFiles(event, event.dataTransfer, current.view.receive));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("hashchange", () => {
  showRoute();
  scrollTo(0, 0);
  document.querySelector("h1").focus({ preventScroll: true });
});
showRoute();
