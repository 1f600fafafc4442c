const KEY_ITEM = "caraway.key";

/** Fires "unauthorized" when the server wants a key, or another one. */
export const events = new EventTarget();

export const key = {
  get: () => sessionStorage.getItem(KEY_ITEM),
  set: (value) => sessionStorage.setItem(KEY_ITEM, value),
  forget: () => sessionStorage.removeItem(KEY_ITEM),
};

/** A problem document as an exception. */
export class Problem extends Error {
  constructor({ code, detail, step, stdout, diagnostics }) {
    super(detail);
    Object.assign(this, { code, step, stdout, diagnostics: diagnostics ?? [] });
  }
}

/** Paths are relative, so that the console also works under a proxy's prefix. */
async function send(path, { headers = {}, ...options } = {}) {
  const keySent = key.get();
  if (keySent) headers.Authorization = `Bearer ${keySent}`;
  const response = await fetch(path, { headers, ...options }).catch(() => {
    throw new Problem({ code: "unreachable", detail: "The server cannot be reached." });
  });
  if (response.ok) return response;
  if (response.status === 401 && keySent === key.get()) events.dispatchEvent(new Event("unauthorized"));
  const unexplained = { code: "error", detail: `The server answered with status ${response.status}.` };
  throw new Problem(await response.json().catch(() => unexplained));
}

export const json = async (path, options) => (await send(path, options)).json();
export const text = async (path) => (await send(path)).text();
export const remove = (path) => send(path, { method: "DELETE" });
