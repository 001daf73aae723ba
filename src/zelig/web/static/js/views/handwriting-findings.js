// The ink, the traits and the measurements of one sample.

import { h } from "../dom.js";
import { notice, warning } from "../parts/states.js";
import { viewer } from "../parts/viewer.js";
import { capitalised, chance, count, number, sentence } from "../words.js";

const TRAITS = {
  gender: { male: "male", female: "female" },
  handedness: { left: "left-handed", right: "right-handed" },
};

export function findings({ inspection, traits, measurement, readings }) {
  if (!traits) return [warning(sentence(inspection.remark)), inkCard(inspection)];
  return h("div.split",
    h("div.view", inkCard(inspection), drawnCard(measurement)),
    h("div.view", traitsCard(traits), populationCard(readings, measurement)),
  );
}

function pictureCard(title, source, caption) {
  const { frame, controls } = viewer(source, title);
  return h("section.card.stack.picture-card", h("header.bar", h("h2", title), controls), frame, h("p.soft", caption));
}

function inkCard({ picture, lines, words, letters, rotation }) {
  const found = `${count(lines, "line")}, ${count(words, "word")} and about ${count(letters, "letter")}.`;
  const turned = Math.abs(rotation) >= 1 ? ` The page was turned by ${number(Math.abs(rotation))}° to level it.` : "";
  return pictureCard("The ink that was found", picture, found + turned);
}

function drawnCard({ picture }) {
  const caption = "Drawn on the fullest line. The figures are the whole page’s.";
  return picture ? pictureCard("What was measured", picture, caption) : notice("There is no line to draw the measurements on.");
}

function traitsCard(profile) {
  return h("section.card.stack.traits",
    h("h2", "Gender and handedness"),
    Object.entries(TRAITS).map(([trait, labels]) => traitGauge(trait, labels, profile[trait])),
    notice(profile.note),
  );
}

function traitGauge(trait, labels, verdict) {
  const classes = Object.keys(labels);
  const ends = classes.map((name) => h("span", `${capitalised(labels[name])} `, h("strong", chance(verdict[name]))));
  return h(`div.trait.${["first", "second"][classes.indexOf(verdict.call)] ?? "neither"}-called`,
    h("h3.label", trait),
    h("p.verdict", verdict.call ? `Leans ${labels[verdict.call]}` : "Inconclusive",
      verdict.reason && h("span.soft", verdict.reason)),
    h("div.odds", { "--share": verdict[classes[0]] }),
    h("div.bar", ends),
  );
}

function populationCard(readings, { dpi }) {
  const more = readings.filter((reading) => !reading.main);
  return h("section.card.stack",
    h("h2", "Among other writers"),
    h("p.soft", "The dot is this sample; the band holds the middle half of the reference writers.",
      !dpi && " The file states no resolution, so lengths are placed by their ratio to the letter height."),
    h("ul.readings", readings.filter((reading) => reading.main).map(readingRow)),
    h("details", h("summary", `${more.length} more measurements`), h("ul.readings", more.map(readingRow))),
  );
}

function readingRow({ name, meaning, value, percentile }) {
  const placed = percentile != null;
  return h("li",
    h("div", h("strong", capitalised(name.replaceAll("_", " ")).replace(/^Fd/, "FD")), " ", value, h("p.soft", capitalised(meaning))),
    h("div",
      placed && h("div.placing", { "--share": percentile / 100 }),
      h("p.soft", placed ? standing(percentile) : "not placed"),
    ),
  );
}

function standing(percentile) {
  return percentile < 50 ? `lower than ${100 - percentile}%` : `higher than ${percentile}%`;
}
