// Finding one's way: the front page, search, languages, source files and the phone.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertInView, desktop, languages, phone, site, start } from "./harness.js";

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

test("the Chinese book's menus are Chinese, and a page that is not says so", () =>
  visit("zh/manual/command-line.html", async (page) => {
    const labels = await page
      .locator("[title], [aria-label], button.theme")
      .evaluateAll((/** @type {HTMLElement[]} */ all) =>
        all.map((one) => one.title || one.ariaLabel || one.textContent),
      );
    assert.deepEqual(
      labels.filter((label) => !/\p{sc=Han}/u.test(label ?? "")),
      [],
    );
    const titles = await page.locator("#mdbook-sidebar .chapter-item > span > a").allTextContents();
    assert.ok(titles.length > 40);
    assert.deepEqual(
      titles.filter((title) => !/\p{sc=Han}/u.test(title)),
      [],
    );
    assert.equal(await page.locator("#english-only").count(), 0);
    await page.goto(`${base}zh/about.html`);
    await assertInView(page, "main[lang=en] #english-only");
  }));

test("in every theme, links have a contrast of 4.5 to 1", () =>
  visit("en/index.html", async (page) => {
    /** By the formula of the Web Content Accessibility Guidelines. @param {string} color */
    const luminance = (color) =>
      (color.match(/[\d.]+/g) ?? [])
        .slice(0, 3)
        .map((byte) => Number(byte) / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
        .reduce((sum, part, channel) => sum + part * [0.2126, 0.7152, 0.0722][channel], 0.05);
    /** @type {(selector: string, property: string) => Promise<number>} */
    const shade = async (selector, property) =>
      luminance(
        await page.$eval(
          selector,
          (element, name) => getComputedStyle(element).getPropertyValue(name),
          property,
        ),
      );
    for (const theme of ["light", "rust", "coal", "navy", "ayu"]) {
      await page.evaluate((theme) => localStorage.setItem("mdbook-theme", theme), theme);
      await page.reload();
      for (const [link, ground] of [
        ["main p a", "html"],
        ["#language-switch", "html"],
        ["main td a", "main tr:nth-child(2)"],
        ["#mdbook-sidebar a.active", "#mdbook-sidebar"],
      ]) {
        const ratio = (await shade(link, "color")) / (await shade(ground, "background-color"));
        assert.ok(Math.max(ratio, 1 / ratio) >= 4.5, `${link} in ${theme}: ${ratio}`);
      }
    }
  }));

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

test("on a phone, a diagram is whole and can be enlarged, no button covers code, and the sidebar closes", () =>
  visit(
    "en/09-ideal-scattering/index.html",
    async (page) => {
      const box = async (/** @type {string} */ selector) =>
        (await page.locator(selector).first().boundingBox()) ?? assert.fail(selector);
      const diagram = await box("main img[src$='.svg']");
      assert.ok(diagram.x + diagram.width <= phone.viewport.width);
      await page.click("main .enlarge");
      assert.ok((await box("main img[src$='.svg']")).width >= 640);
      const [button, code] = [await box("main pre button"), await box("main pre code")];
      assert.ok(button.y + button.height <= code.y);
      await page.click("#mdbook-sidebar-toggle");
      await page.click("#mdbook-sidebar a:text-is('A unit vector')");
      await page.waitForSelector("html:not(.sidebar-visible)");
    },
    phone,
  ));
