// What mdBook's pages lack, on every page of both books.
{
  const isChinese = document.documentElement.lang.startsWith("zh");
  const book = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const other = isChinese ? "en" : "zh";
  const twin = new URL(`../${other}/${location.pathname.slice(book.pathname.length) || "index.html"}`, book)
    .href;

  // The other language, at the same section and with the same lab settings. Each heading has both ids.
  const link = document.createElement("a");
  Object.assign(link, {
    id: "language-switch",
    textContent: isChinese ? "English" : "中文",
    lang: other,
    href: twin,
  });
  document.querySelector(".right-buttons")?.append(link);
  for (const each of [...document.links].filter(({ href }) => href === twin)) {
    each.addEventListener("click", () => {
      const headings = [...document.querySelectorAll("main h2")];
      const section = headings.findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
      each.href = twin + location.search + (section && scrollY > 0 ? `#${section.id}` : "");
    });
  }

  // mdBook turns the page on these keys, which also scroll a listing and move a dial.
  document.documentElement.addEventListener("keydown", (event) => {
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") event.stopPropagation();
  });

  // On a phone the sidebar covers the page, even after a tap on one of that page's own sections.
  document.getElementById("mdbook-sidebar")?.addEventListener("click", ({ target }) => {
    const isLink = target instanceof Element && target.closest("a[href]");
    if (isLink && innerWidth < 1080) document.getElementById("mdbook-sidebar-toggle")?.click();
  });
}
