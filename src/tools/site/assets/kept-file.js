// Keeps this tab's last file in the browser, so that its answer outlasts a visit to another page.

/** @typedef {{ file: File, step: string }} Choice */

const KEY = "raysteps-picture";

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
  const opening = indexedDB.open(KEY);
  opening.onupgradeneeded = () => opening.result.createObjectStore(KEY);
  return (await result(opening)).transaction(KEY, "readwrite").objectStore(KEY);
}

/** @param {Choice} choice */
export async function keep(choice) {
  const ticket = String(Math.random());
  sessionStorage.setItem(KEY, ticket);
  await result((await store()).put({ ...choice, ticket }, KEY));
}

/** @returns {Promise<Choice | undefined>} */
export async function kept() {
  const choice = await result((await store()).get(KEY));
  return choice?.ticket === sessionStorage.getItem(KEY) ? choice : undefined;
}
