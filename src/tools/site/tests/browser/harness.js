// Opens the built site's pages in headless Chromium, or in Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { PATIENCE_MS, root, serve, site } from "./server.js";

export { root, site };
export const languages = ["en", "zh"];
export const phone = { viewport: { width: 360, height: 720 } };
export const desktop = { viewport: { width: 1280, height: 800 } };

export const labChapters = readdirSync(join(root, "chapters")).filter((folder) =>
  /^(0[7-9]|1[0-3]|27)-/.test(folder),
);

/** @typedef {import("playwright-core").Page} Page */

const { FIREFOX, CHROMIUM } = process.env;

/** @param {string} downloadsPath */
function launch(downloadsPath) {
  if (FIREFOX) {
    return firefox.launch({
      // A stock Firefox, over WebDriver BiDi. Playwright 1.65 and later send a command that Firefox 153 lacks.
      channel: "moz-firefox",
      executablePath: FIREFOX,
      downloadsPath,
      // A phone's scrollbar takes no room.
      firefoxUserPrefs: { "ui.useOverlayScrollbars": 1 },
    });
  }
  return chromium.launch({
    executablePath: CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
}

export async function start() {
  const { server, base, hitches, requested } = await serve();
  const downloads = await mkdtemp(join(tmpdir(), "raysteps-downloads-"));
  const browser = await launch(downloads);

  /**
   * Runs `use` on the page, and fails if it logs an error or asks for anything outside the site.
   * @param {string} path
   * @param {(page: Page) => Promise<unknown>} use
   * @param {import("playwright-core").BrowserContextOptions} [options]
   */
  async function visit(path, use, options) {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    /** @type {string[]} */
    const troubles = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => troubles.push(`${page.url()}: ${error}`));
    page.on(
      "console",
      (said) => said.type() === "error" && troubles.push(`${said.location().url}: ${said.text()}`),
    );
    context.on("request", (request) => {
      const isLocal = request.url().startsWith(base) || /^(blob|data):/.test(request.url());
      if (!isLocal || request.method() !== "GET") troubles.push(`${request.method()} ${request.url()}`);
    });
    try {
      await page.goto(base + path);
      await use(page);
    } finally {
      hitches.clear();
      await context.close();
    }
    assert.deepEqual(
      troubles.filter((trouble) => !trouble.includes("status of 503")),
      [],
    );
  }

  /**
   * Clicks a button, and gives the file that the browser saves.
   * @param {Page} page
   * @param {string} button
   */
  async function save(page, button) {
    if (!FIREFOX) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
      return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
    }
    // Playwright does not hear of Firefox's downloads, so the folder is watched.
    await page.click(button);
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await page.waitForTimeout(100)) {
      const name = (await readdir(downloads)).find((name) => !name.endsWith(".part"));
      if (!name) continue;
      const bytes = await readFile(join(downloads, name));
      if (bytes.length > 0) return { name, bytes };
    }
    assert.fail("nothing was saved");
  }

  async function stop() {
    await browser.close();
    server.close();
    await rm(downloads, { recursive: true, force: true });
  }
  return { base, requested, hitches, visit, save, stop };
}

/**
 * Scrolls to the lab, and waits for its first picture.
 * @param {Page} page
 */
export async function openLab(page) {
  await page.locator("#lab").scrollIntoViewIfNeeded();
  await page.waitForSelector("#lab-canvas[data-query]");
}

/**
 * Gives a file to the checker, and waits for all that it has to say.
 * @param {Page} page
 * @param {Parameters<Page["setInputFiles"]>[1]} file
 */
export async function submit(page, file) {
  await page.setInputFiles("#checker-file", file);
  return settled(page);
}

/**
 * The checker's status, once it has stopped working.
 * @param {Page} page
 */
export async function settled(page) {
  await page.waitForSelector("#checker-status[data-state]:not([data-state=working])");
  return page.innerText("#checker-status");
}

/**
 * How many values of a canvas differ from those of a PNG.
 * @param {Page} page
 * @param {string} selector
 * @param {Buffer} png
 */
export function differences(page, selector, png) {
  const compare = async (/** @type {HTMLCanvasElement} */ canvas, /** @type {string} */ encoded) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))]));
    const [ours, theirs] = [canvas, image].map((source) => {
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(source.width, source.height).getContext("2d")
      );
      context.drawImage(source, 0, 0);
      return context.getImageData(0, 0, source.width, source.height).data;
    });
    return ours.length === theirs.length ? ours.filter((value, at) => value !== theirs[at]).length : Infinity;
  };
  return page.locator(selector).evaluate(compare, png.toString("base64"));
}

/**
 * Fails unless all of each element is on the screen, and nothing lies over its middle.
 * @param {Page} page
 * @param {string[]} selectors
 */
export async function assertInView(page, ...selectors) {
  for (const selector of selectors) {
    const fault = await page
      .locator(selector)
      .first()
      .evaluate((element) => {
        const { top, bottom, left, width, height } = element.getBoundingClientRect();
        const over = document.elementFromPoint(left + width / 2, top + height / 2);
        if (height === 0 || top < 0 || bottom > innerHeight + 1) return `from ${top} to ${bottom}`;
        return element.contains(over) ? "" : `under ${over?.outerHTML.slice(0, 80)}`;
      });
    assert.ok(!fault, `${selector} is not in view, but ${fault}`);
  }
}
