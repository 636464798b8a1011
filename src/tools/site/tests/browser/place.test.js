// A page keeps its place: when the lab loads, the language changes, or one comes back.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertInView, desktop, labChapters, languages, openLab, phone, start } from "./harness.js";

const { base, visit, stop } = await start();
after(stop);

/** @typedef {import("./harness.js").Page} Page */

/** @type {(page: Page, selector: string) => Promise<number>} */
const topOf = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => element.getBoundingClientRect().top);

/** @type {(page: Page, selector: string, y: number) => Promise<void>} */
const scrollTo = (page, selector, y) =>
  page
    .locator(selector)
    .first()
    .evaluate((element, y) => scrollBy(0, element.getBoundingClientRect().top - y), y);

/**
 * Switches language, without Playwright's scrolling to the link.
 * @param {Page} page
 */
async function switchLanguage(page, link = "#language-switch") {
  const before = new URL(page.url()).pathname;
  await page.locator(link).evaluate((/** @type {HTMLElement} */ element) => element.click());
  await page.waitForURL(({ pathname, hash }) => pathname !== before && !hash.startsWith("#place"));
}

/** Three lines of text, by which a paragraph may be longer in one language. */
const NEAR = 80;

for (const [name, screen] of Object.entries({ phone, desktop })) {
  test(`on a ${name}, a change of language keeps a short last section, a listing, and a row of the gallery`, () =>
    visit(
      "en/15-fast/index.html",
      async (page) => {
        await page.evaluate(() => window.scrollTo(0, 1e6));
        await switchLanguage(page);
        await assertInView(page, "main h2:last-of-type");

        const places = [
          ["en/02-rays-and-sky/index.html", "main > pre >> nth=1"],
          ["zh/09-ideal-scattering/index.html", "main > pre >> nth=4"],
          ["en/manual/mistakes.html", "#metal_black"],
          ["zh/manual/mistakes.html", "#upside_down"],
        ];
        for (const [address, selector] of places) {
          await page.goto(base + address);
          await scrollTo(page, selector, 230);
          await switchLanguage(page);
          const top = await topOf(page, selector);
          assert.ok(Math.abs(top - 230) < NEAR, `${address}: ${top}`);
        }
      },
      screen,
    ));
}

test("a middle click on the other language keeps the place, and the open fold", () =>
  visit("en/11-glass/index.html", async (page) => {
    const picture = "img[src$='ch11_total_reflection.snap.png']";
    await page.click(`details:has(${picture}) summary`);
    await scrollTo(page, picture, 200);
    await page.dispatchEvent("#language-switch", "pointerdown", { button: 1 });
    const other = await page.context().newPage();
    await other.goto((await page.getAttribute("#language-switch", "href")) ?? "");
    await assertInView(other, picture);
    assert.match(other.url(), /zh\/11-glass/);
  }));

for (const link of ["#language-switch", "main a:text-is('中文')"]) {
  test(`${link} keeps the section and the lab's settings`, () =>
    visit("en/11-glass/index.html?index=2#refraction", async (page) => {
      await switchLanguage(page, link);
      assert.equal(decodeURI(page.url()), `${base}zh/11-glass/index.html?index=2#折射`);
      await assertInView(page, "h2:has-text('折射')");
      await openLab(page);
      assert.match(await page.innerText("#lab-dials"), /glass\(2\.0\)/);
    }));
}

test("back from a source page, the folds are open and the place is the same", () =>
  visit("en/14-final-scene/index.html", async (page) => {
    const link = "details a[href$='bvh/mod.rs.html']";
    await page.click(`details:has(a[href$='bvh/mod.rs.html']) summary`);
    await scrollTo(page, link, 300);
    await page.locator(link).evaluate((/** @type {HTMLElement} */ element) => element.click());
    await page.waitForURL(/mod\.rs/);
    await page.click("#back");
    await page.waitForSelector(link);
    await page.waitForLoadState();
    assert.ok(Math.abs((await topOf(page, link)) - 300) < 2);
  }));

test("in a new tab, Back leads on from a folder too", () =>
  visit("en/manual/architecture.html", async (page) => {
    const link = page.locator("main a[href$='src/fast.html']");
    await link.evaluate((element) => element.setAttribute("target", "_blank"));
    const [tab] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
    await tab.click("li a");
    await tab.waitForURL(/\.rs\.html/);
    await tab.click("#back");
    await tab.waitForURL(/fast\.html/);
    await tab.click("#back");
    await tab.waitForURL(page.url(), { timeout: 20_000 });
  }));

test("a click on the section after the lab stays there when the lab loads", () =>
  visit(
    "en/09-ideal-scattering/index.html",
    async (page) => {
      await page.click("#mdbook-sidebar a:text-is('In your own project')");
      const top = await topOf(page, "#in-your-own-project");
      await page.waitForSelector("#lab-canvas[data-query]");
      assert.ok(Math.abs((await topOf(page, "#in-your-own-project")) - top) < 2);
      await assertInView(page, "#in-your-own-project");
    },
    desktop,
  ));

for (const [name, screen] of Object.entries({ phone, desktop })) {
  test(`on a ${name}, no lab changes its height as it loads`, () =>
    visit(
      "en/index.html",
      async (page) => {
        const height = () => page.locator("#lab").evaluate((lab) => lab.clientHeight);
        for (const [number, chapter] of labChapters.entries()) {
          await page.goto(`${base}${languages[number % 2]}/${chapter}/index.html`);
          const before = await height();
          await openLab(page);
          assert.equal(await height(), before, page.url());
        }
      },
      screen,
    ));
}
