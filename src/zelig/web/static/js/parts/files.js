// Getting files from the user. One from a folder is named by its path below that folder's parent.

import { h } from "../dom.js";

const PAGE_FILE = /(^|\/)[^./][^/]*\.(png|jpe?g?|jfif|tiff?|jp[2fx]|j2k|webp|bmp|gif|hei[cf]|avif|pdf)$/i;
const byName = new Intl.Collator("en", { numeric: true });

/** Opens the system's chooser. Resolves to no files if the user gives up. */
export function chooseFiles(attributes = {}) {
  const input = h("input", { type: "file", ...attributes });
  return new Promise((resolve) => {
    input.oncancel = () => resolve([]);
    input.onchange = () => resolve([...input.files]);
    input.click();
  });
}

export async function chooseFolder() {
  const files = await chooseFiles({ webkitdirectory: true });
  return pagesAmong(files.map((file) => new File([file], file.webkitRelativePath)));
}

/** What was dropped or pasted, with folders opened. */
export async function filesOf(transfer) {
  const found = [...transfer.items].filter((item) => item.kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry).then(pagesAmong) : item.getAsFile();
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry) {
  if (entry.isFile) {
    return [new File([await new Promise((...ends) => entry.file(...ends))], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const readSome = () => new Promise((...ends) => reader.readEntries(...ends));
  const entries = [];
  for (let some = await readSome(); some.length; some = await readSome()) entries.push(...some);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

function pagesAmong(files) {
  const pages = files.filter((file) => PAGE_FILE.test(file.name));
  if (files.length && !pages.length) throw new Error("that folder holds no image or PDF");
  return pages.sort((one, other) => byName.compare(one.name, other.name));
}

export async function canvasFile(canvas, name) {
  return new File([await new Promise((resolve) => canvas.toBlob(resolve))], name);
}
