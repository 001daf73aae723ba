// Numbers and names as people read them.

export const number = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Never 0% or 100%, which would claim certainty. */
export function chance(probability) {
  const percent = Math.round(100 * probability);
  return percent > 99 ? "over 99%" : percent < 1 ? "under 1%" : `${percent}%`;
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** For the server's messages, which may start with a file's name and so keep their case. */
export const sentence = (text) =>
  (/^[a-z]+ /.test(text) ? capitalised(text) : text).replace(/[^.?!]$/, "$&.");

export const pageName = ({ path, page }) => path.split(/[/\\]/).at(-1) + (page > 1 ? `, page ${page}` : "");
