// Working through many files, a few at a time, with a bar that shows how far it has come.

import { form, post } from "../api.js";
import { h } from "../dom.js";
import { count, number } from "../words.js";
import { button, iconButton } from "./controls.js";
import { failureList, notice } from "./states.js";

const AT_ONCE = 4;

/**
 * The rows that `task(item, {signal, advance})` gives for each item, in order, as far as the user
 * let it run. `advance(share)` reports progress within an item. An item that fails gives a row too.
 */
export async function runBatch(slot, label, items, task) {
  const stopper = new AbortController();
  const bar = h("progress", { max: items.length, value: 0, "aria-label": label });
  const tally = h("span.soft", `0 of ${count(items.length, "file")}`);
  slot.show(h("div.card.stack.progress",
    h("div.bar", h("strong", label), tally, button("Stop", () => stopper.abort())), bar));

  const rows = items.map(() => []);
  const waiting = items.entries();
  let finished = 0;
  async function work() {
    for (const [place, item] of waiting) {
      if (stopper.signal.aborted) return;
      let reported = 0;
      const advance = (share) => {
        bar.value += share - reported;
        reported = share;
      };
      try {
        for await (const row of await task(item, { signal: stopper.signal, advance })) rows[place].push(row);
      } catch (error) {
        if (!stopper.signal.aborted) rows[place].push({ path: item.file.name, error: error.message });
      }
      advance(1);
      tally.textContent = `${number(++finished)} of ${count(items.length, "file")}`;
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return { rows: rows.flat(), stopped: stopper.signal.aborted };
}

/** Store each `{file, writer, page}`, and show what became of them. True if nothing was missed. */
export async function enrol(slot, items) {
  // With no signal, so that Stop lets begun files finish and the summary stays true.
  const { rows, stopped } = await runBatch(slot, "Adding to the gallery", items, (item) => post("/enroll", form(item)));
  const having = (status) => rows.filter((row) => row.status === status).length;
  const summary = [
    stopped && "Stopped.",
    `${count(having("enrolled"), "page")} added to the gallery.`,
    having("named") && `${count(having("named"), "stored page")} named.`,
    having("duplicate") && `${number(having("duplicate"))} already there.`,
    having("blank") && `${number(having("blank"))} with no handwriting left out.`,
  ];
  const failures = rows.filter((row) => row.error);
  const message = Object.assign(notice(summary.filter(Boolean).join(" ")), { role: "status" });
  message.append(iconButton("close", "Dismiss", () => slot.show()));
  slot.show(message, failureList(failures));
  return !stopped && !failures.length;
}
