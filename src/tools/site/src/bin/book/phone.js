// What a narrow screen needs: tables and diagrams that fit, and a sidebar that gets out of the way.
{
  /** Below this width in pixels, mdBook lays its sidebar over the page. */
  const SIDEBAR_COVERS = 1080;
  /** This many characters fit on a line of a phone's table. */
  const SHORT = 20;

  // A table whose words do not fit side by side becomes a list of cards, each cell under its column's name.
  const tables = [...document.querySelectorAll("main .table-wrapper:not(.tool *)")];
  for (const table of tables) {
    const names = [...table.querySelectorAll("th")].map((name) => name.textContent ?? "");
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.column = names[cell.cellIndex];
      cell.classList.toggle("long", (cell.textContent ?? "").length > SHORT);
    }
    for (const code of table.querySelectorAll("code"))
      code.classList.toggle("short", (code.textContent ?? "").length <= SHORT);
  }
  let width = 0;
  new ResizeObserver(fitTables).observe(/** @type {Element} */ (document.querySelector("main h1")));
  fitTables();

  function fitTables() {
    if (tables.length === 0 || tables[0].clientWidth === width) return;
    width = tables[0].clientWidth;
    for (const table of tables) table.classList.remove("cards");
    const tooWide = tables.filter((table) => table.scrollWidth > table.clientWidth);
    for (const table of tooWide) table.classList.add("cards");
  }

  // A diagram is shown whole, which makes its labels small.
  for (const diagram of document.querySelectorAll("main p:has(> img[src$='.svg'])")) {
    const button = document.createElement("button");
    Object.assign(button, { type: "button", className: "enlarge", textContent: "«Enlarge|放大»" });
    button.addEventListener("click", () => {
      const isLarge = diagram.classList.toggle("enlarged");
      button.textContent = isLarge
        ? "«Drag it sideways, or shrink it again|可左右拖动，点此缩小»"
        : "«Enlarge|放大»";
    });
    diagram.after(button);
  }

  // mdBook leaves the sidebar open after a tap on one of the page's own sections.
  document.getElementById("mdbook-sidebar")?.addEventListener("click", ({ target }) => {
    const isLink = target instanceof Element && target.closest("a[href]");
    if (isLink && innerWidth < SIDEBAR_COVERS) document.getElementById("mdbook-sidebar-toggle")?.click();
  });
}
