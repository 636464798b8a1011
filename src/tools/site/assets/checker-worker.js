// Reads one file and diagnoses it. Its bytes go nowhere but into the WebAssembly.

import init, { admit, diagnose, view } from "./checker/raysteps.js";

/** Enough of a file to hold its header. */
const START_BYTES = 512;

/** @param {import("./checker/raysteps.js").Picture} picture */
function taken(picture) {
  const { label, width, height, rgba } = picture;
  picture.free();
  return { label, width, height, rgba };
}

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @typedef {{ module: WebAssembly.Module, file: Blob, step: string, tag: string }} Order */

onmessage = async (/** @type {MessageEvent<Order>} */ { data: { module, file, step, tag } }) => {
  try {
    await init({ module_or_path: module });
    admit(file.size, await bytesOf(file.slice(0, START_BYTES)), tag);
    const bytes = await bytesOf(file);
    const picture = taken(view(bytes, tag));
    postMessage({ picture }, { transfer: [picture.rgba.buffer] });
    const answer = diagnose(bytes, step, tag);
    postMessage({ answer: { layout: answer.layout, json: answer.json } });
    postMessage({ panels: answer.panels(tag).map(taken) });
    answer.free();
  } catch (why) {
    // The tool refuses in words. The browser cannot read a folder, or a file that has changed since it was chosen.
    if (typeof why === "string") postMessage({ refusal: why });
    else postMessage({ failure: why instanceof DOMException ? "unreadable" : "memory" });
  }
};
