// Shows where a query's words are: in a hit's excerpt, and in the section that it leads to.

import { termsIn, wordsOfQuery } from "./search-terms.js";

/** How many characters an excerpt has, and how many of them come before what was found. */
const [EXCERPT, LEAD] = [140, 30];

/**
 * The start and end of each stretch of the text that the query found, in order.
 * @param {string} text
 * @param {string} query
 */
function stretches(text, query) {
  const wanted = wordsOfQuery(query);
  const found = termsIn(text).filter(({ term }) => wanted.includes(term));
  /** @type {{ start: number, end: number }[]} */
  const merged = [];
  for (const { start, end } of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** @type {(text: string, query: string) => string} */
export function excerpt(text, query) {
  const near = (stretches(text, query)[0]?.start ?? 0) - LEAD;
  // Not from the middle of an English word.
  const start = near > 0 ? near + text.slice(near).search(/[^a-z]|$/i) : 0;
  const end = start + EXCERPT;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

/** @type {(element: Element, query: string) => void} */
export function mark(element, query) {
  for (const node of [...element.childNodes]) {
    if (node instanceof Element) mark(node, query);
    if (!(node instanceof Text)) continue;
    for (const { start, end } of stretches(node.data, query).reverse()) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      range.surroundContents(document.createElement("mark"));
    }
  }
}

/**
 * Marks the query in the section or the row that the address names, and opens the folds that hide it there.
 * @param {string} query
 */
export function markTarget(query) {
  const target = document.querySelector(":target");
  let part = target?.closest("tr") ?? target;
  while (part) {
    if (!part.matches(".tool, script")) mark(part, query);
    if (part instanceof HTMLDetailsElement && part.querySelector("mark")) part.open = true;
    part = part.nextElementSibling;
    if (part?.matches("h2, h3, tr")) return;
  }
}
