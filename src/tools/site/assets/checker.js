// "Check my picture": takes a file, has a worker diagnose it, and says how that is going.

import { explain, prose } from "./answer.js";
import { forget, keep, kept } from "./kept-file.js";
import { byId, create, download, paint, tag, words } from "./page.js";
import { view } from "./viewer.js";

/**
 * @typedef {import("./page.js").Pixels & { label: string }} Picture
 * @typedef {object} News
 * @property {Picture} [picture]
 * @property {{ layout: string, json: string }} [answer]
 * @property {Picture[]} [panels]
 * @property {string} [refusal] The tool's own words.
 * @property {"unreadable" | "memory"} [failure]
 */

const chooser = byId("checker-file", HTMLInputElement);
const step = byId("checker-step", HTMLSelectElement);
const status = byId("checker-status", HTMLElement);
const retry = byId("checker-retry", HTMLButtonElement);
const panels = byId("checker-panels", HTMLElement);

/**
 * Compiled once and lent to each worker, so that only the first file waits for the browser to optimise it.
 * @type {Promise<WebAssembly.Module>}
 */
let compiled = compile();
/** Counts the choices, so that a slow one does not replace a later one. */
let turn = 0;
/** @type {Worker | undefined} */
let worker;
let again = () => {};

function compile() {
  const module = download(new URL("checker/raysteps_bg.wasm", import.meta.url))
    .then((blob) => blob.arrayBuffer())
    .then(WebAssembly.compile);
  // A failure is told when there is a file to check.
  module.catch(() => {});
  return module;
}

/**
 * @param {string} name
 * @param {string} state One of the status's `data-` attributes, or `refused` with the tool's words.
 */
function report(name, state, text = words(status, state)) {
  status.dataset.state = state;
  status.replaceChildren(name + words(status, "colon"), ...prose(text).childNodes);
  retry.hidden = state !== "offline";
}

/**
 * @param {string} name
 * @param {() => File | Promise<File>} source
 */
async function check(name, source) {
  const own = ++turn;
  again = () => check(name, source);
  // A new worker for each file ends the last search, and gives back its memory.
  worker?.terminate();
  forget();
  for (const part of ["viewer", "answer", "details"]) byId(`checker-${part}`, HTMLElement).hidden = true;
  panels.replaceChildren();
  report(name, "working");
  status.scrollIntoView();
  try {
    compiled = compiled.catch(compile);
    const [module, file] = await Promise.all([compiled, source()]);
    if (own === turn) diagnose(module, file);
  } catch (why) {
    if (own === turn) report(name, why instanceof WebAssembly.CompileError ? "unsupported" : "offline");
  }
}

/** @type {(module: WebAssembly.Module, file: File) => void} */
function diagnose(module, file) {
  const choice = { file, step: step.value };
  /** @type {News[]} */
  const news = [];
  keep(choice);
  worker = new Worker(new URL("checker-worker.js", import.meta.url), { type: "module" });
  // The worker catches its own errors, so this one is that it did not load.
  worker.onerror = () => report(file.name, "offline");
  worker.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
    show(data, file.name);
    if (data.answer) status.scrollIntoView();
    news.push(data);
    if (data.panels || data.refusal) keep({ ...choice, outcome: { tag, news } });
  };
  worker.postMessage({ module, tag, ...choice });
}

/** @type {(news: News, name: string) => void} */
function show({ picture, answer, panels: pictures, refusal, failure }, name) {
  if (picture) view(picture, name);
  if (answer) {
    explain(JSON.parse(answer.layout));
    byId("checker-chosen", HTMLElement).hidden = !step.value;
    byId("checker-chosen-step", HTMLElement).textContent = step.value;
    byId("checker-json", HTMLElement).textContent = answer.json;
    byId("checker-details", HTMLElement).hidden = false;
  }
  if (pictures) panels.append(...pictures.map(figure));
  if (pictures) report(name, "done");
  if (refusal) report(name, "refused", refusal);
  if (failure) report(name, failure);
}

/** @param {Picture} picture */
function figure(picture) {
  const [element, canvas] = [create("figure"), create("canvas", { role: "img", ariaLabel: picture.label })];
  paint(canvas, picture);
  element.append(create("figcaption", { textContent: picture.label }), canvas);
  return element;
}

/** @param {File | undefined} file */
function choose(file) {
  if (file) check(file.name, () => file);
}

/**
 * A file, or the text of a PPM.
 * @param {DataTransfer | null} data
 */
function fileIn(data) {
  const text = data?.getData("text/plain") ?? "";
  return data?.files[0] ?? (/^\s*P3\s+[\d#]/m.test(text) ? new File([text], "text.ppm") : undefined);
}

chooser.addEventListener("change", () => {
  choose(chooser.files?.[0]);
  // Choosing the same file again, after a new render, must count as a change.
  chooser.value = "";
});
step.addEventListener("change", () => again());
byId("checker-any-step", HTMLElement).addEventListener("click", () => {
  step.value = "";
  again();
});
retry.addEventListener("click", () => again());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  choose(event.dataTransfer?.files[0]);
});
addEventListener("paste", (event) => choose(fileIn(event.clipboardData)));
for (const button of byId("checker-examples", HTMLElement).querySelectorAll("button")) {
  const [name, { src }] = [button.textContent ?? "", /** @type {HTMLImageElement} */ (button.firstChild)];
  button.addEventListener("click", () => {
    step.value = "";
    check(name, async () => new File([await download(src)], name));
  });
}

// The answer comes too late for the browser to scroll back to it by itself.
const readingAt = history.state?.readingAt;
const earlier = await kept();
if (earlier && turn === 0) {
  const { file, outcome } = earlier;
  step.value = earlier.step;
  if (outcome?.tag === tag) {
    again = () => choose(file);
    for (const news of outcome.news) show(news, file.name);
    if (status.dataset.state === "done") report(file.name, "kept");
    if (readingAt === undefined) status.scrollIntoView();
    else scrollTo(0, readingAt);
  } else {
    choose(file);
  }
}
