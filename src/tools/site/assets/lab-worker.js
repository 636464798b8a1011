// The worker of the first book's labs.

import init, { Lab } from "./lab/raysteps.js";
import { serve } from "./render-loop.js";

/** No picture is wider, and the WebAssembly takes whole numbers of 32 bits. */
const LARGEST = 2 ** 16;
/** @param {number} number */
const bounded = (number) => Math.min(Math.max(number, 0), LARGEST);

serve(init(), {
  open: ({ chapter, query }) => /** @type {Lab} */ (Lab.open(chapter, query)),
  onOrder(lab, { state, tag }, { pixel, zoom }) {
    const [x, y, path] = [state.x ?? pixel[0], state.y ?? pixel[1], (state.path ?? 1) - 1].map(bounded);
    return { sideView: JSON.parse(lab.side_view(x, y, path, tag)), pixel, zoom };
  },
});
