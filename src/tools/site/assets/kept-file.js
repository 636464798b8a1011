// Keeps each tab's last choice and its answer in the browser, so that they outlast a visit to another page.

/**
 * @typedef {object} Choice
 * @property {File} file
 * @property {string} step
 * @property {{ tag: string, news: import("./checker.js").News[] }} [outcome] All that the worker said, and in which language.
 */

const NAME = "raysteps-picture";
/** A browser does not say when a tab has gone, so only this many are remembered. */
const MOST_TABS = 8;

/** A copy of a tab starts with the same ticket, so each page takes a new one for what it keeps. They sort by age. */
const ticket = `tab ${Date.now()} ${Math.random()}`;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function store() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
  return (await result(opening)).transaction(NAME, "readwrite").objectStore(NAME);
}

/**
 * Where the browser stores nothing, or has no room, the answer is only lost on leaving the page.
 * @param {Choice} choice
 */
export async function keep(choice) {
  try {
    // First, so that an earlier answer cannot come back in this one's place.
    sessionStorage.setItem(NAME, ticket);
    const choices = await store();
    choices.put(choice, ticket);
    const tickets = await result(choices.getAllKeys());
    for (const old of tickets.filter((other) => other !== ticket).slice(0, 1 - MOST_TABS))
      choices.delete(old);
    await new Promise((ended) => (choices.transaction.oncomplete = choices.transaction.onabort = ended));
  } catch {
    return;
  }
}

/** Until the next choice is kept, this tab has none. */
export function forget() {
  try {
    sessionStorage.removeItem(NAME);
  } catch {
    return;
  }
}

/** @returns {Promise<Choice | undefined>} */
export async function kept() {
  try {
    const own = sessionStorage.getItem(NAME);
    return own ? await result((await store()).get(own)) : undefined;
  } catch {
    return undefined;
  }
}
