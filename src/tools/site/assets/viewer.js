// Shows the learner's picture: zoom, the value of a pixel, and saving as PNG.

import { byId, create, paint, pixelAt, placeMarker, within } from "./page.js";

const canvas = byId("checker-canvas", HTMLCanvasElement);
const marker = byId("checker-marker", HTMLElement);
const sheet = byId("checker-sheet", HTMLElement);
const frame = byId("checker-frame", HTMLElement);
const [column, row, zoom] = ["column", "row", "zoom"].map((name) =>
  byId(`checker-${name}`, HTMLInputElement),
);

/** @type {(import("./page.js").Pixels & { name: string }) | undefined} */
let shown;

/**
 * @param {import("./page.js").Pixels} pixels
 * @param {string} name The name of their file.
 */
export function view(pixels, name) {
  shown = { ...pixels, name };
  paint(canvas, pixels);
  byId("checker-viewer", HTMLElement).hidden = false;
  [column.max, row.max] = [String(pixels.width - 1), String(pixels.height - 1)];
  sheet.style.setProperty("--aspect", String(pixels.width / pixels.height));
  sheet.style.setProperty("--zoom", "1");
  zoom.value = column.value = row.value = "0";
  marker.hidden = true;
  readOut();
}

/**
 * Marks this pixel, reads it out, and gives the marker.
 * @param {number[]} place
 */
export function mark(place) {
  [column.valueAsNumber, row.valueAsNumber] = place;
  markTyped();
  return marker;
}

function markTyped() {
  placeMarker(marker, typed(), canvas);
  readOut();
}

const typed = () => [within(column.valueAsNumber, canvas.width), within(row.valueAsNumber, canvas.height)];

function readOut() {
  if (!shown) return;
  const [x, y] = typed();
  const start = 4 * (y * shown.width + x);
  byId("checker-value", HTMLOutputElement).value = shown.rgba.subarray(start, start + 3).join(", ");
}

/** @param {PointerEvent} event */
function point(event) {
  [column.valueAsNumber, row.valueAsNumber] = pixelAt(canvas, event);
  readOut();
}

canvas.addEventListener("pointermove", point);
canvas.addEventListener("pointerdown", (event) => mark(pixelAt(canvas, event)));
for (const field of [column, row]) {
  field.addEventListener("input", markTyped);
  // A place outside the picture counts as its edge, which the field shows once the typing is done.
  field.addEventListener("change", () => mark(typed()));
}

zoom.addEventListener("input", () => {
  // What is in the middle stays there.
  const across = (frame.scrollLeft + frame.clientWidth / 2) / canvas.offsetWidth;
  const down = (frame.scrollTop + frame.clientHeight / 2) / canvas.offsetHeight;
  sheet.style.setProperty("--zoom", String(2 ** zoom.valueAsNumber));
  frame.scrollTo(
    across * canvas.offsetWidth - frame.clientWidth / 2,
    down * canvas.offsetHeight - frame.clientHeight / 2,
  );
});

byId("checker-save", HTMLButtonElement).addEventListener("click", () => {
  const download = `${shown?.name.replace(/\.[^.]*$/, "")}.png`;
  canvas.toBlob((png) => png && create("a", { href: URL.createObjectURL(png), download }).click());
});
