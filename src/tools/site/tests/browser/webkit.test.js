// Each part of the site once in WebKit, the engine of Safari and of every browser on an iPhone.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { root, serve } from "./server.js";
import { launch } from "./webkit.js";

const { base, server } = await serve();
const { open, reload, back, click, follow, type, run, textOf, close } = await launch();
after(() => close().finally(() => server.close()));

/** @param {string} selector */
const topOf = (selector) =>
  run((selector) => document.querySelector(selector)?.getBoundingClientRect().top ?? NaN, selector);

/** In the page: how many values of the lab's picture differ from the snapshot under it. */
function differences() {
  const [ours, theirs] = [...document.querySelectorAll("#lab-picture :is(img, canvas)")].map((picture) => {
    const { width, height } = /** @type {HTMLCanvasElement} */ (document.getElementById("lab-canvas"));
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(width, height).getContext("2d")
    );
    context.drawImage(/** @type {HTMLImageElement} */ (picture), 0, 0);
    return context.getImageData(0, 0, width, height).data;
  });
  return ours.filter((value, at) => value !== theirs[at]).length;
}

test("WebKit: a Chinese search finds its section, also after a reload and after Back", async () => {
  await open(`${base}zh/index.html?search=图片有黑点`);
  await textOf("#mdbook-searchresults a", /^有零星的黑点$/);
  await reload();
  await follow("#mdbook-searchresults a");
  await textOf("h2:target mark", /黑点/);
  await back();
  await textOf("#mdbook-searchresults a", /^有零星的黑点$/);
});

for (const [chapter, samples] of Object.entries({ "09-ideal-scattering": 100, "27-next-event": 40 })) {
  test(`WebKit: the lab of ${chapter} gives its snapshot's bytes, and moves nothing as it loads`, async () => {
    await open(`${base}en/${chapter}/index.html#in-your-own-project`);
    const top = await topOf("#in-your-own-project");
    await textOf("#lab-progress", new RegExp(`^${samples} /`));
    assert.ok(Math.abs((await topOf("#in-your-own-project")) - top) < 2);
    assert.equal(await run(differences), 0);
  });
}

test("WebKit: a dial goes into the address, and from there into the other language", async () => {
  await open(`${base}en/09-ideal-scattering/index.html?x=300&y=269&zoom=5&path=3`);
  await textOf("#lab-path-number", /^3 /);
  await click("#dial-normal");
  await textOf("#lab-summary", /in the sky/);
  await follow("#language-switch");
  await textOf("#lab-summary", /到达天空/);
  await textOf("#lab-path-number", /^3 /);
});

test("WebKit: a change of language keeps a row of the gallery, and Back keeps a fold", async () => {
  await open(`${base}en/manual/mistakes.html#metal_black`);
  const top = await topOf("#metal_black");
  await follow("#language-switch");
  await textOf("tr:has(#metal_black)", /金属/);
  assert.ok(Math.abs((await topOf("#metal_black")) - top) < 2);

  await open(`${base}en/14-final-scene/index.html`);
  await click("details:has(a[href$='bvh/mod.rs.html']) summary");
  await follow("details a[href$='bvh/mod.rs.html']");
  await back();
  await textOf("details[open] a[href$='bvh/mod.rs.html']", /hierarchy/);
});

test("WebKit: the checker gives the tool's JSON", async () => {
  const file = join(root, "snapshots/ch09_hemisphere_as_published.snap.png");
  await open(`${base}en/check-my-picture/index.html`);
  await type("#checker-file", file);
  const { stdout } = spawnSync(join(root, "target/debug/raysteps"), ["check", file, "--json"], {
    encoding: "utf8",
  });
  assert.equal(await textOf("#checker-json", /./), stdout);
});
