// The search's button, field and list of hits. What ranks them is loaded when it is first wanted.
// The ids are those of mdBook's own search, for its styles.
{
  /** @typedef {import("../../../assets/search.js").Section} Section */

  /** Typing pauses for this long before it counts. Safari allows a hundred addresses in half a minute. */
  const PAUSE_MS = 300;
  const book = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  document.querySelector(".left-buttons")?.insertAdjacentHTML(
    "beforeend",
    `<button id="mdbook-search-toggle" class="icon-button" type="button" title="«Search|搜索» (/)"
       aria-label="«Search|搜索»" aria-expanded="false" aria-keyshortcuts="/ s">
       <span class="fa-svg"><svg viewBox="0 0 16 16"><g fill="none" stroke="currentColor" stroke-width="2">
         <circle cx="6.5" cy="6.5" r="5"/><path d="M 10 10 L 15 15"/>
       </g></svg></span>
     </button>`,
  );
  byId("mdbook-content").insertAdjacentHTML(
    "beforebegin",
    `<div id="mdbook-search-wrapper" class="searchresults-outer" role="search" hidden>
       <input id="mdbook-searchbar" type="search" maxlength="200" aria-label="«Search|搜索»"
         placeholder="«A word, or what you see: black dots|输入关键词或现象，比如：有黑点»">
       <p id="search-status" role="status"></p>
       <ul id="mdbook-searchresults"></ul>
       <p id="search-help">«Stuck? Find your symptom in |卡住了？可以按现象查»<a
         href="${book}troubleshooting/index.html">«Troubleshooting|疑难解答»</a>«, or let the site |，或者直接»<a
         href="${book}check-my-picture/index.html">«check your picture|检查你的图片»</a>«.|。»</p>
     </div>`,
  );
  const [toggle, panel, list] = ["search-toggle", "search-wrapper", "searchresults"].map((name) =>
    byId(`mdbook-${name}`),
  );
  const bar = /** @type {HTMLInputElement} */ (byId("mdbook-searchbar"));

  /** @type {() => Promise<typeof import("../../../assets/search-marks.js")>} */
  const loadMarks = () => import(`${book}../app/search-marks.js`);

  async function load() {
    /** @type {Promise<typeof import("../../../assets/search.js")>} */
    const ranking = import(`${book}../app/search.js`);
    const download = fetch(`${book}sections.json`).then((response) => response.json());
    const [{ searcher }, marks, sections] = await Promise.all([ranking, loadMarks(), download]);
    return { search: searcher(sections), ...marks };
  }

  /** @type {ReturnType<typeof load> | undefined} */
  let loading;
  /** How far down the page the reader was when the search opened. */
  let readingAt = 0;
  let pause = 0;

  /** @type {(section: Section, query: string, excerpt: string) => HTMLElement} */
  function itemFor({ page, pageTitle, anchor, title }, query, excerpt) {
    /** @type {(name: string, properties: object) => HTMLElement} */
    const create = (name, properties) => Object.assign(document.createElement(name), properties);
    const href = `${book}${page}?highlight=${encodeURIComponent(query)}#${anchor}`;
    const item = create("li", {});
    item.append(
      create("a", { href, textContent: title }),
      create("small", { textContent: pageTitle === title ? "" : pageTitle }),
      create("span", { className: "teaser", textContent: excerpt }),
    );
    return item;
  }

  /** Puts the query into the address, and lists its hits. */
  async function showHits() {
    clearTimeout(pause);
    const [query, address] = [panel.hidden ? "" : bar.value.trim(), new URL(location.href)];
    if (query) address.searchParams.set("search", query);
    else address.searchParams.delete("search");
    history.replaceState(history.state, "", address);
    if (panel.hidden) return;
    try {
      const { search, excerpt, mark } = await (loading ??= load());
      const items = search(query).map((hit) => itemFor(hit, query, excerpt(hit.text, query)));
      for (const item of items) mark(item, query);
      list.replaceChildren(...items);
      list.dataset.query = query;
      byId("search-status").textContent =
        query && items.length === 0 ? "«Nothing was found.|没有找到。»" : "";
    } catch {
      // A browser remembers a module that failed, so only a reload can try again.
      byId("search-status").textContent =
        "«The search could not be downloaded. Reload to try again.|搜索功能没下载下来，请刷新重试。»";
    }
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    if (panel.hidden) readingAt = scrollY;
    panel.hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
    (isOpen ? bar : toggle).focus({ preventScroll: true });
    scrollTo(0, isOpen ? 0 : readingAt);
    showHits();
  }

  toggle.addEventListener("click", () => setOpen(panel.hidden || scrollY > panel.offsetHeight));
  bar.addEventListener("input", () => {
    clearTimeout(pause);
    pause = window.setTimeout(showHits, PAUSE_MS);
  });
  panel.addEventListener("keydown", async (event) => {
    // mdBook takes "?" as a call for its help, and an input method has its own use for the other keys.
    event.stopPropagation();
    if (event.isComposing) return;
    const stops = [bar, ...list.querySelectorAll("a")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) {
      event.preventDefault();
      stops[stops.findIndex((stop) => stop === event.target) + move]?.focus();
    } else if (event.key === "Escape") {
      event.preventDefault();
      setOpen(false);
    } else if (event.key === "Enter" && event.target === bar) {
      // Or else Firefox hands the same key to the link.
      event.preventDefault();
      await showHits();
      list.querySelector("a")?.focus();
    }
  });
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, select");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !["/", "s"].includes(event.key)) return;
    event.preventDefault();
    setOpen(true);
  });

  const { search, highlight } = Object.fromEntries(new URLSearchParams(location.search));
  if (search) {
    bar.value = search.slice(0, bar.maxLength);
    setOpen(true);
  }
  if (highlight) addEventListener("load", async () => (await loadMarks()).markTarget(highlight));
}
