// The lab on a chapter's page. It loads nothing more until it is about to be seen.

import { addDials } from "./dials.js";
import { byId, create, paint, pixelAt, placeMarker, tag, within, words } from "./page.js";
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
const failure = byId("lab-failure", HTMLElement);
const [column, row, zoom, path] = ["column", "row", "zoom", "path"].map((name) =>
  byId(`lab-${name}`, HTMLInputElement),
);

const [back, forward] = ["back", "forward"].map((name) => byId(`lab-${name}`, HTMLButtonElement));

const address = new URLSearchParams(location.search);
let query = address.toString();
let pixel = address.has("x")
  ? ["x", "y"].map((axis) => within(Number(address.get(axis)), 2 ** 16))
  : undefined;

/** Counts the orders, so that the answer to an old one does not pull a dial back. */
let turn = 0;
/** The ray of the chosen path that is being told of. */
let current = 0;
/** Until then, the address is left as it is. */
let isTouched = false;
let addressTimer = 0;
/** @type {Worker | undefined} */
let worker;
/** @type {Description | undefined} */
let shown;
/** @type {ReturnType<typeof addDials> | undefined} */
let updateDials;

function order() {
  current = 0;
  const chapter = Number(lab.dataset.chapter);
  worker?.postMessage({ chapter, query, tag, pixel, path: path.valueAsNumber - 1, turn: ++turn });
}

/** @param {string} settings */
function turnTo(settings) {
  query = settings;
  isTouched = true;
  order();
}

/** @param {number[]} place */
function look(place) {
  pixel = place;
  isTouched = true;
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
  pixel &&= [x, y];
  [column.max, row.max, path.max] = [panel.width - 1, panel.height - 1, sideView.fan.length].map(String);
  // A number that is being typed passes through others, and must be left alone.
  if (document.activeElement !== column) column.valueAsNumber = x;
  if (document.activeElement !== row) row.valueAsNumber = y;
  placeMarker(byId("lab-marker", HTMLElement), [x, y], panel);
  byId("lab-summary", HTMLElement).textContent = sideView.summary;
  byId("lab-path-number", HTMLOutputElement).value = `${path.value} / ${path.max}`;
  tell(0);
  if (isTouched) remember();
}

/** @param {number} onward How many rays along the chosen path. */
function tell(onward) {
  if (!shown) return;
  const { rays } = shown.sideView;
  current = within(current + onward, rays.length);
  [back.disabled, forward.disabled] = [current === 0, current === rays.length - 1];
  byId("lab-event", HTMLElement).textContent = rays[current].event;
  drawSideView(byId("lab-side", SVGSVGElement), shown.sideView, zoom.valueAsNumber, current);
}

function remember() {
  if (!shown) return;
  const settings = shown.panel.dials.map(({ name, value }) => `${name}=${value}`).join("&");
  const [x, y] = pixel ?? shown.panel.pixel;
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => {
    history.replaceState(null, "", `?${settings}&x=${x}&y=${y}&zoom=${zoom.value}`);
  }, ADDRESS_DELAY_MS);
}

/** @param {Frame} frame */
function show({ rgba, passes, query: drawn }) {
  if (!shown) return;
  paint(canvas, { ...shown.panel, rgba });
  canvas.dataset.query = drawn;
  byId("lab-progress", HTMLElement).textContent = `${passes} / ${shown.panel.samples}`;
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
  worker = new Worker(new URL("lab-worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => fail("offline");
  worker.onmessage = (/** @type {MessageEvent<Description | Frame | { failure: string }>} */ { data }) => {
    if ("failure" in data) fail(data.failure);
    else if ("rgba" in data) show(data);
    else describe(data);
  };
  order();
}

canvas.addEventListener("click", (event) => {
  look(pixelAt(canvas, event));
  byId("lab-view", HTMLElement).scrollIntoView({ block: "nearest" });
});
for (const input of [column, row]) {
  input.addEventListener("input", () => {
    if (column.value && row.value)
      look([column, row].map((field) => within(field.valueAsNumber, Number(field.max) + 1)));
  });
}
path.addEventListener("input", order);
back.addEventListener("click", () => tell(-1));
forward.addEventListener("click", () => tell(1));
zoom.addEventListener("input", () => {
  tell(0);
  remember();
});
byId("lab-retry", HTMLElement).addEventListener("click", start);

new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && start(), {
  rootMargin: "400px",
}).observe(lab);
// An address with settings, and no section, was shared for the lab's sake.
if (address.has("zoom") && !location.hash) addEventListener("load", () => lab.scrollIntoView());
