// mdBook's search finds words by the spaces between them, and Chinese has none. This keeps its index
// and its list of results, and looks for the very characters instead.
{
  /** @typedef {{ title: string, body: string }} Section */
  /** How many characters of a section are shown on each side of what was found. */
  const CONTEXT = 30;
  /** A word in a heading counts as this many in the text. */
  const WORTH_OF_TITLE = 10;

  /** @type {(sections: Record<string, Section>, query: string) => object[]} */
  const search = (sections, query) => {
    const terms = query.toLowerCase().split(/\s+/);
    const results = Object.entries(sections).map(([ref, section]) => {
      const [title, body] = [section.title.toLowerCase(), section.body.toLowerCase()];
      const counts = terms.map(
        (term) => WORTH_OF_TITLE * Number(title.includes(term)) + body.split(term).length - 1,
      );
      const at = Math.max(body.indexOf(terms[0]), 0);
      const excerpt = section.body.slice(Math.max(at - CONTEXT, 0), at + CONTEXT);
      return { ref, doc: { ...section, body: excerpt }, score: Math.min(...counts) };
    });
    return results.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  };

  Reflect.get(window, "elasticlunr").Index.load = (
    /** @type {{ documentStore: { docs: Record<string, Section> } }} */ index,
  ) => ({
    search: (/** @type {string} */ query) => search(index.documentStore.docs, query),
  });

  const bar = /** @type {HTMLInputElement} */ (document.getElementById("mdbook-searchbar"));
  bar.placeholder = "搜索本书……";
  // mdBook waits for a key, but an input method can finish a word without one.
  bar.addEventListener("input", () => bar.dispatchEvent(new KeyboardEvent("keyup")));
}
