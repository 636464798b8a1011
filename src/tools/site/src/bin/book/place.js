// Keeps the reader's place: the line and the open folds, on coming back and in the other language.
//
// A page and its translation have the same headings, listings and pictures, and only the text between
// them differs in length. So a place is told by those, and not in pixels.
{
  /**
   * @typedef {object} Place
   * @property {number} section Which of `starts` it comes after.
   * @property {number} share How far it is through that section's landmarks, from 0 to 1.
   * @property {number} y How far down the screen it is, in pixels.
   */

  /** With no heading above this share of the screen's height, the line at half of it is the one being read. */
  const UPPER_PART = 2 / 3;
  /** Scrolling pauses for this long before it is noted. Safari allows a hundred notes in half a minute. */
  const PAUSE_MS = 400;

  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const folds = [...main.querySelectorAll("details")];
  /** The headings, and the gallery's rows. */
  const starts = [...main.querySelectorAll("h1, h2, h3, td > a[id]")];
  /** @param {Element} element */
  const topOf = (element) => element.getBoundingClientRect().top;

  const openFolds = () => folds.flatMap((fold, number) => (fold.open ? [number] : []));
  /** @param {number[]} numbers */
  const setFolds = (numbers) => folds.forEach((fold, number) => (fold.open = numbers.includes(number)));

  /**
   * How far down the screen the section starts, each of its landmarks is, and it ends.
   * @param {number} section
   */
  function landmarksOf(section) {
    const [start, next] = [topOf(starts[section]), starts[section + 1]];
    const end = next ? topOf(next) : main.getBoundingClientRect().bottom;
    const inside = [...main.querySelectorAll("pre, img, details, li, tr, blockquote")]
      .filter((landmark) => !landmark.matches("details:not([open]) *, .tool *, td *"))
      .map(topOf)
      .filter((top) => start < top && top < end);
    return [start, ...inside.sort((a, b) => a - b), end];
  }

  /** @returns {Place} */
  function currentPlace() {
    const onScreen = starts.filter((start) => topOf(start) >= 0 && topOf(start) < innerHeight);
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    // A short last section never reaches the top of the screen.
    const start =
      onScreen.find((start) => start.matches(":target, .alias:target + *")) ??
      (isAtEnd ? onScreen.at(-1) : onScreen.find((start) => topOf(start) < UPPER_PART * innerHeight));
    if (start) return { section: starts.indexOf(start), share: 0, y: topOf(start) };

    const y = (UPPER_PART * innerHeight) / 2;
    const section = starts.findLastIndex((start) => topOf(start) <= y);
    const tops = landmarksOf(Math.max(section, 0));
    const passed = tops.findLastIndex((top) => top <= y);
    const between = (y - tops[passed]) / (tops[passed + 1] - tops[passed]) || 0;
    return { section, share: (passed + between) / (tops.length - 1), y };
  }

  /** @param {Place} place */
  function goTo({ section, share, y }) {
    const tops = landmarksOf(section);
    const along = share * (tops.length - 1);
    const [from, to = from] = tops.slice(Math.floor(along));
    scrollBy(0, from + (along % 1) * (to - from) - y);
  }

  const book = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const page = location.pathname.slice(book.pathname.length) || "index.html";
  const twin = new URL(`../«zh|en»/${page}`, book).href;

  /** The other language's address, with the lab's settings, this place and the open folds. */
  function twinAddress() {
    const settings = location.search.replace(/[?&](search|highlight)=[^&]*/g, "").replace(/^&/, "?");
    const { section, share, y } = currentPlace();
    const numbers = [section, share.toFixed(4), Math.round(y), ...openFolds()];
    return `${twin}${settings}#place=${numbers}`;
  }

  document
    .querySelector(".right-buttons")
    ?.insertAdjacentHTML(
      "beforeend",
      `<a id="language-switch" lang="«zh|en»" href="${twin}">«中文|English»</a>`,
    );
  for (const link of [...document.links].filter(({ href }) => href === twin)) {
    // One of these comes before every way to follow a link or copy it.
    for (const type of ["pointerdown", "focus", "contextmenu", "click"])
      link.addEventListener(type, () => (link.href = twinAddress()));
  }

  const told = location.hash.match(/^#place=([-\d.,]+)$/)?.[1].split(",");
  const [section, share, y, ...open] = told?.map(Number) ?? [];
  if (history.state?.folds) {
    // The browser then finds the page as long as it left it, and scrolls back by itself.
    setFolds(history.state.folds);
  } else if (starts[section]) {
    setFolds(open);
    goTo({ section, share, y });
    // Pictures move the text as they arrive. A reader who has moved on by then is left alone.
    let hasMoved = false;
    for (const type of ["wheel", "touchmove", "keydown", "pointerdown"])
      addEventListener(type, () => (hasMoved = true), { once: true });
    addEventListener("load", () => {
      if (hasMoved) return;
      goTo({ section, share, y });
      history.replaceState(history.state, "", `#${starts[section].id}`);
    });
  }

  /** `readingAt` is for `checker.js`. */
  const note = () => history.replaceState({ folds: openFolds(), readingAt: scrollY }, "");
  let pause = 0;
  const noteSoon = () => {
    clearTimeout(pause);
    if (document.readyState === "complete") pause = window.setTimeout(note, PAUSE_MS);
  };
  addEventListener("scroll", noteSoon);
  main.addEventListener("toggle", noteSoon, { capture: true });
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && note());
}
