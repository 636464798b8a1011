// Drives WebKitGTK's MiniBrowser by WebDriver, on a screen of its own. Playwright needs a WebKit of its own making.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS } from "./server.js";

const POLL_MS = 100;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

/**
 * Tries until the result is truthy.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {string} what
 */
async function patiently(attempt, what) {
  let why;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(POLL_MS)) {
    const result = await attempt().catch((error) => void (why = error));
    if (result) return result;
  }
  throw new Error(`timed out on ${what}`, { cause: why });
}

export async function launch() {
  const port = await freePort();
  const flags = [
    "--auto-servernum",
    "--server-args=-screen 0 1280x900x24",
    "WebKitWebDriver",
    `--port=${port}`,
  ];
  // In a group of its own, so that the screen and the browser end with it.
  const driver = spawn("xvfb-run", flags, { detached: true, stdio: "ignore" });
  await once(driver, "spawn");

  /** @type {(path: string, body?: object, method?: string) => Promise<any>} */
  async function send(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await patiently(() => send("/status"), "WebKitWebDriver");
  const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
  await send(`${session}/window/rect`, { width: 1280, height: 800 });

  /**
   * Runs a function in the page.
   * @type {<A extends unknown[], R>(code: (...args: A) => R, ...args: A) => Promise<Awaited<R>>}
   */
  const run = (code, ...args) =>
    send(`${session}/execute/sync`, { script: `return (${code})(...arguments)`, args });

  /** @param {string} selector */
  async function element(selector) {
    const find = () => send(`${session}/element`, { using: "css selector", value: selector });
    return `${session}/element/${Object.values(await patiently(find, selector))[0]}`;
  }

  /** The driver answers before the page has its pictures. @type {(way: string, body: object) => Promise<void>} */
  async function navigate(way, body) {
    await send(`${session}/${way}`, body);
    await patiently(() => run(() => document.readyState === "complete"), "the page's load");
    await run(() => new Promise(requestAnimationFrame));
  }

  return {
    run,
    /** @param {string} url */
    open: (url) => navigate("url", { url }),
    reload: () => navigate("refresh", {}),
    back: () => navigate("back", {}),
    /** @param {string} selector */
    click: async (selector) => send(`${await element(selector)}/click`, {}),
    /**
     * Opens a link's address. The driver may never answer a click that leaves the page.
     * @param {string} selector
     */
    async follow(selector) {
      await element(selector);
      const url = await run((selector) => {
        const link = /** @type {HTMLAnchorElement} */ (document.querySelector(selector));
        link.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
        return link.href;
      }, selector);
      await navigate("url", { url });
    },
    /** @type {(selector: string, text: string) => Promise<void>} */
    type: async (selector, text) => send(`${await element(selector)}/value`, { text }),
    /**
     * Waits for an element whose text matches, and gives that text.
     * @type {(selector: string, pattern: RegExp) => Promise<string>}
     */
    textOf: (selector, pattern) =>
      patiently(async () => {
        const text = (await run((selector) => document.querySelector(selector)?.textContent, selector)) ?? "";
        return pattern.test(text) ? text : "";
      }, `${selector} with ${pattern}`),
    async close() {
      await send(session, undefined, "DELETE").finally(() => process.kill(-Number(driver.pid)));
    },
  };
}
