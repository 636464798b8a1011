// The lab on a chapter's page. It loads nothing more until it is about to be seen.

import { addDials } from "./dials.js";
import { byId, create, paint, pixelAt, tag, within } from "./page.js";
import { drawSideView } from "./side-view.js";

/**
 * @typedef {import("./dials.js").Panel} Panel
 * @typedef {import("./side-view.js").SideView} SideView
 * @typedef {{ turn: number, panel: Panel, sideView: SideView }} Description
 * @typedef {{ rgba: Uint8Array, passes: number, query: string }} Frame
 */

/** Safari allows a hundred changes of address in half a minute. */
const ADDRESS_DELAY_MS = 350;

const lab = byId("lab", HTMLElement);
const canvas = byId("lab-canvas", HTMLCanvasElement);
const [column, row, zoom] = ["column", "row", "zoom"].map((name) => byId(`lab-${name}`, HTMLInputElement));

const address = new URLSearchParams(location.search);
let query = address.toString();
let pixel = address.has("x")
  ? ["x", "y"].map((axis) => within(Number(address.get(axis)), 2 ** 16))
  : undefined;

/** Counts the orders, so that the answer to an old one does not pull a dial back. */
let turn = 0;
let addressTimer = 0;
/** @type {Worker | undefined} */
let worker;
/** @type {Description | undefined} */
let shown;
/** @type {ReturnType<typeof addDials> | undefined} */
let updateDials;

function order() {
  worker?.postMessage({ chapter: Number(lab.dataset.chapter), query, tag, pixel, turn: ++turn });
}

/** @param {string} settings */
function turnTo(settings) {
  query = settings;
  order();
}

/** @param {number[]} place */
function look(place) {
  pixel = place;
  order();
}

/** @param {Description} description */
function describe(description) {
  const { panel, sideView } = description;
  if (!updateDials) {
    updateDials = addDials(byId("lab-dials", HTMLElement), panel.dials, turnTo);
    const buttons = panel.steps.map((step) =>
      create("button", { textContent: step.name, value: step.query, onclick: () => turnTo(step.query) }),
    );
    byId("lab-steps", HTMLElement).append(...buttons);
    zoom.value = address.get("zoom") ?? String(panel.zoom);
    byId("lab-hint", HTMLElement).textContent = panel.hint;
    byId("lab-fallback", HTMLElement).hidden = true;
    byId("lab-live", HTMLElement).hidden = false;
  }
  shown = description;
  if (description.turn !== turn) return;
  updateDials(panel.dials);
  const [x, y] = (pixel ?? panel.pixel).map((place, axis) =>
    within(place, [panel.width, panel.height][axis]),
  );
  Object.assign(column, { max: panel.width - 1, value: x });
  Object.assign(row, { max: panel.height - 1, value: y });
  const marker = byId("lab-marker", HTMLElement).style;
  [marker.left, marker.top] = [(x + 0.5) / panel.width, (y + 0.5) / panel.height].map(
    (share) => `${100 * share}%`,
  );
  byId("lab-summary", HTMLElement).textContent = sideView.summary;
  drawSideView(byId("lab-side", SVGSVGElement), sideView, zoom.valueAsNumber);
  if (turn > 1) remember(panel);
}

/** @param {Panel} panel */
function remember({ dials }) {
  const settings = dials.map(({ name, value }) => `${name}=${value}`).join("&");
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => {
    history.replaceState(null, "", `?${settings}&x=${column.value}&y=${row.value}&zoom=${zoom.value}`);
    document.dispatchEvent(new Event("settingschange"));
  }, ADDRESS_DELAY_MS);
}

/** @param {Frame} frame */
function show({ rgba, passes, query: drawn }) {
  if (!shown) return;
  paint(canvas, { ...shown.panel, rgba });
  canvas.dataset.query = drawn;
  byId("lab-progress", HTMLElement).textContent = `${passes} / ${shown.panel.samples}`;
}

function start() {
  if (worker) return;
  worker = new Worker(new URL("lab-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (/** @type {MessageEvent<Description | Frame>} */ { data }) =>
    "rgba" in data ? show(data) : describe(data);
  order();
}

canvas.addEventListener("click", (event) => look(pixelAt(canvas, event)));
for (const input of [column, row]) {
  input.addEventListener("input", () => {
    if (column.value && row.value)
      look([column, row].map((field) => within(field.valueAsNumber, Number(field.max) + 1)));
  });
}
zoom.addEventListener("input", order);
// The book turns the page on an arrow key, which here belongs to the control.
lab.addEventListener("keydown", (event) => event.stopPropagation());

new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && start(), {
  rootMargin: "400px",
}).observe(lab);
// An address with settings was shared for the lab's sake.
if (address.has("zoom")) addEventListener("load", () => lab.scrollIntoView());
