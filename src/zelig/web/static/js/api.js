// Calls to the HTTP API. A refusal is thrown as an Error with the server's message.

const RETRIES_WHEN_BUSY = 5;
const UNREACHABLE = "Zelig does not answer. Check that it is still running, then try again.";

export async function get(path, query = {}) {
  return (await call(`${path}?${new URLSearchParams(given(query))}`)).json();
}

export async function post(path, body, signal) {
  return (await send(path, body, signal)).json();
}

export async function getFile(path, name) {
  return new File([await (await call(path)).blob()], name);
}

/** The rows of an answer that has one on each line, as they arrive. */
export async function* postForLines(path, body, signal) {
  const reader = (await send(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (unfinished + part.value).split("\n");
      unfinished = lines.pop();
      yield* lines.map((line) => JSON.parse(line));
    }
  } finally {
    await reader.cancel(); // Or the server would go on with pages that nobody waits for.
  }
}

export async function download(path, body) {
  const response = await send(path, body);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("Content-Disposition").split('"')[1];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A multipart body. An array repeats its field. */
export function form(fields) {
  const body = new FormData();
  for (const [name, values] of given(fields)) {
    for (const value of [values].flat()) body.append(name, value);
  }
  return body;
}

function given(fields) {
  return Object.entries(fields).filter(([, value]) => value != null);
}

function send(path, body, signal) {
  const json = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return call(path, { method: "POST", signal, ...(body instanceof FormData ? { body } : json) });
}

async function call(path, options, retries = RETRIES_WHEN_BUSY) {
  const response = await fetch(`/api${path}`, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  if (response.status === 429 && retries) {
    await new Promise((resume) => setTimeout(resume, 1000 * response.headers.get("Retry-After")));
    return call(path, options, retries - 1);
  }
  const refusal = await response.json().catch(() => ({ error: UNREACHABLE }));
  throw Object.assign(new Error(refusal.error), { status: response.status });
}
