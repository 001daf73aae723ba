// Where files are dropped, chosen, photographed or drawn.

import { h } from "../dom.js";
import { sentence } from "../words.js";
import { photograph } from "./camera.js";
import { button, toast } from "./controls.js";
import { chooseFiles, chooseFolder, filesOf } from "./files.js";
import { icon } from "./icons.js";
import { draw } from "./sketchpad.js";

const WAYS = {
  file: ["Choose a file", "upload", () => chooseFiles()],
  files: ["Choose files", "upload", () => chooseFiles({ multiple: true })],
  folder: ["Choose a folder", "folder", chooseFolder],
  photo: ["Take a photo", "camera", photograph],
  drawing: ["Draw", "pen", draw],
};

/** A button for each of the named ways of giving files. */
export function wayButtons(ways, onFiles) {
  return ways.map((way, place) => {
    const [label, symbol, ask] = WAYS[way];
    const action = async () => {
      const files = await ask();
      if (files.length) onFiles(files);
    };
    const element = button(label, action, { symbol, kind: place ? "plain" : "primary" });
    element.classList.toggle("for-mouse", way === "folder");
    return element;
  });
}

export function dropzone(title, advice, ways, onFiles) {
  const element = h("div.dropzone",
    icon("upload"), h("p.title", title), h("p.soft", advice), h("div.row", wayButtons(ways, onFiles)));
  return acceptDrops(element, onFiles);
}

export function acceptDrops(element, onFiles) {
  element.addEventListener("dragover", () => element.classList.add("hovered"));
  element.addEventListener("dragleave", () => element.classList.remove("hovered"));
  element.addEventListener("drop", (event) => receiveFiles(event, event.dataTransfer, onFiles));
  return element;
}

/** Hands on the files of a drop or a paste. */
export async function receiveFiles(event, transfer, onFiles) {
  if (!transfer.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  for (const zone of document.querySelectorAll(".hovered")) zone.classList.remove("hovered");
  if (document.querySelector("dialog[open]")) return;
  try {
    const files = await filesOf(transfer);
    if (files.length) await onFiles(files);
  } catch (error) {
    toast(sentence(error.message), "problem");
  }
}
