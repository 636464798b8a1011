// Serves the built site under a sub-path, and opens its pages in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = join(root, "target/site");
export const languages = ["en", "zh"];
export const phone = { viewport: { width: 360, height: 740 } };

const SUB_PATH = "/some/where/";
/** Long enough for a whole render on a busy computer. */
const PATIENCE_MS = 300_000;
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @typedef {import("playwright-core").Page} Page */

export async function start() {
  /** @type {string[]} */
  const requested = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    requested.push(path);
    const isOurs = path.startsWith(SUB_PATH) && request.method === "GET";
    const body = isOurs && (await readFile(join(site, path.slice(SUB_PATH.length))).catch(() => null));
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const base = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${SUB_PATH}`;
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });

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
      await context.close();
    }
    assert.deepEqual(troubles, []);
  }

  async function stop() {
    await browser.close();
    server.close();
  }
  return { base, requested, visit, stop };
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
  await page.waitForFunction(() => {
    const status = document.getElementById("checker-status");
    return status?.textContent && !status.textContent.endsWith(status.dataset.working ?? "");
  });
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
