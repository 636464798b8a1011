// Turns text in either language into the terms that the search compares.
//
// Chinese has no spaces, so each character counts as a word. An English word counts by its stem, so that
// "dots" finds "dot". Each word is a term, and so is each pair of neighbours.

import { FILLERS, SYMPTOMS, THINGS } from "./search-words.js";
import { stemmer } from "./stemmer/index.js";

/** @typedef {{ term: string, start: number, end: number }} Term With its place in the text. */

/** These start the terms that stand for an entry of `SYMPTOMS` or of `THINGS`. No word has them. */
export const SYMPTOM = "!";
const THING = "~";

/** @param {string} term */
export const isCharacter = (term) => /^\p{sc=Han}$/u.test(term);

/**
 * Each English word and each Chinese character.
 * @param {string} text
 * @returns {Term[]}
 */
function wordsIn(text) {
  return [...text.matchAll(/\p{sc=Han}|[a-z\d]+(?:['’]t\b)?/giu)].map(({ 0: word, index }) => ({
    term: stemmer(word.replace(/['’]/, "")),
    start: index,
    end: index + word.length,
  }));
}

/**
 * Gives the function that finds these lists' phrases among words. Each becomes the sign and its list's number.
 * @param {string[]} lists
 * @param {string} sign
 * @returns {(words: Term[]) => Term[]}
 */
function phraseFinder(lists, sign) {
  /** @type {Map<string, { phrase: Term[], term: string }[]>} */
  const byFirstWord = new Map();
  lists.forEach((list, number) => {
    for (const phrase of list.split(",").map(wordsIn)) {
      const others = byFirstWord.get(phrase[0].term) ?? [];
      byFirstWord.set(phrase[0].term, [...others, { phrase, term: sign + number }]);
    }
  });
  return (words) =>
    words.flatMap((first, at) =>
      (byFirstWord.get(first.term) ?? [])
        .filter(({ phrase }) => phrase.every(({ term }, n) => words[at + n]?.term === term))
        .map(({ phrase, term }) => ({ term, start: first.start, end: words[at + phrase.length - 1].end })),
    );
}

const fillersIn = phraseFinder([FILLERS], "");
const symptomsIn = phraseFinder(SYMPTOMS, SYMPTOM);
const thingsIn = phraseFinder(THINGS, THING);

/**
 * @param {string} text
 * @param {Term[]} words
 * @param {Term[]} counted Those of them that are terms. The others may still be part of a phrase.
 * @returns {Term[]}
 */
function termsFrom(text, words, counted = words) {
  const pairs = counted.slice(1).flatMap((second, number) => {
    const first = counted[number];
    // The two may be halves of a Chinese word, of a name such as `t_min`, or of a phrase.
    const areNeighbours = /^[ _-]?$/.test(text.slice(first.end, second.start));
    return areNeighbours
      ? [{ term: `${first.term} ${second.term}`, start: first.start, end: second.end }]
      : [];
  });
  return [...counted, ...pairs, ...symptomsIn(words), ...thingsIn(words)];
}

/** @param {string} text */
export const termsIn = (text) => termsFrom(text, wordsIn(text));

/**
 * A query's terms, each once. It loses its fillers, unless it has nothing else.
 * @param {string} query
 */
export function termsOfQuery(query) {
  // An input method may give full-width letters.
  const text = query.normalize("NFKC");
  const words = wordsIn(text);
  const dropped = fillersIn(words);
  const kept = words.filter(
    (word) => !dropped.some(({ start, end }) => start <= word.start && word.end <= end),
  );
  return [...new Set(termsFrom(text, words, kept.length > 0 ? kept : words).map(({ term }) => term))];
}

/**
 * A query's terms that mean something alone. A Chinese character does only if the query has it in no pair.
 * @param {string} query
 */
export function wordsOfQuery(query) {
  const terms = termsOfQuery(query);
  const isPart = (/** @type {string} */ term) =>
    isCharacter(term) && terms.some((other) => other !== term && other.includes(term));
  return terms.filter((term) => !isPart(term));
}
