// Modal dialogs.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { iconButton } from "./controls.js";

/** Resolves, once closed, to whether its `confirmButton` was pressed. */
export function openDialog(title, content, { actions = [], wide = false } = {}) {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = h(wide ? "dialog.wide" : "dialog", { "aria-label": title },
    h("form.stack", { method: "dialog" },
      h("header.bar", h("h2", title), close), content, actions.length && h("footer.row", actions)),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue === "confirmed");
  }));
}

export function confirmButton(label, kind = "primary") {
  return h(`button.button.${kind}`, { value: "confirmed" }, label);
}

export function askToConfirm(title, consequence, label) {
  const cancel = h("button.button", { autofocus: true }, "Cancel");
  return openDialog(title, h("p", consequence), { actions: [cancel, confirmButton(label, "danger")] });
}

/** Resolves to the name, which is empty only if `optional`, or to null if the user gave up. */
export async function askForWriter(title, advice, label, { value = "", optional = false, extra } = {}) {
  const known = h("datalist", { id: "known-writers" });
  const input = h("input", {
    name: "writer", value, list: known.id, autofocus: true, autocomplete: "off", required: !optional,
    pattern: ".*\\S.*", maxlength: 1000, oninput: suggest,
  });
  async function suggest() {
    const asked = get("/gallery/writers", { containing: input.value, limit: 20 });
    const { writers } = await asked.catch(() => ({ writers: [] }));
    fill(known, writers.map(({ name }) => h("option", { value: name })));
  }
  const content = [h("label.field", "Writer", input), known, h("p.soft", advice), extra];
  const closed = openDialog(title, content, { actions: [confirmButton(label)] });
  input.select();
  suggest();
  return (await closed) ? input.value.trim() : null;
}
