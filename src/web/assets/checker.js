// "Check my picture". Whatever comes from a file is put on the page as text, never as markup.

import { byId, create, paint, tag } from "./page.js";
import { view } from "./viewer.js";

/**
 * @typedef {import("./page.js").Pixels & { label: string }} Picture
 * @typedef {{ text: string, heading: string, json: string }} Answer
 * @typedef {{ picture?: Picture, answer?: Answer, panels?: Picture[], refusal?: string }} News
 */

const chooser = byId("checker-file", HTMLInputElement);
const step = byId("checker-step", HTMLSelectElement);
const status = byId("checker-status", HTMLElement);
const panels = byId("checker-panels", HTMLElement);

/** Compiled once and lent to each worker, so that only the first file waits for the browser to optimise it. */
const compiled = fetch(new URL("checker/raysteps_bg.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then(WebAssembly.compile);

/** @type {File | undefined} */
let latest;
/** @type {Worker | undefined} */
let worker;

/** @param {File | undefined} file */
function check(file) {
  if (!file) return;
  latest = file;
  /** @param {string | undefined} words */
  const report = (words) => (status.textContent = `${file.name}${status.dataset.colon}${words}`);
  report(status.dataset.working);
  for (const part of ["viewer", "answer"]) byId(`checker-${part}`, HTMLElement).hidden = true;
  panels.replaceChildren();

  // A new worker for each file ends the last search, and gives back its memory.
  worker?.terminate();
  worker = new Worker(new URL("checker-worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => report(status.dataset.failed);
  worker.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
    if (data.picture) view(data.picture, file.name);
    if (data.answer) explain(data.answer);
    if (data.panels) panels.append(...data.panels.map(figure));
    if (data.panels) report(status.dataset.done);
    if (data.refusal !== undefined) report(data.refusal || status.dataset.failed);
  };
  const own = worker;
  compiled.then(
    (module) => own.postMessage({ module, file, step: step.value, tag }),
    () => report(status.dataset.failed),
  );
}

/** @param {Answer} answer */
function explain({ text, heading, json }) {
  byId("checker-text", HTMLElement).textContent = text;
  byId("checker-json", HTMLElement).textContent = json;
  /** @type {string} */
  const section = JSON.parse(json).read ?? "";
  const href = section.replace("chapters/", "../").replace(/README(\.zh)?\.md/, "index.html");
  Object.assign(byId("checker-link", HTMLAnchorElement), { href, textContent: heading });
  byId("checker-reading", HTMLElement).hidden = !section;
  byId("checker-answer", HTMLElement).hidden = false;
}

/** @param {Picture} picture */
function figure(picture) {
  const [element, canvas] = [create("figure"), create("canvas", { role: "img", ariaLabel: picture.label })];
  paint(canvas, picture);
  element.append(create("figcaption", { textContent: picture.label }), canvas);
  return element;
}

/**
 * A file, or the text of a PPM.
 * @param {DataTransfer | null} data
 */
function fileIn(data) {
  const text = data?.getData("text/plain");
  return data?.files[0] ?? (text ? new File([text], "text.ppm") : undefined);
}

chooser.addEventListener("change", () => {
  check(chooser.files?.[0]);
  // Choosing the same file again, after a new render, must count as a change.
  chooser.value = "";
});
step.addEventListener("change", () => check(latest));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  check(event.dataTransfer?.files[0]);
});
addEventListener("paste", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target !== chooser;
  if (!isTyping) check(fileIn(event.clipboardData));
});
for (const button of byId("checker-examples", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    const example = await fetch(/** @type {HTMLImageElement} */ (button.firstChild).src);
    check(new File([await example.blob()], button.textContent ?? ""));
  });
}
// The book turns the page on an arrow key, which here belongs to the control.
byId("checker", HTMLElement).addEventListener("keydown", (event) => event.stopPropagation());
