// A source file's page takes the book's theme, and leads back to where the reader came from.

const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
const theme = localStorage.getItem("mdbook-theme") ?? (isDark ? "navy" : "light");
document.documentElement.className = `js ${theme}`;
document
  .getElementById("dark-code")
  ?.setAttribute("media", ["light", "rust"].includes(theme) ? "not all" : "all");

const back = /** @type {HTMLAnchorElement} */ (document.getElementById("back"));
back.href = document.referrer;
back.hidden = !document.referrer.startsWith(location.origin);
back.addEventListener("click", (event) => {
  // The history also knows how far down that page the reader was. A new tab has none.
  if (history.length === 1) return;
  event.preventDefault();
  history.back();
});
