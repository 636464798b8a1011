// Renders the lab's picture in short slices, so that a turned dial is heard at once.

import init, { Lab } from "./lab/raysteps.js";

/** @typedef {{ chapter: number, query: string, tag: string, turn: number, path: number, pixel?: number[] }} Order */

/** Samples between looks at the clock: a few milliseconds, even when acne traps every ray. */
const SAMPLES_AT_ONCE = 1000;
const SLICE_MS = 8;
/** Sending a picture costs as much as a slice, and the eye needs no more than this. */
const PICTURE_EVERY_MS = 150;

/** @type {Order | undefined} */
let waiting;
/** @type {{ lab: Lab, query: string, panel: import("./dials.js").Panel, sentAt: number } | undefined} */
let current;
let isScheduled = false;

/** Whether the WebAssembly has loaded. A failure is told at once, since it may come before any order. */
const isReady = init().then(
  () => true,
  (why) => {
    postMessage({ failure: why instanceof WebAssembly.CompileError ? "unsupported" : "offline" });
    return false;
  },
);
// A message to oneself lets others in between, without a timer's least delay.
const { port1: wake, port2: woken } = new MessageChannel();
woken.onmessage = work;

onmessage = async (/** @type {MessageEvent<Order>} */ { data }) => {
  waiting = data;
  if (await isReady) schedule();
};

function schedule() {
  if (!isScheduled) wake.postMessage(null);
  isScheduled = true;
}

function work() {
  isScheduled = false;
  if (waiting) accept(waiting);
  else if (current) sharpen(current);
  waiting = undefined;
  if (current && current.lab.passes() < current.panel.samples) schedule();
}

/** @param {Order} order */
function accept(order) {
  const before = current;
  if (current?.query !== order.query) {
    current?.lab.free();
    const lab = /** @type {Lab} */ (Lab.open(order.chapter, order.query));
    current = { lab, query: order.query, panel: JSON.parse(lab.panel(order.tag)), sentAt: 0 };
  }
  const { lab, panel } = current;
  const [column, row] = order.pixel ?? panel.pixel;
  postMessage({
    turn: order.turn,
    panel,
    sideView: JSON.parse(lab.side_view(column, row, order.path, order.tag)),
  });
  if (current !== before) send(current);
}

/** @param {NonNullable<typeof current>} render */
function sharpen(render) {
  const { lab, panel } = render;
  const [until, before] = [performance.now() + SLICE_MS, lab.passes()];
  while (lab.passes() === before && performance.now() < until) lab.advance(SAMPLES_AT_ONCE);
  const isDue = before === 0 || performance.now() - render.sentAt > PICTURE_EVERY_MS;
  if (lab.passes() > before && (isDue || lab.passes() === panel.samples)) send(render);
}

/** @param {NonNullable<typeof current>} render */
function send(render) {
  const [rgba, passes] = [render.lab.picture(), render.lab.passes()];
  postMessage({ rgba, passes, query: render.query }, { transfer: [rgba.buffer] });
  render.sentAt = performance.now();
}
