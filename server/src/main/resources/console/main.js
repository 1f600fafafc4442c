import * as api from "./api.js";
import { byId } from "./dom.js";
import { startPlayground } from "./playground.js";
import { refreshPool } from "./pool.js";

const REFRESH_MILLIS = 2000;
let started = false;

function showConnection(text, tone) {
  Object.assign(byId("connection"), { textContent: text, className: `badge ${tone}` });
}

function askForKey() {
  if (api.key.get()) byId("key-error").textContent = "The server does not accept that key.";
  api.key.forget();
  byId("workspace").hidden = byId("forget-key").hidden = true;
  byId("key-form").hidden = false;
  byId("key").focus();
  showConnection("needs a key", "");
}

async function refresh() {
  try {
    await refreshPool();
  } catch (problem) {
    if (problem.code !== "unauthorized") showConnection(problem.message, "bad");
    return;
  }
  showConnection("connected", "good");
  byId("key-form").hidden = true;
  byId("workspace").hidden = false;
  byId("forget-key").hidden = !api.key.get();
  if (!started) startPlayground(refresh);
  started = true;
}

async function keepRefreshing() {
  if (byId("key-form").hidden && !(started && document.hidden)) await refresh();
  setTimeout(keepRefreshing, REFRESH_MILLIS);
}

api.events.addEventListener("unauthorized", askForKey);
byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  api.key.set(byId("key").value.trim());
  byId("key").value = byId("key-error").textContent = "";
  refresh();
});
byId("forget-key").addEventListener("click", () => {
  api.key.forget();
  location.reload();
});
keepRefreshing();
