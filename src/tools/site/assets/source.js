// A source file's page takes the book's theme, and leads back to where the reader came from.

const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
const theme = localStorage.getItem("mdbook-theme") ?? (isDark ? "navy" : "light");
document.documentElement.className = `js ${theme}`;
document
  .getElementById("dark-code")
  ?.setAttribute("media", ["light", "rust"].includes(theme) ? "not all" : "all");

// The history also knows that page's place and its folds. But the first page of a tab has none behind it,
// however many come after it.
if (!history.state) history.replaceState({ isFirst: history.length === 1 }, "");
const back = /** @type {HTMLAnchorElement} */ (document.getElementById("back"));
back.href = document.referrer;
back.hidden = !document.referrer.startsWith(location.origin);
back.addEventListener("click", (event) => {
  if (history.state.isFirst) return;
  event.preventDefault();
  history.back();
});
