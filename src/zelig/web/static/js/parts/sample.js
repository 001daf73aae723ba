// A file on show, with the page and the part of it that the user has chosen.

import { form, post } from "../api.js";
import { h } from "../dom.js";
import { iconButton, pager } from "./controls.js";
import { regionPicker } from "./region.js";
import { outcomeSlot } from "./states.js";
import { viewer } from "./viewer.js";

/** Has `file`, `page`, `region` and an `element`. With `poolable`, `page` is "" for all pages. */
export function openSample(file, { onChange, onRemove, poolable = false }) {
  let shownPage = 1;
  let pageCount = 1;
  const stage = outcomeSlot();
  const pages = pager("Page", (page) => page !== shownPage && change(page));
  const all = h("input", { type: "checkbox", onchange: () => change(shownPage) });
  const allLabel = h("label.check", { hidden: true }, all, "Use all pages");
  const sample = {
    file, page: 1, region: "",
    element: h("div.sample",
      h("header.bar", h("bdi.file-name", { title: file.name }, file.name), iconButton("close", `Remove ${file.name}`, onRemove)),
      stage.element,
      h("div.bar", pages.element, allLabel),
    ),
  };

  function change(page) {
    shownPage = page;
    pages.show(shownPage, pageCount);
    Object.assign(sample, { page: all.checked ? "" : page, region: "" });
    preview();
    onChange();
  }
  function preview() {
    stage.run("Opening the page…", async (signal) => {
      const page = await post("/preview", form({ file, page: shownPage }), signal);
      pageCount = page.pages;
      pages.show(shownPage, pageCount);
      allLabel.hidden = !poolable || pageCount < 2;
      const { frame, sheet, controls } = viewer(page.image, file.name);
      const picker = !all.checked && regionPicker(sheet, page, (region) => {
        sample.region = region;
        onChange();
      });
      return [frame, h("div.bar", controls, picker.toggle), picker.hint];
    });
  }
  preview();
  return sample;
}
