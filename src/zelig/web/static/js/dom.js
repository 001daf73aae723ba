// Building elements. Strings always become text, so no name can ever become markup.

/** `h("p.soft", {title: "…", onclick}, ...children)`. Attributes are optional. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace the children. Arrays are flattened, and false and empty ones left out. */
export function fill(element, ...children) {
  const focused = document.activeElement;
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (element.contains(focused)) focused.focus({ preventScroll: true });
  return element;
}

/** Bring an element into view, and move the keyboard and screen readers there. */
export function reveal(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "nearest" });
}
