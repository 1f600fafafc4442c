import { decode } from "./buffers.js";
import { byId, element, setOptions, Tabs } from "./dom.js";
import { duration } from "./format.js";
import * as views from "./views.js";

const VIEW_PADDING = 24;
const tabs = new Tabs("view-tabs", draw);
let outputs = new Map();

for (const id of ["buffer", "image-channels"]) byId(id).addEventListener("change", draw);
byId("image-width").addEventListener("input", draw);
addEventListener("resize", () => tabs.value === "plot" && draw());

function draw() {
  const view = byId("view");
  const buffer = outputs.get(byId("buffer").value);
  byId("image-options").hidden = tabs.value !== "image";
  if (!buffer) return;
  if (tabs.value === "numbers") {
    view.replaceChildren(...views.numbers(buffer));
  } else if (tabs.value === "plot") {
    view.replaceChildren(...views.plot(buffer, view.clientWidth - VIEW_PADDING, view.clientHeight - VIEW_PADDING));
  } else {
    byId("image-width").placeholder = Math.round(Math.sqrt(buffer.values.length));
    const width = Math.floor(byId("image-width").value || byId("image-width").placeholder);
    view.replaceChildren(...views.image(buffer, width, Number(byId("image-channels").value)));
  }
}

function showPrinted(text) {
  byId("stdout").textContent = text ?? "";
  byId("stdout").hidden = !text;
}

export function chooseView({ view, width = "", channels = 0 }) {
  byId("image-width").value = width;
  byId("image-channels").value = channels;
  tabs.select(view);
}

export function showMessage(text, className = "muted") {
  outputs = new Map();
  byId("view").replaceChildren(element("p", className, text));
  byId("buffer").hidden = byId("timings").hidden = true;
  showPrinted("");
}

export function showProblem({ code, step, message, stdout }) {
  showMessage(`${code ?? "error"}${step === undefined ? "" : ` in step ${step}`}: ${message}`, "problem");
  showPrinted(stdout);
}

export function showResult(job, roundTripMillis) {
  showMessage("The job has no outputs.");
  for (const [name, output] of Object.entries(job.outputs ?? {})) {
    outputs.set(name, { type: output.type, values: decode(output) });
  }
  setOptions(byId("buffer"), [...outputs].map(([name, { type, values }]) => [name, `${name}: ${type}[${values.length}]`]));
  byId("buffer").hidden = outputs.size === 0;

  const caches = new Set(job.steps?.map((step) => step.cache).filter(Boolean));
  const origin = caches.has("miss") ? "built now" : [...caches].map((cache) => `from ${cache}`).join(", ");
  const timings = [
    ["Device time", duration(job.deviceMicros)],
    ["Round trip", duration(roundTripMillis * 1000)],
    ["Launches", String(job.launches)],
    ...(origin ? [["Kernel", origin]] : []),
    ["Device", job.device],
  ];
  byId("timings").replaceChildren(...timings.flatMap(([term, value]) => [element("dt", "", term), element("dd", "", value)]));
  byId("timings").hidden = false;
  showPrinted(job.stdout);
  draw();
}
