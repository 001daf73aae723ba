// A likelihood ratio in words, and on its verbal scale.

import { h } from "../dom.js";
import { warning } from "../parts/states.js";
import { capitalised, number, sentence } from "../words.js";

const ratioText = (log10) => (10 ** Math.abs(log10)).toLocaleString("en", { maximumSignificantDigits: 2 });

export function verdictCard({ log10_lr: log10, conclusion, notes, score }, steps, reportButton) {
  const withheld = log10 === null;
  return h("section.card.stack.comparison",
    h("div.bar", h("div", h("p.label", "Result"), h("h2", withheld ? "No ratio is given" : headline(log10, steps))), reportButton),
    h("p.conclusion", conclusion),
    !withheld && scale(log10, steps),
    notes.filter((note) => !conclusion.includes(note)).map((note) => warning(sentence(note))),
    h("p.soft",
      !withheld && `Likelihood ratio ${log10 < 0 ? "1 / " : ""}${ratioText(log10)} (log₁₀ ${number(log10, 2)}). `,
      `Style score ${number(score, 2)}. A ratio weighs the findings; it is not the probability that someone wrote `,
      "the sample. Disguise, forgery and signatures are not validated.",
    ),
  );
}

function headline(log10, steps) {
  const step = steps.findLast(({ start }) => start <= Math.abs(log10));
  if (step === steps[0]) return "No support either way";
  return `${capitalised(step.support)} support for ${log10 > 0 ? "one writer" : "different writers"}`;
}

function scale(log10, steps) {
  const reach = steps.at(-1).start + 1;
  const shareOf = (value) => (Math.min(Math.max(value, -reach), reach) / reach + 1) / 2;
  const half = (direction) => steps.map(({ start, support }, rank) => h(`div.band.${direction}`, {
    "--length": (steps[rank + 1]?.start ?? reach) - start,
    "--strength": rank / (steps.length - 1),
  }, rank && h("span", support)));
  const powers = Array.from({ length: 2 * reach - 1 }, (_, place) => place - reach + 1);
  const signed = (value) => (value < 0 ? "1/" : "") + ratioText(value);
  return h("div.scale", { role: "img", "aria-label": `The ratio, ${signed(log10)}, on the verbal scale` },
    h("span.needle", { "--share": shareOf(log10) }, signed(log10)),
    h("div.bands", half("against").reverse(), half("for")),
    h("div.ticks", powers.map((power) => h("span", { "--share": shareOf(power) }, signed(power)))),
    h("div.bar", h("span", "← Different writers"), h("span", "One writer →")),
  );
}
