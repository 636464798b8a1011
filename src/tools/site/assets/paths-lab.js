// The first book's labs, which show a pixel's paths from the side.

import { openLab } from "./lab.js";
import { byId, pixelAt, placeMarker, within } from "./page.js";
import { drawSideView } from "./side-view.js";

/**
 * @typedef {import("./side-view.js").SideView} SideView
 * @typedef {{ sideView: SideView, pixel: number[], zoom: number }} Told With the pixel and zoom to start at.
 */

const canvas = byId("lab-canvas", HTMLCanvasElement);
const side = byId("lab-side", SVGSVGElement);
const [column, row, zoom, path] = ["column", "row", "zoom", "path"].map((name) =>
  byId(`lab-${name}`, HTMLInputElement),
);
const [back, forward] = ["back", "forward"].map((name) => byId(`lab-${name}`, HTMLButtonElement));

/**
 * `path`, and the `ray` of it that is being told of, count from 1.
 * @type {Record<"x" | "y" | "zoom" | "path" | "ray", number | undefined>}
 */
const state = { x: undefined, y: undefined, zoom: undefined, path: undefined, ray: undefined };
/** @type {SideView | undefined} */
let shown;
/** @type {HTMLInputElement | undefined} A number that is being typed passes through others, and is left alone. */
let beingTyped;

const { reorder, writeAddress } = openLab({
  worker: "lab-worker.js",
  state,
  show,
  onTurn: () => (state.ray = 1),
});

/** @type {(told: Told, panel: import("./dials.js").Panel) => void} */
function show(told, panel) {
  shown = told.sideView;
  state.x = within(state.x ?? told.pixel[0], panel.width);
  state.y = within(state.y ?? told.pixel[1], panel.height);
  state.zoom = within(state.zoom ?? told.zoom, Number(zoom.max) + 1);
  state.path = 1 + within((state.path ?? 1) - 1, shown.fan.length);

  [column.max, row.max, path.max] = [panel.width - 1, panel.height - 1, shown.fan.length].map(String);
  if (beingTyped !== column) column.valueAsNumber = state.x;
  if (beingTyped !== row) row.valueAsNumber = state.y;
  [zoom.valueAsNumber, path.valueAsNumber] = [state.zoom, state.path];
  placeMarker(byId("lab-marker", HTMLElement), [state.x, state.y], panel);
  byId("lab-summary", HTMLElement).textContent = shown.summary;
  byId("lab-path-number", HTMLOutputElement).value = `${path.value} / ${path.max}`;
  tell(0);
}

/** @param {number} onward How many rays along the chosen path. */
function tell(onward) {
  if (!shown) return;
  const current = within((state.ray ?? 1) - 1 + onward, shown.rays.length);
  state.ray = current + 1;
  // A button that was really disabled would drop the keyboard's focus.
  [back.ariaDisabled, forward.ariaDisabled] = [current === 0, state.ray === shown.rays.length].map(String);
  byId("lab-event", HTMLElement).textContent = shown.rays[current].event;
  drawSideView(side, shown, zoom.valueAsNumber, current);
}

/** @param {Partial<typeof state>} change */
function look(change) {
  Object.assign(state, change, { ray: 1 });
  reorder();
}

/** @param {number} onward */
function redraw(onward) {
  tell(onward);
  writeAddress();
}

canvas.addEventListener("click", (event) => {
  const [x, y] = pixelAt(canvas, event);
  look({ x, y });
  // The menu covers the top of the screen, and on a phone so does the picture.
  const [picture, view] = [byId("lab-top", HTMLElement), byId("lab-view", HTMLElement)];
  const isAbove = getComputedStyle(picture).position === "sticky" && picture.offsetLeft === view.offsetLeft;
  side.style.scrollMarginTop = `calc(var(--menu-bar-height) + ${isAbove ? picture.offsetHeight : 0}px)`;
  // If the drawing and its words do not both fit, the drawing wins.
  for (const part of [view, side]) part.scrollIntoView({ block: "nearest" });
});
for (const [name, field] of Object.entries({ x: column, y: row })) {
  field.addEventListener("input", () => {
    beingTyped = field;
    if (field.value) look({ [name]: field.valueAsNumber });
  });
  field.addEventListener("change", () => {
    beingTyped = undefined;
    reorder();
  });
  // An edit that is undone ends with no change.
  field.addEventListener("blur", () => (beingTyped = undefined));
}
path.addEventListener("input", () => look({ path: path.valueAsNumber }));
back.addEventListener("click", () => redraw(-1));
forward.addEventListener("click", () => redraw(1));
zoom.addEventListener("input", () => {
  state.zoom = zoom.valueAsNumber;
  redraw(0);
});
