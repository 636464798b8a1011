// Prints the site's figures for the manual. The pictures to diagnose are its arguments.

import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { labChapters, openLab, root, settled, start } from "./harness.js";

const { visit, stop } = await start();

/**
 * In the page: the milliseconds from each stop of each slider to its first picture, and the longest
 * wait between two frames of the page.
 */
async function turnEveryDial() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("lab-canvas"));
  let [last, longestFrame] = [performance.now(), 0];
  const onFrame = () => {
    [longestFrame, last] = [Math.max(longestFrame, performance.now() - last), performance.now()];
    requestAnimationFrame(onFrame);
  };
  onFrame();
  const times = [];
  for (const slider of /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("#lab-dials [type=range]")
  )) {
    const first = slider.valueAsNumber;
    for (const stop of [...Array(Number(slider.max) + 1).keys()].filter((stop) => stop !== first)) {
      const [before, started] = [canvas.dataset.query, performance.now()];
      slider.valueAsNumber = stop;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      do await new Promise(requestAnimationFrame);
      while (canvas.dataset.query === before);
      times.push(performance.now() - started);
      await new Promise((rested) => setTimeout(rested, 120));
    }
  }
  return { times, longestFrame };
}

/** In the page: measures from the choice of a file to the text of its answer. */
function timeTheNextAnswer() {
  addEventListener("change", () => performance.mark("chosen"), { capture: true, once: true });
  new MutationObserver((_, observer) => {
    performance.measure("answer", "chosen");
    observer.disconnect();
  }).observe(/** @type {Node} */ (document.getElementById("checker-verdict")), { childList: true });
}

/** @param {number[]} values */
function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1].toFixed(1)}, worst ${sorted[sorted.length - 1].toFixed(1)}`;
}

for (const chapter of labChapters) {
  await visit(`en/${chapter}/index.html`, async (page) => {
    await openLab(page);
    const { times, longestFrame } = await page.evaluate(turnEveryDial);
    console.log(
      `${chapter}: ms to a first picture: ${spread(times)}; longest frame ${longestFrame.toFixed(0)}`,
    );
  });
}

await visit("en/check-my-picture/index.html", async (page) => {
  const ratios = [];
  for (const file of process.argv.slice(2)) {
    const started = performance.now();
    spawnSync(join(root, "target/debug/raysteps"), ["check", file]);
    const tool = performance.now() - started;
    await page.evaluate(timeTheNextAnswer);
    await page.setInputFiles("#checker-file", file);
    await settled(page);
    const browser = await page.evaluate(() => performance.getEntriesByName("answer").at(-1)?.duration ?? NaN);
    console.log(`${basename(file)}: tool ${tool.toFixed(0)} ms, browser ${browser.toFixed(0)} ms`);
    ratios.push(browser / tool);
  }
  if (ratios.length > 0) console.log(`The browser's time over the tool's: ${spread(ratios)}`);
});
await stop();
