// What the lab and the checker both need of their page.

/** The language, as the Rust side names it. */
export const tag = document.documentElement.lang.slice(0, 2);

/**
 * The element with this id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

/**
 * A new element with these properties.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} [properties]
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function create(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

/** @typedef {{ width: number, height: number, rgba: Uint8Array }} Pixels */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Pixels} pixels
 */
export function paint(canvas, { width, height, rgba }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const bytes = new Uint8ClampedArray(/** @type {ArrayBuffer} */ (rgba.buffer));
  canvas.getContext("2d")?.putImageData(new ImageData(bytes, width, height), 0, 0);
}

/**
 * The column and row under the pointer.
 * @param {HTMLCanvasElement} canvas
 * @param {MouseEvent} event
 */
export function pixelAt(canvas, event) {
  const box = canvas.getBoundingClientRect();
  return [
    within((canvas.width * (event.clientX - box.left)) / box.width, canvas.width),
    within((canvas.height * (event.clientY - box.top)) / box.height, canvas.height),
  ];
}

/**
 * The nearest whole number from 0 to just under `size`.
 * @param {number} place
 * @param {number} size
 */
export function within(place, size) {
  return Math.min(Math.max(Math.floor(place) || 0, 0), size - 1);
}

/**
 * Words in the page's language, which the element carries as a `data-` attribute.
 * @param {HTMLElement} element
 * @param {string} name
 */
export function words(element, name) {
  return element.dataset[name] ?? "";
}

/** @param {URL | string} address */
export async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.blob();
}

/**
 * Puts a marker on this pixel of the picture that it lies over.
 * @param {HTMLElement} marker
 * @param {number[]} place
 * @param {{ width: number, height: number }} picture
 */
export function placeMarker(marker, [column, row], { width, height }) {
  marker.hidden = false;
  marker.style.left = `${(100 * (column + 0.5)) / width}%`;
  marker.style.top = `${(100 * (row + 0.5)) / height}%`;
}
