// The lab: that it draws the steps' own bytes, and that its controls and its address work.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { differences, languages, openLab, phone, root, start } from "./harness.js";

const { requested, visit, stop } = await start();
after(stop);

const chapters = readdirSync(join(root, "chapters")).filter((folder) => folder >= "07" && folder < "14");

for (const [number, chapter] of chapters.entries()) {
  test(`${chapter}: at a step's settings, the lab gives that step's bytes`, () =>
    visit(`${languages[number % 2]}/${chapter}/index.html`, async (page) => {
      await openLab(page);
      const buttons = await page.locator("#lab-steps button").all();
      assert.ok(buttons.length > 0);
      for (const button of buttons) {
        const step = await button.innerText();
        await button.click();
        await page.waitForSelector(`#lab-canvas[data-query="${await button.getAttribute("value")}"]`);
        await page.waitForSelector("#lab-progress:text-is('100 / 100')");
        const snapshot = readFileSync(join(root, `snapshots/${step}.snap.png`));
        assert.equal(await differences(page, "#lab-canvas", snapshot), 0, step);
      }
    }));
}

for (const language of languages) {
  const chapter = `${language}/09-ideal-scattering/index.html`;

  test(`${language}: dials work by keyboard, change their line, and are kept in the address`, async () => {
    let shared = "";
    await visit(
      chapter,
      async (page) => {
        requested.length = 0;
        await openLab(page);
        assert.equal(await page.locator("#lab-side .ray").count(), 0, "the shadow's paths are all lost");
        await page.getByLabel(language === "en" ? "Add the normal" : "加上法线").press("Space");
        await page.waitForSelector("#lab-dials code:has-text('hit.point + random_in_hemisphere')");
        assert.ok((await page.locator("#lab-side .ray").count()) > 0);
        await page.locator("#dial-depth").press("ArrowRight");
        await page.waitForURL(/09-ideal-scattering.*normal=0&depth=3/);
        shared = new URL(page.url()).search;
        assert.ok(
          !requested.some((path) => path.includes("/checker/")),
          "a chapter does not load the checker",
        );
      },
      phone,
    );
    await visit(chapter + shared, async (page) => {
      await page.waitForSelector("#lab-dials code:has-text('.depth(3)')");
      assert.equal(await page.isChecked("#dial-normal"), false);
    });
  });

  test(`${language}: a click shows that pixel's paths, and acne among them`, () =>
    visit(`${chapter}?t_min=0&depth=50`, async (page) => {
      await openLab(page);
      await page.click("#lab-canvas", { position: { x: 5, y: 5 } });
      await page.waitForURL(/&x=[45]&y=[45]/);
      assert.match(await page.innerText("#lab-summary"), /^24 of 24 reach the sky|24 条到达了天空/);
      await page.fill("#lab-row", "300");
      await page.waitForSelector("#lab-side .self-hit");
      assert.match(await page.innerText("#lab-summary"), /acne|自相交/);
    }));

  test(`${language}: nonsense in the address is ignored, and every control has a label`, () =>
    visit(`${chapter}?depth=-1&rule=<b>&x=1e99&y=no&zoom=99`, async (page) => {
      await openLab(page);
      assert.deepEqual(
        [await page.inputValue("#dial-rule"), await page.inputValue("#lab-column")],
        ["h", "599"],
      );
      const labels = await page
        .locator("#lab :is(input, select)")
        .evaluateAll((/** @type {HTMLInputElement[]} */ all) => all.map((control) => control.labels?.length));
      assert.deepEqual(labels, Array(7).fill(1));
    }));
}
