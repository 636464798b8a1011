// In a worker: renders a lab's picture in short slices, so that a turned dial is heard at once.

/**
 * @typedef {import("./dials.js").Panel} Panel
 * @typedef {{ chapter: number, query: string, tag: string, turn: number, state: Record<string, number | undefined> }} Order
 * @typedef {Pick<import("./lab/raysteps.js").Lab, "panel" | "advance" | "passes" | "picture" | "free">} AnyLab
 */
/**
 * @template Told
 * @typedef {object} News
 * @property {string} [failure]
 * @property {number} [turn] That of the last order.
 * @property {Panel} [panel] In answer to an order.
 * @property {{ rgba: Uint8Array, passes: number }} [picture]
 * @property {Told} [told] What this kind of lab shows beside the picture.
 */

/** Samples between looks at the clock: a few milliseconds, even when acne traps every ray. */
const SAMPLES_AT_ONCE = 1000;
const SLICE_MS = 8;
/** Sending a picture costs as much as a slice, and the eye needs no more than this. */
const PICTURE_EVERY_MS = 150;

/**
 * Answers the page's orders from now on.
 * @template {AnyLab} Lab
 * @param {Promise<unknown>} loading The WebAssembly.
 * @param {object} kind
 * @param {(order: Order) => Lab} kind.open
 * @param {(lab: Lab, order: Order, panel: any) => unknown} [kind.onOrder] What to tell in answer to an order. A kind's panel may have fields of its own.
 * @param {(lab: Lab) => unknown} [kind.onPicture] What to tell with each picture.
 */
export function serve(loading, { open, onOrder, onPicture }) {
  /** @type {Order | undefined} */
  let waiting;
  /** @type {{ lab: Lab, order: Order, panel: Panel } | undefined} */
  let current;
  let [isScheduled, sentAt] = [false, 0];

  /** A failure is told at once, since it may come before any order. */
  const isReady = loading.then(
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
    let lab = current?.lab;
    if (!lab || current?.order.query !== order.query) {
      lab?.free();
      lab = open(order);
    }
    current = { lab, order, panel: JSON.parse(lab.panel(order.tag)) };
    postMessage({ turn: order.turn, panel: current.panel, told: onOrder?.(lab, order, current.panel) });
    // The page has dropped any picture that crossed this order on its way.
    send(current);
  }

  /** @param {NonNullable<typeof current>} render */
  function sharpen(render) {
    const { lab, panel } = render;
    const [until, before] = [performance.now() + SLICE_MS, lab.passes()];
    while (lab.passes() === before && performance.now() < until) lab.advance(SAMPLES_AT_ONCE);
    const isDue = before === 0 || performance.now() - sentAt > PICTURE_EVERY_MS;
    if (lab.passes() > before && (isDue || lab.passes() === panel.samples)) send(render);
  }

  /** @param {NonNullable<typeof current>} render */
  function send({ lab, order }) {
    const picture = { rgba: lab.picture(), passes: lab.passes() };
    postMessage({ turn: order.turn, picture, told: onPicture?.(lab) }, { transfer: [picture.rgba.buffer] });
    sentAt = performance.now();
  }
}
