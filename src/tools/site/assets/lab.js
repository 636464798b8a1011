// What every lab does: its dials, its picture and its address. It loads nothing more until it is about to be seen.

import { onReturn, remember } from "./address.js";
import { dialNames, queryOfControls, showDials } from "./dials.js";
import { byId, paint, tag, words } from "./page.js";

/** @typedef {import("./dials.js").Panel} Panel */
/**
 * What one kind of lab shows beside the picture. `Told` is what its worker says of that.
 * @template Told
 * @typedef {object} Details
 * @property {string} worker The file's name.
 * @property {(told: Told, panel: Panel) => void} show
 * @property {Record<string, number | undefined>} state By the names in the address. Undefined means the default.
 * @property {() => void} [onTurn]
 */

const lab = byId("lab", HTMLElement);
const canvas = byId("lab-canvas", HTMLCanvasElement);
const failure = byId("lab-failure", HTMLElement);

/**
 * Gives the functions to call when the details' state has changed: one if the worker must hear of it, one if not.
 * @template Told
 * @param {Details<Told>} details
 */
export function openLab(details) {
  const { state } = details;
  /** Where the dials are to stand. */
  let query = "";
  /** Counts the orders, so that the answer to an old one does not pull a dial back. */
  let turn = 0;
  /** Until then, the address is left as it is. */
  let isTouched = false;
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Panel | undefined} */
  let panel;

  function order() {
    worker?.postMessage({ chapter: Number(lab.dataset.chapter), query, tag, state, turn: ++turn });
  }

  function readAddress() {
    const address = new URLSearchParams(location.search);
    query = dialNames.flatMap((name) => (address.has(name) ? `${name}=${address.get(name)}` : [])).join("&");
    for (const name in state) state[name] = address.has(name) ? Number(address.get(name)) || 0 : undefined;
    isTouched = false;
    order();
  }

  function writeAddress() {
    if (!panel) return;
    const pairs = [...panel.dials.map(({ name, value }) => [name, value]), ...Object.entries(state)];
    remember(pairs.map((pair) => pair.join("=")).join("&"));
  }

  function reorder() {
    isTouched = true;
    order();
  }

  /** @param {string} settings */
  function turnTo(settings) {
    query = settings;
    details.onTurn?.();
    reorder();
  }

  /** @param {import("./render-loop.js").News<Told>} news */
  function hear({ failure, panel: described, turn: answered, told, picture }) {
    if (failure) return fail(failure);
    if (answered !== turn) return;
    if (described) {
      panel = described;
      showDials(panel.dials);
      byId("lab-live", HTMLFieldSetElement).disabled = false;
    }
    if (!panel) return;
    if (told) details.show(told, panel);
    if (described && isTouched) writeAddress();
    if (picture) {
      paint(canvas, { ...panel, rgba: picture.rgba });
      canvas.dataset.query = query;
      byId("lab-progress", HTMLElement).textContent = `${picture.passes} / ${panel.samples}`;
    }
  }

  /** @param {string} cause One of the failure's `data-` attributes. */
  function fail(cause) {
    worker?.terminate();
    worker = undefined;
    byId("lab-cause", HTMLElement).textContent = words(failure, cause);
    failure.hidden = false;
  }

  function start() {
    if (worker) return;
    failure.hidden = true;
    worker = new Worker(new URL(details.worker, import.meta.url), { type: "module" });
    worker.onerror = () => fail("offline");
    worker.onmessage = ({ data }) => hear(data);
    order();
  }

  readAddress();
  onReturn(readAddress);
  byId("lab-dials", HTMLElement).addEventListener(
    "input",
    () => panel && turnTo(queryOfControls(panel.dials)),
  );
  for (const button of byId("lab-steps", HTMLElement).querySelectorAll("button"))
    button.addEventListener("click", () => turnTo(button.value));
  byId("lab-retry", HTMLElement).addEventListener("click", start);
  new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && start(), {
    rootMargin: "400px",
  }).observe(lab);

  // A new visit with settings, and no section, was shared for the lab's sake.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const hasSettings = query || Object.values(state).some((value) => value !== undefined);
  if (hasSettings && !location.hash && visit?.type === "navigate")
    addEventListener("load", () => lab.scrollIntoView());

  return { reorder, writeAddress };
}
