import * as api from "./api.js";
import { Editor, showCode } from "./code.js";
import { byId, element, setOptions, Tabs } from "./dom.js";
import { plural } from "./format.js";
import { chooseView, showMessage, showProblem, showResult } from "./result.js";

const FILE_NAME = "playground.cu";
const DRAFT_ITEM = "caraway.draft";
const TYPING_PAUSE_MILLIS = 700;
const EXAMPLES = new Map([
  ["mandelbrot", { title: "Mandelbrot set", view: "image", width: 900 }],
  ["fourier", { title: "Fourier series", view: "plot" }],
  ["sum", { title: "Warp reduction", view: "numbers" }],
]);

const source = new Editor(byId("source"), "CUDA source", onSourceEdit);
const job = new Editor(byId("job"), "Job", () => saveDraft());
const sourceTabs = new Tabs("source-tabs", (tab) => {
  byId("source").hidden = tab !== "source";
  byId("job").hidden = tab !== "job";
});
const translationTabs = new Tabs("translation-tabs", showTranslation);

let module = null;
let typingTimer;
let lastCompile = Promise.resolve();
let translationRequests = 0;

function saveDraft(edited = true) {
  const draft = { example: byId("example").value, source: source.text, job: job.text, edited };
  sessionStorage.setItem(DRAFT_ITEM, JSON.stringify(draft));
}

const loadDraft = () => JSON.parse(sessionStorage.getItem(DRAFT_ITEM));

function onSourceEdit() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => !byId("run").disabled && compileQuietly(), TYPING_PAUSE_MILLIS);
  saveDraft();
}

function showDiagnostics(diagnostics, severity) {
  source.mark(diagnostics.filter(({ file }) => file === FILE_NAME).map((each) => ({ ...each, severity })));
  const items = diagnostics.map(({ file, line, column, message }) => {
    const place = file === FILE_NAME ? `${line}:${column}` : `${file}:${line}:${column}`;
    const button = element("button", severity, `${line ? `${place}: ` : ""}${severity}: ${message}`);
    button.addEventListener("click", () => {
      sourceTabs.select("source");
      if (file === FILE_NAME) source.goTo(line, column);
    });
    return element("li", "", button);
  });
  byId("diagnostics").replaceChildren(...items);
}

/** One upload at a time, so that a slow one never overwrites a later one's result. */
function compile() {
  clearTimeout(typingTimer);
  lastCompile = lastCompile.then(upload, upload);
  return lastCompile;
}

/** The editor shows what went wrong. */
const compileQuietly = () => compile().catch(() => {});

async function upload() {
  const text = source.text;
  const body = new FormData();
  body.append("file", new Blob([text]), FILE_NAME);
  byId("compile-status").textContent = "Compiling…";
  try {
    const previous = module;
    module = await api.json("v1/modules", { method: "POST", body });
    // Drafts would otherwise fill the tenant's storage.
    if (previous && previous.id !== module.id) await api.remove(`v1/modules/${previous.id}`).catch(() => {});
    if (text === source.text) showDiagnostics(module.warnings, "warning");
    byId("compile-status").textContent = plural(module.kernels.length, "kernel");
    setOptions(byId("kernel"), module.kernels.map(({ symbol, name }) => [symbol, name]));
    showTranslation();
    return module;
  } catch (problem) {
    const errors = problem.diagnostics?.length ? problem.diagnostics : [{ file: FILE_NAME, message: problem.message }];
    if (text === source.text) showDiagnostics(errors, "error");
    byId("compile-status").textContent = plural(errors.length, "error");
    translationRequests++;
    byId("translation").classList.add("stale");
    throw problem;
  }
}

async function showTranslation() {
  if (!module) return;
  const request = ++translationRequests;
  const choices = ["kernel", "device"].map((id) => [id, byId(id).value]).filter(([, value]) => value);
  const route = translationTabs.value === "ptx" ? "ptx" : `opencl?${new URLSearchParams(choices)}`;
  const code = await api.text(`v1/modules/${module.id}/${route}`).catch((problem) => problem);
  if (request !== translationRequests) return;
  const pane = byId("translation");
  pane.classList.remove("stale");
  if (code instanceof Error) {
    pane.replaceChildren(element("p", "problem", code.message));
    if (code.diagnostics?.length) showDiagnostics(code.diagnostics, "error");
  } else {
    showCode(pane, code, /^(__)?kernel\b|\.entry\b/);
  }
}

/** Adds fields to the job's own text, since parsing it would round 64-bit integers. */
function jobBody(moduleId) {
  let written;
  try {
    written = JSON.parse(job.text);
    if (!job.text.trimStart().startsWith("{")) throw new SyntaxError("it must be an object");
  } catch (error) {
    sourceTabs.select("job");
    throw new api.Problem({ code: "invalid_request", detail: `The job is not valid JSON: ${error.message}` });
  }
  const added = Object.entries({ module: moduleId, encoding: "base64", device: byId("device").value })
    .filter(([name, value]) => value && !(name in written))
    .map(([name, value]) => `"${name}":${JSON.stringify(value)}`);
  const rest = job.text.trimStart().slice(1);
  return `{${(Object.keys(written).length ? [...added, rest] : [added.join(",") + rest]).join(",")}`;
}

async function run(onChange) {
  if (byId("run").disabled) return;
  byId("run").disabled = byId("example").disabled = true;
  showMessage("Running…");
  try {
    const body = jobBody((await compile()).id);
    const started = performance.now();
    const headers = { "Content-Type": "application/json", Prefer: "respond-async" };
    let status = await api.json("v1/jobs", { method: "POST", headers, body });
    const path = `v1/jobs/${status.id}`;
    byId("stop").onclick = () => api.remove(path).catch(showProblem);
    byId("stop").hidden = false;
    do {
      status = await api.json(`${path}?waitMillis=10000`);
    } while (status.state === "queued" || status.state === "running");
    if (status.state === "succeeded") {
      showResult(status, performance.now() - started);
    } else {
      showProblem(new api.Problem(status.error ?? { code: "cancelled", detail: "The job was stopped." }));
    }
  } catch (problem) {
    showProblem(problem);
  } finally {
    byId("run").disabled = byId("example").disabled = false;
    byId("stop").hidden = true;
    onChange();
  }
}

function open(draft) {
  byId("example").value = draft.example;
  source.text = draft.source;
  job.text = draft.job;
  saveDraft(draft.edited);
  showMessage("Run the job to see its output.");
  chooseView(EXAMPLES.get(draft.example));
  compileQuietly();
}

async function openExample(example) {
  const [code, steps] = await Promise.all(["cu", "json"].map((kind) => api.text(`console/examples/${example}.${kind}`)));
  open({ example, source: code, job: steps, edited: false });
}

function onExampleChosen() {
  const draft = loadDraft();
  if (draft?.edited && !confirm("Replace your changes with the example?")) {
    byId("example").value = draft.example;
  } else {
    openExample(byId("example").value).catch(showProblem);
  }
}

/** `onJobEnded` is called after each run. */
export function startPlayground(onJobEnded) {
  setOptions(byId("example"), [...EXAMPLES].map(([name, { title }]) => [name, title]));
  byId("example").addEventListener("change", onExampleChosen);
  byId("kernel").addEventListener("change", showTranslation);
  byId("device").addEventListener("change", showTranslation);
  byId("run").addEventListener("click", () => run(onJobEnded));
  addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(onJobEnded));
  const draft = loadDraft();
  if (draft && EXAMPLES.has(draft.example)) {
    open(draft);
  } else {
    openExample(byId("example").value).catch(showProblem);
  }
}
