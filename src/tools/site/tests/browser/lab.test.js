// The lab: that it draws the steps' own bytes, and that its controls and its address work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertInView, differences, labChapters, languages, openLab, phone, root, start } from "./harness.js";

const { hitches, requested, visit, stop } = await start();
after(stop);

const FINISHED = "#lab-progress:is(:text-is('100 / 100'), :text-is('40 / 40'))";

for (const [number, chapter] of labChapters.entries()) {
  test(`${chapter}: at a step's settings, the lab gives that step's bytes`, () =>
    visit(`${languages[number % 2]}/${chapter}/index.html`, async (page) => {
      await openLab(page);
      const buttons = await page.locator("#lab-steps button").all();
      assert.ok(buttons.length > 0);
      for (const button of buttons) {
        const step = await button.innerText();
        await button.click();
        await page.waitForSelector(`#lab-canvas[data-query="${await button.getAttribute("value")}"]`);
        await page.waitForSelector(FINISHED);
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
          !requested.some((path) => /\/(checker|cornell)|sections\.json|minisearch/.test(path)),
          "a chapter loads no other lab, checker or search",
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
      assert.match(await page.innerText("#lab-summary"), /: 24 in the sky|24 条到达天空/);
      await page.fill("#lab-row", "300");
      await page.waitForSelector("#lab-summary:text-matches('acne|自相交')");
    }));

  test(`${language}: nonsense in the address is ignored, and every control has a label`, () =>
    visit(`${chapter}?depth=-1&rule=<b>&x=1e99&y=no&zoom=99`, async (page) => {
      await openLab(page);
      assert.deepEqual(
        [await page.inputValue("#dial-rule"), await page.inputValue("#lab-column")],
        ["2", "599"],
      );
      const labels = await page
        .locator("#lab :is(input, select)")
        .evaluateAll((/** @type {HTMLInputElement[]} */ all) => all.map((control) => control.labels?.length));
      assert.deepEqual(labels, Array(8).fill(1));
    }));
}

const shadow = "en/09-ideal-scattering/index.html";

test("a trapped path can be followed ray by ray, and the counts add up", () =>
  visit(`${shadow}?t_min=0&depth=50&x=300&y=275&zoom=5`, async (page) => {
    await openLab(page);
    const [endings] = (await page.innerText("#lab-summary")).split(":")[1].split(".");
    assert.equal(
      endings.match(/\d+/g)?.reduce((sum, count) => sum + Number(count), 0),
      24,
    );
    assert.match(await page.innerText("#lab-event"), /^Ray 1 of \d+ hits the ground/);
    for (let path = 1; !(await page.innerText("#lab-event")).includes("of 50"); path += 1) {
      await page.locator("#lab-path").press("ArrowRight");
      await page.waitForSelector(`#lab-path-number:text-is('${path + 1} / 24')`);
    }
    while (await page.isEnabled("#lab-forward")) await page.click("#lab-forward");
    assert.match(
      await page.innerText("#lab-event"),
      /^Ray 50 of 50 hits its own start at t = 0, for the 4\d.. time/,
    );
    assert.equal(await page.locator("#lab-side .self-hit").count(), 1);
    assert.equal(await page.locator("#lab-side .current.arrow").count(), 1);
  }));

test("a ray that seems to go through the ground to the sky is dashed, and its sentence says why", async () => {
  for (const pixel of ["x=30&y=229", "x=108&y=252"]) {
    await visit(`en/11-glass/index.html?glass=2&index=1.5&${pixel}&zoom=2`, async (page) => {
      await openLab(page);
      assert.equal(await page.locator("#lab-side .current.dashed").count(), 0);
      while (await page.isEnabled("#lab-forward")) await page.click("#lab-forward");
      assert.match(await page.innerText("#lab-event"), /ends in the sky.*leaves the plane/);
      const dashes = await page.$eval(
        "#lab-side polyline.current",
        (ray) => getComputedStyle(ray).strokeDasharray,
      );
      assert.notEqual(dashes, "none");
    });
  }
});

test("a lens's rays are seen to meet at the focus", () =>
  visit("zh/13-defocus/index.html", async (page) => {
    await openLab(page);
    assert.ok(await page.isVisible("#lab-legend .focus"));
    assert.equal(await page.locator("#lab-side .focus").count(), 1);
    assert.equal(await page.locator("#lab-side .aim").count(), 24);
  }));

test("the lab's words stay true when the shadow is cured, or a bounce keeps nothing", async () => {
  for (const address of [`${shadow}?normal=0`, "en/08-diffuse/index.html?albedo=0"]) {
    await visit(address, async (page) => {
      await openLab(page);
      assert.doesNotMatch(await page.innerText("#lab"), /This is article|brings light/);
    });
  }
});

test("on a phone, a tap brings the side view and its words into view, under the picture", () =>
  visit(
    shadow,
    async (page) => {
      await openLab(page);
      await page.click("#lab-canvas", { position: { x: 60, y: 160 } });
      await page.waitForURL(/&x=/);
      await assertInView(page, "#lab-canvas", "#lab-side", "#lab-summary", "#lab-event");
    },
    phone,
  ));

test("an address with a section opens that section", () =>
  visit("en/11-glass/index.html?index=1.5&x=41&y=125&zoom=2#refraction", (page) =>
    assertInView(page, "#refraction"),
  ));

test("a column can be edited digit by digit", () =>
  visit(`${shadow}?x=200&y=100&zoom=2`, async (page) => {
    await openLab(page);
    for (const key of ["Home", "Delete"]) await page.locator("#lab-column").press(key);
    await page.waitForURL(/&x=0&/);
    await page.keyboard.press("1");
    await page.waitForURL(/&x=100&/);
  }));

test("a download that fails before the worker has its first order is told, and throws nothing", () =>
  visit(shadow, async (page) => {
    hitches.set("raysteps_bg.wasm", false);
    const worker = new URL("../../app/lab-worker.js", page.url()).href;
    const news = await page.evaluate(
      (address) =>
        new Promise((told) => {
          new Worker(address, { type: "module" }).onmessage = ({ data }) => told(data);
          setTimeout(told, 10_000, "nothing");
        }),
      worker,
    );
    assert.deepEqual(news, { failure: "offline" });
  }));

for (const lost of ["raysteps_bg.wasm", "lab-worker.js"]) {
  test(`a lost download of ${lost} is named, and can be tried again`, () =>
    visit(shadow, async (page) => {
      hitches.set(lost, false);
      await page.locator("#lab").scrollIntoViewIfNeeded();
      await page.waitForSelector("#lab-cause:has-text('could not be downloaded')");
      hitches.clear();
      await page.click("#lab-retry");
      await page.waitForSelector("#lab-canvas[data-query]");
    }));
}

test("the address keeps the path and the ray", () =>
  visit("en/11-glass/index.html?glass=2&index=1.5&x=30&y=229&zoom=2", async (page) => {
    await openLab(page);
    await page.fill("#lab-path", "7");
    await page.waitForSelector("#lab-path-number:text-is('7 / 24')");
    await page.click("#lab-forward");
    const event = await page.innerText("#lab-event");
    await page.waitForURL(/path=7&ray=2/);
    await page.reload();
    await openLab(page);
    assert.deepEqual([await page.inputValue("#lab-path"), await page.innerText("#lab-event")], ["7", event]);
  }));

test("an address of the first release opens whole", () =>
  visit(`${shadow}?t_min=0&rule=1&normal=0&depth=50&x=130&y=290&zoom=2`, async (page) => {
    await page.waitForSelector("#lab-canvas[data-query]");
    const values = [
      "dial-t_min-value",
      "dial-rule",
      "dial-depth-value",
      "lab-column",
      "lab-row",
      "lab-zoom",
      "lab-path",
    ];
    assert.deepEqual(
      await page.evaluate(
        (ids) => ids.map((id) => Reflect.get(document.getElementById(id) ?? {}, "value")),
        values,
      ),
      ["0", "1", "50", "130", "290", "2", "1"],
    );
    assert.equal(await page.isChecked("#dial-normal"), false);
  }));

test("going back through sections, the dials follow the address", () =>
  visit("en/11-glass/index.html", async (page) => {
    await openLab(page);
    await page.fill("#dial-index", "3");
    await page.waitForURL(/index=1&/);
    for (const section of ["Refraction", "The lab"])
      await page.click(`#mdbook-sidebar a:text-is('${section}')`);
    await page.fill("#dial-index", "10");
    await page.waitForURL(/index=2&/);
    await page.evaluate(() => history.go(-2));
    await page.waitForSelector("#lab-dials code:has-text('glass(1.0)')");
    assert.match(page.url(), /index=1&/);
  }));

test("at a path's end, the keyboard stays on its button", () =>
  visit(shadow, async (page) => {
    await openLab(page);
    await page.focus("#lab-forward");
    const place = await page.evaluate(() => scrollY);
    for (let press = 0; press < 3; press += 1) await page.keyboard.press("Space", { delay: 100 });
    assert.deepEqual(await page.evaluate(() => [document.activeElement?.id, scrollY]), [
      "lab-forward",
      place,
    ]);
  }));

test("a row outside the picture becomes its edge", () =>
  visit(shadow, async (page) => {
    await openLab(page);
    await page.locator("#lab-row").press("Control+a");
    await page.keyboard.type("-5");
    await page.keyboard.press("Enter");
    await page.waitForFunction(() => Reflect.get(document.getElementById("lab-row") ?? {}, "value") === "0");
  }));

for (const [held, viewport] of Object.entries({
  upright: phone.viewport,
  sideways: { width: 720, height: 360 },
})) {
  test(`on a phone held ${held}, a tap after the legend shows the side view and the picture`, () =>
    visit(
      shadow,
      async (page) => {
        await openLab(page);
        await page.locator("#lab-legend").evaluate((legend) => legend.scrollIntoView({ block: "end" }));
        await assertInView(page, "#lab-canvas");
        const picture = (await page.locator("#lab-canvas").boundingBox()) ?? assert.fail();
        await page.mouse.click(picture.x + 60, picture.y + 160);
        await page.waitForURL(/&x=/);
        await assertInView(page, "#lab-canvas", "#lab-side");
      },
      { viewport },
    ));
}

test("in the Cornell box, aiming lowers the noise and keeps the mean, and the address keeps the dials", () =>
  visit("zh/27-next-event/index.html", async (page) => {
    await openLab(page);
    await page.selectOption("#dial-aim", "2");
    await page.locator("#dial-lamp").press("ArrowRight");
    await page.waitForURL(/\?aim=2&lamp=1.5&samples=40$/);
    await page.reload();
    await page.waitForSelector(FINISHED);
    assert.match(await page.innerText("#lab-dials"), /direct_light[^]*scaled\(1\.5\)/);
    assert.match(await page.innerText("#lab-readings [aria-current=true]"), /^另发一条/);
    const cells = (await page.locator("#lab-readings td").allInnerTexts()).map(parseFloat);
    const [means, noises] = [0, 1].map((column) => cells.filter((_, number) => number % 2 === column));
    assert.ok(Math.min(...means) > 0.95 * Math.max(...means), String(means));
    assert.ok(noises[0] > noises[1] && noises[1] > noises[2], String(noises));
  }));

test("a column whose edit was undone still follows a click", () =>
  visit(`${shadow}?x=200&y=100&zoom=2`, async (page) => {
    await openLab(page);
    for (const key of ["End", "1", "Backspace"]) await page.locator("#lab-column").press(key);
    await page.click("#lab-canvas", { position: { x: 5, y: 5 } });
    await page.waitForURL(/&x=[45]&/);
    assert.match(await page.inputValue("#lab-column"), /^[45]$/);
  }));
