// The keyboard, where it differs from mdBook's.
{
  // mdBook turns the page on these keys, which also scroll a listing and move a dial.
  document.documentElement.addEventListener("keydown", (event) => {
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") event.stopPropagation();
  });

  /** @type {Element} */ (document.getElementById("mdbook-help-popup")).innerHTML = `
    <h2 class="mdbook-help-title">«Keyboard shortcuts|快捷键»</h2>
    <div>
      <p><kbd>S</kbd> «or|或» <kbd>/</kbd> «searches the book|搜索本书»</p>
      <p><kbd>?</kbd> «shows this help|显示这条帮助»</p>
      <p><kbd>Esc</kbd> «closes either|关闭搜索或帮助»</p>
    </div>`;
}
