// Finding one's way: the front page, search, languages, source files and the phone.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertInView, desktop, languages, openLab, phone, site, start } from "./harness.js";

const { base, visit, stop } = await start();
after(stop);

for (const language of languages) {
  for (const [name, screen] of Object.entries({ phone, desktop })) {
    test(`${language}: on a ${name}, the first screen has a picture and three ways in that work`, () =>
      visit(
        `${language}/index.html`,
        async (page) => {
          await assertInView(page, "main h1", "main img", ...[1, 2, 3].map((n) => `#door a:nth-child(${n})`));
          assert.match(await page.innerText("main"), /ray tracer|光线追踪器/);
          for (const [number, arrival] of [
            "main h1:has-text('01')",
            "#lab-canvas[data-query]",
            "#checker-file",
          ].entries()) {
            await page.goto(`${base}${language}/index.html`);
            await page.locator("#door a").nth(number).click();
            await page.waitForSelector(arrival);
            await assertInView(page, arrival);
          }
        },
        screen,
      ));
  }

  test(`${language}: the front page leads to Rust and to the code, and to no other place that it does not know`, () =>
    visit(`${language}/index.html`, async (page) => {
      const links = await page
        .locator("main ol a")
        .evaluateAll((/** @type {HTMLAnchorElement[]} */ all) => all.map(({ href }) => href));
      const repository = process.env.RAYSTEPS_REPOSITORY ? [process.env.RAYSTEPS_REPOSITORY] : [];
      assert.deepEqual(links, ["https://rustup.rs/", `${base}raysteps.zip`, ...repository]);
      assert.equal(await page.locator("main a:text-matches('^(the site|网站版)$', 'i')").count(), 0);
    }));

  test(`${language}: on a phone, the gallery shows each picture beside its symptom and its fix`, () =>
    visit(
      `${language}/manual/mistakes.html#gamma_twice`,
      async (page) => {
        const row = page.locator("tr:has(#gamma_twice)");
        const [picture, text] = await Promise.all(
          ["img", "td:last-child"].map((part) => row.locator(part).first().boundingBox()),
        );
        assert.ok(picture && picture.width >= 100 && text && text.width >= 170 && text.x + text.width <= 360);
        await assertInView(page, "tr:has(#gamma_twice) img", "tr:has(#gamma_twice) b");
      },
      phone,
    ));
}

test("the Chinese book links to the English one only to change a page's language", () => {
  const pages = readdirSync(join(site, "zh"), { recursive: true, encoding: "utf8" });
  for (const file of pages.filter((name) => name.endsWith(".html"))) {
    const markup = readFileSync(join(site, "zh", file), "utf8");
    for (const [, target] of markup.matchAll(/href="[./]*en\/([^"#]*)/g)) assert.equal(target, file);
  }
});

for (const link of ["#language-switch", "main a:text-is('中文')"]) {
  test(`${link} keeps the section and the lab's settings`, () =>
    visit("en/11-glass/index.html?index=2#refraction", async (page) => {
      await page.locator(link).evaluate((/** @type {HTMLElement} */ element) => element.click());
      await page.waitForURL(`${base}zh/11-glass/index.html?index=2#refraction`);
      await assertInView(page, "h2:has-text('折射')");
      await openLab(page);
      assert.match(await page.innerText("#lab-dials"), /glass\(2\.0\)/);
    }));
}

test("an arrow key never turns the page", () =>
  visit("en/09-ideal-scattering/index.html", async (page) => {
    await page.evaluate(() => document.addEventListener("keydown", () => (document.title = "heard")));
    await page.locator("main pre").first().click();
    await page.keyboard.press("ArrowRight");
    assert.match(await page.title(), /^09/);
    await page.keyboard.press("x");
    assert.equal(await page.title(), "heard");
  }));

test("a source file has the reader's theme, and a way back", () =>
  visit("zh/06-world/index.html", async (page) => {
    await page.evaluate(() => localStorage.setItem("mdbook-theme", "coal"));
    await page.click("main a:has-text('ch06_world.rs')");
    await page.waitForSelector("html.coal");
    assert.match(
      await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
      /^rgb\(\d\d, \d\d, \d\d\)/,
    );
    await page.click("#back");
    await page.waitForURL(`${base}zh/06-world/index.html`);
  }));

test("on a phone, diagrams are legible, no button covers code, and the sidebar closes", () =>
  visit(
    "en/09-ideal-scattering/index.html",
    async (page) => {
      const box = async (/** @type {string} */ selector) =>
        (await page.locator(selector).first().boundingBox()) ?? assert.fail(selector);
      assert.ok((await box("main img[src$='.svg']")).width >= 520);
      const [button, code] = [await box("main pre button"), await box("main pre code")];
      assert.ok(button.y + button.height <= code.y);
      await page.click("#mdbook-sidebar-toggle");
      await page.click("#mdbook-sidebar a:text-is('A unit vector')");
      await page.waitForSelector("html:not(.sidebar-visible)");
    },
    phone,
  ));
