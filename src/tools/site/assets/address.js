// Keeps a lab's state in the page's address.

/** Safari allows a hundred changes of address in half a minute. */
const LEAST_GAP_MS = 350;

/** What the lab last put in the address, or took from it. */
let known = location.search;
let isDue = false;
/** @type {number | undefined} */
let resting;

function write() {
  if (!isDue) return;
  isDue = false;
  // The section goes, so that whoever is sent the address arrives at the lab.
  history.replaceState(history.state, "", known);
  clearTimeout(resting);
  resting = window.setTimeout(() => {
    resting = undefined;
    write();
  }, LEAST_GAP_MS);
}

/** @param {string} query */
export function remember(query) {
  [known, isDue] = [`?${query}`, true];
  if (resting === undefined) write();
}

/**
 * Calls `restore` when Back or Forward leads to other settings on the same page.
 * @param {() => void} restore
 */
export function onReturn(restore) {
  addEventListener("popstate", () => {
    isDue = false;
    if (location.search === known) return;
    known = location.search;
    restore();
  });
}

// A link leaves this address behind, or takes its settings to the other language.
for (const type of ["pointerdown", "focusin", "click"]) {
  addEventListener(type, ({ target }) => target instanceof Element && target.closest("a") && write(), {
    capture: true,
  });
}
