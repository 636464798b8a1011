// Takes the README's picture of the lab, from the built site.

import { join } from "node:path";
import { openLab, root, start } from "./harness.js";

const { visit, stop } = await start();
await visit(
  "en/09-ideal-scattering/index.html",
  async (page) => {
    await openLab(page);
    await page.waitForSelector("#lab-progress:text-is('100 / 100')");
    await page.click("#lab-forward");
    // The picture and the dials side by side, so that they fit a code host's first screen.
    await page.addStyleTag({
      content: `#lab .columns { grid-template: "top details" auto "controls details" 1fr / 1fr 1fr !important } #lab-notes { display: none }`,
    });
    await page.locator("#lab .columns").screenshot({ path: join(root, "chapters/manual/lab.png") });
  },
  { viewport: { width: 1280, height: 1000 } },
);
await stop();
