// The search: what it finds, where that leads, and that it outlasts a reload.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertInView, languages, phone, site, start } from "./harness.js";

const { base, hitches, visit, stop } = await start();
after(stop);

/** @typedef {import("../../assets/search.js").Section} Section */
/** @type {typeof import("../../assets/search.js")} */
const { searcher } = await import(join(site, "app/search.js"));
/** @type {(language: string) => Section[]} */
const sectionsOf = (language) => JSON.parse(readFileSync(join(site, language, "sections.json"), "utf8"));

/** A language, a symptom in a reader's words, and the sections that answer it. */
const queries = readFileSync(new URL("queries.tsv", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));

/** @type {(page: import("./harness.js").Page, query: string) => Promise<string[]>} */
async function hitsFor(page, query) {
  await page.waitForSelector(`#mdbook-searchresults[data-query="${query}"]`, { state: "attached" });
  return page.locator("#mdbook-searchresults a").allInnerTexts();
}

for (const language of languages) {
  test(`${language}: nine symptoms in ten have their section among the first three hits`, () => {
    const search = searcher(sectionsOf(language));
    const own = queries.filter(([tag]) => tag === language);
    const missed = own.filter(([, query, wanted]) =>
      search(query)
        .slice(0, 3)
        .every(({ anchor }) => !wanted.split(" ").includes(anchor)),
    );
    assert.ok(own.length >= 30 && missed.length <= own.length / 10, missed.join("\n"));
  });

  test(`${language}: every section that can be found is on its page`, () => {
    const sections = sectionsOf(language);
    assert.ok(sections.length > 300);
    for (const { page, anchor, title } of sections) {
      const markup = readFileSync(join(site, language, page), "utf8");
      assert.ok(title && markup.includes(` id="${anchor}"`), `${page}#${anchor}`);
    }
  });

  test(`${language}: no hits lead to Troubleshooting, and a query stays text`, () =>
    visit(`${language}/index.html?search=<qqq onzzz=xxx>鼹鼠`, async (page) => {
      assert.deepEqual(await hitsFor(page, "<qqq onzzz=xxx>鼹鼠"), []);
      assert.match(await page.innerText("#search-status"), /Nothing was found|没有找到/);
      await page.click("#search-help a");
      await page.waitForURL(`${base}${language}/troubleshooting/index.html`);
    }));
}

test("the commonest symptoms, and a function's name, find their section first", () => {
  const expected = {
    en: {
      "There are specks": ["black dots", "speckles", "NaN"],
      "Total reflection": ["critical angle"],
      "Russian roulette": ["roul"],
    },
    zh: {
      有零星的黑点: ["小黑点", "图片有黑点", "图片 黑点", "ＮａＮ"],
      一片漆黑: ["图片全黑"],
      画面太暗: ["为什么太暗"],
      玻璃不对: ["玻璃是黑的"],
    },
  };
  for (const [language, firsts] of Object.entries(expected)) {
    const search = searcher(sectionsOf(language));
    for (const [title, queries] of Object.entries(firsts))
      for (const query of queries) assert.equal(search(query)[0].title, title, query);
    assert.match(search("random_in_hemisphere")[0].text, /random_in_hemisphere/);
  }
});

test("the hits are the same after a reload, and after a visit to one of them", () =>
  visit("zh/index.html", async (page) => {
    await page.click("#mdbook-search-toggle");
    await page.fill("#mdbook-searchbar", "黑点");
    const hits = await hitsFor(page, "黑点");
    await page.reload();
    assert.deepEqual(await hitsFor(page, "黑点"), hits);
    await page.click("#mdbook-searchresults a");
    await page.waitForSelector("h2:target mark");
    await assertInView(page, "h2:target mark");
    await page.evaluate(() => history.back());
    assert.deepEqual(await hitsFor(page, "黑点"), hits);
  }));

test("a hit in the gallery is its row", () =>
  visit(
    "en/index.html?search=washed out",
    async (page) => {
      await page.click("#mdbook-searchresults a");
      await page.waitForSelector("tr:has(#gamma_twice) mark");
      await assertInView(page, "tr:has(#gamma_twice) img", "tr:has(#gamma_twice) mark");
    },
    phone,
  ));

test("a word that was searched for shows, even in a fold", () =>
  visit("en/index.html?search=Archimedes", async (page) => {
    await page.click("#mdbook-searchresults a");
    await page.waitForSelector("main mark");
  }));

test("the search works by keyboard, and closing it returns to the place", () =>
  visit("en/11-glass/index.html#hollow-glass", async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("why so slow?");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#mdbook-searchresults a:focus:has-text('It is slow')");
    await page.keyboard.press("Escape");
    await assertInView(page, "#hollow-glass");
    assert.equal(page.url(), `${base}en/11-glass/index.html#hollow-glass`);
  }));

test("a lost download of the sections is named", () =>
  visit("en/index.html", async (page) => {
    hitches.set("sections.json", false);
    await page.click("#mdbook-search-toggle");
    await page.waitForSelector("#search-status:has-text('could not be downloaded')");
  }));
