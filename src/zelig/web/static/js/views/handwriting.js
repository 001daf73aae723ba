// Your handwriting: one sample, and all that can be said about it alone.

import { form, post } from "../api.js";
import { fill, h, reveal } from "../dom.js";
import { button, pager } from "../parts/controls.js";
import { dropzone } from "../parts/dropzone.js";
import { exampleCards } from "../parts/examples.js";
import { toyWarning } from "../parts/sketchpad.js";
import { outcomeSlot } from "../parts/states.js";
import { findings } from "./handwriting-findings.js";

export function handwritingView() {
  const element = h("div.view");
  const result = outcomeSlot();
  const receive = ([file]) => open(file);
  const welcome = [
    h("div.hero",
      h("header.heading",
        h("h1", { tabindex: -1 }, "See what your handwriting shows"),
        h("p", "Zelig finds the ink, measures it against other writers, and says what it hints at, and how sure that is."),
        h("ul.tips",
          h("li", "Five lines or more, in your everyday hand"),
          h("li", "Any pen and paper, scanned or photographed"),
          h("li", "Nothing is kept"),
        ),
      ),
      dropzone("Drop or paste a sample", "A photo, a scan or a PDF", ["file", "photo", "drawing"], receive),
    ),
    exampleCards(open),
  ];

  function startAgain() {
    result.show();
    fill(element, welcome);
    reveal(element.querySelector("h1"));
  }
  function open(file) {
    let pageCount = 1;
    const pages = pager("Page", analyse);
    function analyse(page) {
      pages.show(page, pageCount);
      result.run("Reading the handwriting…", async (signal) => {
        const analysis = await post("/analyse", form({ file, page }), signal);
        pages.show(page, (pageCount = analysis.pages));
        return findings(analysis);
      });
    }
    const title = h("h1", "Your handwriting");
    fill(element,
      h("div.bar",
        h("header.heading", title, h("p", h("bdi", file.name))),
        h("div.row", pages.element, button("Try another sample", startAgain, { symbol: "undo" })),
      ),
      toyWarning(file),
      result.element,
    );
    reveal(title);
    analyse(1);
  }

  fill(element, welcome);
  return { element, receive };
}
