// Identify: a sample, with the gallery's likeliest writers or most similar pages beside it.

import { download, form, get, post } from "../api.js";
import { fill, h, reveal } from "../dom.js";
import { button, heading, segments } from "../parts/controls.js";
import { dropzone } from "../parts/dropzone.js";
import { STRANGER, exampleButtons, examplePage } from "../parts/examples.js";
import { pageCard, storedThumbnail } from "../parts/pages.js";
import { openSample } from "../parts/sample.js";
import { toyWarning } from "../parts/sketchpad.js";
import { empty, outcomeSlot } from "../parts/states.js";
import { chance, count, number, pageName } from "../words.js";

const PAGES_PER_CANDIDATE = 2;
const SETTLE_MILLISECONDS = 250;
const QUESTIONS = {
  identify: { label: "Who wrote this?", ask: identify, needs: "pages with a writer’s name" },
  search: { label: "Similar pages", ask: search, needs: "some pages" },
};

export function identifyView() {
  let sample = null;
  let question = QUESTIONS.identify;
  let timer;
  const result = outcomeSlot();
  const tryExample = (writer) => async () => receive([await examplePage(writer, 3)]);
  const waiting = [
    dropzone("Drop or paste a sample", "A line or more of one person’s writing", ["file", "photo"], receive),
    exampleButtons({ "By Ada": tryExample("Ada"), "By a stranger": tryExample(STRANGER) }),
  ];
  const asked = h("section.card.stack.pinned", { "aria-label": "Sample" }, waiting);

  function receive([file]) {
    sample = openSample(file, { onChange: answerSoon, onRemove });
    reveal(fill(asked, sample.element));
    answer();
  }
  function onRemove() {
    sample = null;
    reveal(fill(asked, waiting));
    answer();
  }
  function answerSoon() {
    result.show();
    clearTimeout(timer);
    timer = setTimeout(answer, SETTLE_MILLISECONDS);
  }
  function answer() {
    result.run("Looking through the gallery…", async (signal) => {
      const { total, named, unnamed } = await get("/gallery/writers", { limit: 1 });
      if (!(question === QUESTIONS.identify ? named : named + unnamed)) {
        const link = h("a.button.primary", { href: "#/gallery" }, "Go to the gallery");
        return empty("grid", "Nothing to compare with yet", `The gallery needs ${question.needs} first.`, link);
      }
      const stock = `The gallery holds ${count(named + unnamed, "page")} and ${count(total, "named writer")}.`;
      if (!sample) return empty("search", "Give a sample to begin", stock);
      const { file, page, region } = sample;
      return [toyWarning(file), await question.ask({ file, page, region }, signal)];
    });
  }

  const labels = Object.fromEntries(Object.entries(QUESTIONS).map(([name, { label }]) => [name, label]));
  const choice = segments("Question", labels, (name) => {
    question = QUESTIONS[name];
    answer();
  });
  const element = h("div.view",
    heading("Identify a sample", "Ask the gallery who wrote it, or which pages look like it. The sample is not kept."),
    h("div.sides.uneven", asked, h("div.stack", choice, result.element)),
  );
  return { element, receive, onShow: answer };
}

async function identify(fields, signal) {
  const [{ match, candidates }] = await post("/identify", form(fields), signal);
  const leftOver = 1 - candidates.reduce((sum, { probability }) => sum + probability, 0);
  return [
    h(match === null ? "div.answer" : "div.answer.matched",
      h("p.label", match === null ? "No match" : "Best match"),
      h("h2", h("bdi", match ?? "None of these writers")),
      h("p", `The chance that it is someone not listed here is ${chance(leftOver)}.`),
    ),
    h("ol.stack.candidates", await Promise.all(candidates.map(candidateCard))),
    button("Download the report", () => download("/identify/report", form(fields)), { symbol: "download" }),
  ];
}

async function candidateCard({ writer, score, probability }) {
  const { pages, total } = await get("/gallery/pages", { writer, limit: PAGES_PER_CANDIDATE });
  return h("li.card.candidate",
    h("div",
      h("h3", h("bdi", writer)),
      h("p", "Probability ", h("strong", chance(probability))),
      h("div.odds", { "--share": probability }),
      h("p.soft", `Score ${number(score, 2)} · ${count(total, "page")}`),
    ),
    pages.map(storedThumbnail),
  );
}

async function search(fields, signal) {
  const [{ hits }] = await post("/search", form({ ...fields, top: 12 }), signal);
  const card = (hit) => pageCard(storedThumbnail(hit), hit.writer ?? "Unnamed", `${number(hit.score, 2)} · ${pageName(hit)}`);
  return [h("p.soft", "Most alike first, with their scores. A score of 1 is the same page."), h("div.page-grid", hits.map(card))];
}
