// Ranks a book's sections for a query. MiniSearch does the counting, by BM25.

import MiniSearch from "./minisearch/index.js";
import { SYMPTOM, isCharacter, termsIn, termsOfQuery, wordsOfQuery } from "./search-terms.js";

/** @typedef {{ page: string, pageTitle: string, anchor: string, title: string, text: string }} Section */

/** A title says what a section is about, where its text may only mention it. */
const TITLE_WEIGHT = 4;
/** A character is part of many words, so it says less than a pair. */
const CHARACTER_WEIGHT = 0.4;
/** The word for a symptom says more than the rest of its sentence. */
const SYMPTOM_WEIGHT = 2;
/** A word that is still being typed finds those that start with it, once it has this many letters. */
const SHORTEST_PREFIX = 4;
/** More than a reader looks through. */
const MOST_HITS = 20;

/**
 * Who searches is mostly stuck. Troubleshooting has the likeliest causes, and the gallery each rare one.
 * @param {Section} section
 */
function weightOf({ page }) {
  if (page.startsWith("troubleshooting/")) return 2;
  if (page === "manual/mistakes.html") return 1;
  return page.startsWith("manual/") ? 0.5 : 0.8;
}

/** @param {string} term */
function weightOfTerm(term) {
  if (term.startsWith(SYMPTOM)) return SYMPTOM_WEIGHT;
  return isCharacter(term) ? CHARACTER_WEIGHT : 1;
}

/**
 * Indexes the sections, and gives the function that searches them.
 * @param {Section[]} sections
 * @returns {(query: string) => Section[]}
 */
export function searcher(sections) {
  const index = new MiniSearch({
    fields: ["title", "text"],
    tokenize: (text) => termsIn(text).map(({ term }) => term),
  });
  index.addAll(sections.map((section, id) => ({ ...section, id })));

  return (query) => {
    const words = wordsOfQuery(query);
    const hits = index.search(query, {
      tokenize: termsOfQuery,
      boost: { title: TITLE_WEIGHT },
      boostTerm: weightOfTerm,
      boostDocument: (id) => weightOf(sections[id]),
      prefix: (term) => term.length >= SHORTEST_PREFIX && query.toLowerCase().endsWith(term),
      // Some character of almost any query is somewhere in the book.
      filter: ({ queryTerms }) => queryTerms.some((term) => words.includes(term)),
    });
    return hits.slice(0, MOST_HITS).map(({ id }) => sections[id]);
  };
}
