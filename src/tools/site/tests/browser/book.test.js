// The pages: their links, what they load, and how they fare on a phone and without JavaScript.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { languages, phone, site, start } from "./harness.js";

const { base, requested, visit, stop } = await start();
after(stop);

const files = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((file) =>
  file.endsWith(".html"),
);
/** @param {string} language */
const pagesIn = (language) =>
  files.filter((file) => file.startsWith(`${language}/`) && !file.endsWith("toc.html"));

test("every link leads to a file of the site, and to a heading in it", () => {
  let count = 0;
  for (const file of files) {
    const markup = readFileSync(join(site, file), "utf8").replace(/<code[^>]*>.*?<\/code>/gs, "");
    for (const [, link] of markup.matchAll(/ (?:href|src)="([^"]*)"/g)) {
      if (link.startsWith("https://")) continue;
      const target = new URL(link, pathToFileURL(join(site, file)));
      const [path, anchor] = [fileURLToPath(target), decodeURIComponent(target.hash.slice(1))];
      assert.ok(path.startsWith(site) && existsSync(path), `${file}: ${link}`);
      assert.ok(!anchor || readFileSync(path, "utf8").includes(`id="${anchor}"`), `${file}: ${link}`);
      count += 1;
    }
  }
  assert.ok(count > 2000, "the search has stopped finding links");
});

test("the WebAssembly files are together under a megabyte, compressed", () => {
  const sizes = ["lab", "cornell", "checker"].map(
    (part) => gzipSync(readFileSync(join(site, "app", part, "raysteps_bg.wasm"))).length,
  );
  assert.ok(sizes.reduce((sum, size) => sum + size) < 1_000_000, String(sizes));
});

/** In the page: the tables and diagrams that are cut off, and the words of code that are broken in a table. */
function whatIsCut() {
  const cut = [...document.querySelectorAll(".table-wrapper, main p")]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => box.innerHTML.slice(0, 80));
  for (const { firstChild: text } of document.querySelectorAll("td code")) {
    for (const { 0: word, index } of text?.textContent?.matchAll(/\w+/g) ?? []) {
      const range = new Range();
      range.setStart(/** @type {Node} */ (text), index);
      range.setEnd(/** @type {Node} */ (text), index + word.length);
      if (range.getClientRects().length > 1) cut.push(word);
    }
  }
  return cut;
}

for (const language of languages) {
  test(`${language}: "next" leads through every page, and each fits a phone`, () =>
    visit(
      `${language}/index.html`,
      async (page) => {
        requested.length = 0;
        for (let seen = 1; ; seen += 1) {
          const spill = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
          const inside = await page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth);
          assert.ok(spill <= 0 && inside <= 0, `${page.url()} is ${Math.max(spill, inside)} pixels too wide`);
          assert.deepEqual(await page.evaluate(whatIsCut), [], page.url());
          const next = page.locator(".mobile-nav-chapters.next");
          if ((await next.count()) === 0) {
            assert.equal(seen, pagesIn(language).length);
            break;
          }
          await page.goto(await next.evaluate((/** @type {HTMLAnchorElement} */ link) => link.href));
        }
        const loaded = requested
          .filter((path) => path.endsWith(".wasm"))
          .map((path) => path.split("/").at(-2));
        assert.deepEqual(loaded, ["checker"], "only the checker's own page loads any, as no lab was in view");
      },
      phone,
    ));

  test(`${language}: without JavaScript, a chapter still shows its pictures`, () =>
    visit(
      `${language}/09-ideal-scattering/index.html`,
      async (page) => {
        for (const summary of await page.locator("summary").all()) await summary.click();
        const pictures = await page.locator("main img").all();
        assert.ok(pictures.length > 15);
        for (const picture of pictures) assert.ok(((await picture.boundingBox())?.height ?? 0) > 50);
      },
      { javaScriptEnabled: false },
    ));

  test(`${language}: the top page leads to the browser's language`, () =>
    visit("index.html", (page) => page.waitForURL(`${base}${language}/index.html`), { locale: language }));
}

test("a link to a source file shows that file", () =>
  visit("zh/06-world/index.html", async (page) => {
    await page.click("main a:text('Hittable'), main a:has(code:text('Hittable'))");
    assert.equal(await page.textContent("pre"), readFileSync(join(site, "../../src/hittable.rs"), "utf8"));
  }));
