// Adds a link to the same page in the other language, with the same lab settings, to the menu bar.
{
  const isChinese = document.documentElement.lang.startsWith("zh");
  const book = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const page = location.pathname.slice(book.pathname.length);
  const link = document.createElement("a");
  link.id = "language-switch";
  link.textContent = isChinese ? "English" : "中文";
  link.lang = isChinese ? "en" : "zh";
  const aim = () => {
    link.href = new URL(`../${link.lang}/${page}${location.search}`, book).href;
  };
  aim();
  document.addEventListener("settingschange", aim);
  document.querySelector(".right-buttons")?.append(link);
}
