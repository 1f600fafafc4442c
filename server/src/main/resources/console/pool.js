import * as api from "./api.js";
import { byId, element, setOptions } from "./dom.js";
import { duration, plural, size } from "./format.js";

const RECENT_JOBS = 6;
const TONES = { ready: "good", succeeded: "good", failed: "bad", offline: "bad", set_aside: "bad" };

const row = (...children) => element("div", "row", ...children);
const muted = (text) => element("span", "muted", text);
const badge = (state) => element("span", `badge ${TONES[state] ?? ""}`, state.replace("_", " "));
const drawn = new Map();

/** Redraws only what has changed, which leaves selections and open details alone. */
function draw(id, data, render) {
  const state = JSON.stringify(data);
  if (drawn.get(id) !== state) byId(id).replaceChildren(...render(data));
  drawn.set(id, state);
}

function deviceCard({ id, name, kind, host, state, profile, limits, load, deviations }) {
  const facts = [
    ["Id", id],
    ...(profile ? [["Profile", profile]] : []),
    ["Compute units", String(limits.computeUnits)],
    ["Memory", size(limits.memoryBytes)],
    ["Largest buffer", size(limits.maxBufferBytes)],
    ["Work-group", String(limits.maxWorkGroupSize)],
    ["Local memory", size(limits.localMemoryBytes)],
  ];
  const counts = ["running", "queued", "sessions"].map((what) => element("div", "", element("b", "", String(load?.[what] ?? "–")), what));
  const card = element("section", "card",
    row(element("h3", "", name), badge(state)),
    muted(`${kind.toUpperCase()} on ${host}`),
    element("div", "load", ...counts),
    element("dl", "", ...facts.map(([term, value]) => row(element("dt", "", term), element("dd", "", value)))));
  if (deviations.length) {
    const summary = element("summary", "", `${plural(deviations.length, "difference")} from NVIDIA's results`);
    card.append(element("details", "", summary, ...deviations.map((text) => element("p", "", text))));
  }
  return card;
}

function devicesPanel({ devices, problems = [] }) {
  const notes = devices.length ? problems : ["There is no OpenCL device.", ...problems];
  return [...devices.map(deviceCard), ...notes.map((text) => element("p", "card problem", text))];
}

function cachePanel({ memory, disk, miss }) {
  const total = memory + disk + miss;
  if (total === 0) return [muted("No launches yet.")];
  const percent = (100 * (memory + disk)) / total;
  const bar = element("div");
  bar.style.width = `${percent}%`;
  return [
    row(element("span", "figure", `${Math.floor(percent)}%`), muted("hit rate")),
    element("div", "meter", bar),
    muted(`${memory} from memory, ${disk} from disk, ${miss} built`),
  ];
}

function jobsPanel(jobs) {
  if (jobs.length === 0) return [element("li", "muted", "No jobs yet.")];
  return jobs.map(({ id, kernel, state, createdAt, deviceMicros, error }) => {
    const outcome = state === "failed" ? error.code : deviceMicros === undefined ? "" : duration(deviceMicros);
    const item = element("li", "",
      row(kernel ?? id, badge(state)),
      row(muted(new Date(createdAt).toLocaleTimeString()), muted(outcome)));
    item.title = error?.detail ?? id;
    return item;
  });
}

export async function refreshPool() {
  const paths = ["v1/devices", "v1/stats", `v1/jobs?limit=${RECENT_JOBS}`];
  const [pool, { cache }, { jobs }] = await Promise.all(paths.map((path) => api.json(path)));
  draw("devices", pool, devicesPanel);
  draw("cache", cache, cachePanel);
  draw("jobs", jobs, jobsPanel);
  setOptions(byId("device"), [["", "Any"], ...pool.devices.map(({ id }) => [id, id])]);
}
