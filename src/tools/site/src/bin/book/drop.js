// A picture that is dropped on any page is checked. The browser would open it in the page's place.
if (!document.getElementById("checker")) {
  const book = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  /** Some browsers offer one of the page's own pictures as a file, when it is dragged. */
  let isFromThePage = false;
  addEventListener("dragstart", () => (isFromThePage = true));
  addEventListener("dragend", () => (isFromThePage = false));
  addEventListener("dragover", (event) => {
    if (!isFromThePage && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", async (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || isFromThePage) return;
    event.preventDefault();
    /** @type {typeof import("../../../assets/kept-file.js")} */
    const { keep } = await import(`${book}../app/kept-file.js`);
    await keep({ file, step: "" });
    location.href = `${book}check-my-picture/index.html`;
  });
}
