// "Check my picture", held to the tool.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  assertInView,
  desktop,
  differences,
  languages,
  phone,
  root,
  settled,
  start,
  submit,
} from "./harness.js";

const { base, hitches, visit, save, stop } = await start();
after(stop);

/** `cargo test-slow corpus` leaves its sample here. The browser tries one in `sampleEvery`. */
const corpus = join(root, "target/tmp/corpus");
const sampleEvery = 7;
const article = join(root, "snapshots/ch09_hemisphere_as_published.snap.png");

/** @type {(flags: string[], input?: Buffer) => { stdout: string, stderr: string }} */
const tool = (flags, input) =>
  spawnSync(join(root, "target/debug/raysteps"), ["check", ...flags], { encoding: "utf8", input });
/** @type {(name: string, buffer: Buffer) => { name: string, mimeType: string, buffer: Buffer }} */
const named = (name, buffer) => ({ name, mimeType: "application/octet-stream", buffer });
/** @param {import("./harness.js").Page} page */
const answer = async (page) => JSON.parse((await page.textContent("#checker-json")) ?? "");

/**
 * Waits until the tab's answer is in the browser's storage.
 * @param {import("./harness.js").Page} page
 */
const isKept = (page) =>
  page.evaluate(async (address) => {
    const { kept } = await import(address);
    for (const end = Date.now() + 20_000; !(await kept())?.outcome;)
      if (Date.now() > end) throw new Error("the answer was not kept");
  }, `${base}app/kept-file.js`);

for (const language of languages) {
  const checker = `${language}/check-my-picture/index.html`;

  test(`${language}: the JSON is the tool's, on a sample of the corpus`, () =>
    visit(checker, async (page) => {
      const files = readdirSync(corpus)
        .filter((_, number) => number % sampleEvery === 0)
        .map((name) => join(corpus, name));
      assert.ok(files.length >= 10);
      for (const file of files) {
        await submit(page, file);
        assert.equal(
          await page.textContent("#checker-json"),
          tool([file, "--json", "--lang", language]).stdout,
          file,
        );
      }
    }));

  test(`${language}: each example gets its diagnosis, three panels and a link that works`, () =>
    visit(checker, async (page) => {
      const found = [];
      for (const button of await page.locator("#checker-examples button").all()) {
        await button.click();
        await page.waitForSelector(`#checker-status:has-text("${await button.innerText()}")`);
        await settled(page);
        const { verdict, findings } = await answer(page);
        found.push(verdict === "mistake" ? findings[0].id : verdict);
        assert.equal(await page.locator("#checker-panels canvas").count(), 3);
      }
      assert.deepEqual(found, [
        "extra_normal",
        "ok",
        "gamma_twice",
        "positive_random_vector",
        "index_ratio_inverted",
      ]);
      const heading = await page.innerText("#checker-mistakes a:last-child");
      await page.click("#checker-mistakes a:last-child");
      await page.waitForURL((url) => url.href.startsWith(`${base}${language}/11-glass/`));
      assert.ok(heading.endsWith(await page.innerText("h2:target")));
    }));

  test(`${language}: a bad or oversized file gets the tool's message, and the page goes on`, () =>
    visit(checker, async (page) => {
      const bad = ["", "<img src=x onerror=alert(1)>", "P3\n90000 90000\n255\n", "GIF89a"].map((text) =>
        Buffer.from(text),
      );
      for (const bytes of [...bad, readFileSync(article).subarray(0, 60)]) {
        const message = tool(["-", "--lang", language], bytes)
          .stderr.replace("raysteps: stdin", "<b>.ppm")
          .replaceAll("`", "")
          .trim();
        assert.equal(await submit(page, named("<b>.ppm", bytes)), message);
      }
      const huge = join(root, "target/tmp/huge.ppm");
      writeFileSync(huge, "");
      truncateSync(huge, 1_200_000_001);
      assert.match(await submit(page, huge).finally(() => rmSync(huge)), /1200000000/);

      await submit(page, article);
      const text = tool([article, "--lang", language]).stdout;
      const said = await page
        .locator("#checker-verdict, #checker-answer section > :not(.row), #checker-settings li")
        .allTextContents();
      assert.ok(said.length > 8);
      for (const words of said) assert.ok(text.replaceAll("`", "").includes(words), words);
    }));
}

const checker = "en/check-my-picture/index.html";
const tiny = "P3\n2 2\n255\n1 2 3\n<i>40</i> done\n4 5 6\n7 8 9\n250 251 252\n";

test("a chosen step is held to", () =>
  visit(checker, async (page) => {
    await submit(page, join(root, "snapshots/ch09_acne_fix.snap.png"));
    await page.selectOption("#checker-step", "ch09_unit_vector");
    await settled(page);
    assert.equal((await answer(page)).findings[0].id, "step_scatter");
  }));

test("a UTF-16 PPM is shown, read out, zoomed and saved, and its text stays text", () =>
  visit(checker, async (page) => {
    await submit(page, named("mine.ppm", Buffer.from(`\ufeff${tiny}`, "utf16le")));
    assert.match(await page.innerText("#checker-notes"), /<i>40<\/i> done/);
    await page.hover("#checker-canvas", { position: { x: 400, y: 10 } });
    assert.equal(await page.innerText("#checker-value"), "4, 5, 6");
    await page.fill("#checker-row", "1");
    assert.equal(await page.innerText("#checker-value"), "250, 251, 252");

    const width = async () => (await page.locator("#checker-canvas").boundingBox())?.width ?? 0;
    const before = await width();
    await page.locator("#checker-zoom").press("ArrowRight");
    assert.equal(Math.round((await width()) / before), 2);

    const saved = await save(page, "#checker-save");
    assert.equal(saved.name, "mine.png");
    assert.equal(await differences(page, "#checker-canvas", saved.bytes), 0);
  }));

test("a file can be dropped or pasted, and a PPM pasted as text", () =>
  visit(checker, async (page) => {
    for (const way of ["drop", "paste", "text"]) {
      await page.evaluate(
        ([way, text]) => {
          const data = new DataTransfer();
          if (way === "text") data.setData("text/plain", text);
          else data.items.add(new File([text], `${way}.ppm`));
          // Firefox's `ClipboardEvent` ignores the data that it is made with.
          document.body.dispatchEvent(
            way === "drop"
              ? new DragEvent("drop", { dataTransfer: data, bubbles: true })
              : Object.assign(new Event("paste", { bubbles: true }), { clipboardData: data }),
          );
        },
        [way, tiny],
      );
      assert.equal(await settled(page), `${way}.ppm: checked.`);
    }
  }));

for (const [language, screen] of /** @type {const} */ ([
  ["zh", phone],
  ["en", desktop],
])) {
  test(`${language}: progress and then the verdict are in view, and the answer is laid out`, () =>
    visit(
      `${language}/check-my-picture/index.html`,
      async (page) => {
        await page.click("#checker-examples button");
        await assertInView(page, "#checker-status");
        await settled(page);
        await assertInView(page, "#checker-verdict", "#checker-mistakes strong");
        assert.deepEqual(
          await Promise.all(
            ["mistakes", "notes"].map((part) => page.locator(`#checker-${part} section`).count()),
          ),
          [1, 1],
        );
        assert.match(await page.locator("#checker-mistakes code").last().innerText(), /hit\.point/);
        assert.doesNotMatch(await page.innerText("#checker-answer"), /`|--report/);
        await page.click("#checker-mistakes a");
        await page.waitForURL(`${base}${language}/manual/mistakes.html#extra_normal`);
      },
      screen,
    ));
}

/** A plain PPM of this size, whose pixels are grey but for one bad value at column 5, row 2. */
const flawed = (/** @type {number} */ width, /** @type {number} */ height) =>
  Buffer.from(
    `P3 ${width} ${height} 255\n${"9 9 9\n".repeat(2 * width + 5)}300 1 2\n${"9 9 9\n".repeat(width * (height - 2) - 6)}`,
  );

test("the place that an answer gives is marked, and is that pixel in the viewer", () =>
  visit(checker, async (page) => {
    await submit(page, named("mine.ppm", flawed(12, 8)));
    assert.match(await page.innerText("#checker-mistakes"), /300 in column 5, row 2/);
    await page.click("#checker-mistakes button");
    assert.deepEqual(
      await Promise.all(["column", "row"].map((name) => page.inputValue(`#checker-${name}`))),
      ["5", "2"],
    );
    assert.equal(await page.innerText("#checker-value"), "255, 1, 2");
    const [marker, canvas] = await Promise.all(
      ["marker", "canvas"].map((name) => page.locator(`#checker-${name}`).boundingBox()),
    );
    assert.ok(
      marker && canvas && Math.floor((12 * (marker.x + marker.width / 2 - canvas.x)) / canvas.width) === 5,
    );
  }));

test("a second file, a square one, fits at no zoom", () =>
  visit(
    checker,
    async (page) => {
      await submit(page, named("wide.ppm", flawed(12, 8)));
      await page.locator("#checker-zoom").press("End");
      await submit(page, named("square.ppm", flawed(12, 12)));
      assert.equal(await page.inputValue("#checker-zoom"), "0");
      assert.ok(
        await page
          .locator("#checker-frame")
          .evaluate(
            (frame) => frame.scrollHeight <= frame.clientHeight && frame.scrollWidth <= frame.clientWidth,
          ),
      );
    },
    desktop,
  ));

test("a file that has changed since it was chosen is not blamed on its size", () =>
  visit(checker, async (page) => {
    const file = join(root, "target/tmp/changing.ppm");
    writeFileSync(file, flawed(12, 8));
    await submit(page, file);
    rmSync(file);
    await page.selectOption("#checker-step", "ch02_sky");
    assert.match(await settled(page), /has changed since you chose it/);
    assert.match(await submit(page, named("mine.ppm", flawed(12, 8))), /checked/);
  }));

for (const lost of ["raysteps_bg.wasm", "checker-worker.js"]) {
  test(`a lost download of ${lost} is named, and the page recovers`, () =>
    visit("en/index.html", async (page) => {
      hitches.set(lost, false);
      await page.goto(base + checker);
      assert.match(await submit(page, named("mine.ppm", flawed(12, 8))), /download failed/);
      hitches.clear();
      await page.click("#checker-retry");
      assert.match(await settled(page), /checked/);
    }));
}

test("a slow example does not replace a file that is chosen after it", () =>
  visit(checker, async (page) => {
    let arrive = () => {};
    hitches.set("gamma_twice.png", new Promise((resolve) => (arrive = () => resolve(true))));
    await page.click("#checker-examples button:has-text('Washed out')");
    await submit(page, named("mine.ppm", flawed(12, 8)));
    arrive();
    await page.evaluate(() =>
      fetch("../../files/chapters/manual/mistakes/gamma_twice.png").then((late) => late.blob()),
    );
    assert.equal(await settled(page), "mine.ppm: checked.");
  }));

test("the answer outlasts a pasted word, a link and back, and a change of language", () =>
  visit(checker, async (page) => {
    await submit(page, article);
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "hemisphere");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    assert.match(await settled(page), /^ch09.*checked/);
    await page.click("#checker-mistakes a");
    await page.waitForURL(/mistakes/);
    await page.evaluate(() => history.back());
    await page.waitForSelector("#checker-verdict:has-text('ch09_hemisphere')");
    await settled(page);
    await page.click("#language-switch");
    await page.waitForSelector("#checker-verdict:has-text('这是 ch09_hemisphere')");
  }));

test("an answer names the chosen step, and an example drops it", () =>
  visit(checker, async (page) => {
    await page.selectOption("#checker-step", "ch09_hemisphere");
    await submit(page, join(root, "snapshots/ch09_unit_vector.snap.png"));
    assert.match(await page.innerText("#checker-answer"), /You chose the step ch09_hemisphere/);
    await page.click("#checker-examples button:has-text('A correct picture')");
    await page.waitForSelector("#checker-verdict.ok");
    assert.equal(await page.inputValue("#checker-step"), "");
    assert.doesNotMatch(await page.innerText("#checker-answer"), /You chose/);
  }));

test("a reload shows the last choice, even one that was refused", () =>
  visit(checker, async (page) => {
    await submit(page, named("good.ppm", flawed(12, 8)));
    const refusal = await submit(page, named("empty.ppm", Buffer.from("")));
    await isKept(page);
    await page.reload();
    assert.equal(await settled(page), refusal);
    assert.ok(await page.isHidden("#checker-verdict"));
  }));

test("each tab keeps its own answer and its place, with no second check", () =>
  visit(checker, async (page) => {
    await submit(page, article);
    const other = await page.context().newPage();
    await other.goto(base + checker);
    await submit(other, named("other.ppm", flawed(12, 8)));
    await isKept(page);
    await page.bringToFront();
    await page.locator("#checker-panels").scrollIntoViewIfNeeded();
    await page.waitForFunction(() => history.state?.readingAt === scrollY);
    const place = await page.evaluate(() => scrollY);

    hitches.set("checker-worker.js", false);
    await page.reload();
    assert.match(await settled(page), /^ch09.*checked/);
    assert.equal(await page.locator("#checker-panels canvas").count(), 3);
    assert.ok(Math.abs((await page.evaluate(() => scrollY)) - place) < 1);
  }));

test("a picture that is dropped on another page is checked", () =>
  visit("zh/index.html", async (page) => {
    await page.locator("#door a >> nth=2").evaluate((link, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "mine.ppm"));
      link.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, tiny);
    assert.equal(await settled(page), "mine.ppm：检查完毕。");
  }));

test("a row outside the picture becomes its edge", () =>
  visit(checker, async (page) => {
    await submit(page, named("mine.ppm", flawed(12, 8)));
    await page.locator("#checker-row").press("Control+a");
    await page.keyboard.type("-5");
    await page.keyboard.press("Enter");
    assert.equal(await page.inputValue("#checker-row"), "0");
  }));
