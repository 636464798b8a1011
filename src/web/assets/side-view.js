// Draws a pixel's paths from the side.

/**
 * Points are [distance ahead of the eye, height].
 * @typedef {object} SideView
 * @property {number[]} eye
 * @property {number[]} focus The first hit, on which the view closes in.
 * @property {{ center: number[], radius: number, kind: string }[]} spheres A kind is a class in site.css.
 * @property {{ corners: number[][], selfHits: number[][], isLost: boolean }[]} paths
 * @property {string} summary
 */

/** The width of the view, in the scene's units, before any zoom: it holds every chapter's eye. */
const WIDEST = 12;
const [WIDTH, HEIGHT] = [640, 360];

/**
 * @param {SVGSVGElement} svg
 * @param {SideView} view
 * @param {number} zoom Each step halves what is seen.
 */
export function drawSideView(svg, { eye, focus, spheres, paths }, zoom) {
  const scale = (WIDTH / WIDEST) * 2 ** zoom;
  /** @param {number[]} point */
  const place = ([x, y]) => [WIDTH / 2 + scale * (x - focus[0]), HEIGHT * 0.6 - scale * (y - focus[1])];
  /**
   * @param {string} name
   * @param {Record<string, string | number>} attributes
   */
  const add = (name, attributes) => {
    const element = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  };
  /** @type {(kind: string, center: number[], r: number) => void} */
  const circle = (kind, center, r) =>
    add("circle", { class: kind, cx: place(center)[0], cy: place(center)[1], r });

  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  for (const { center, radius, kind } of spheres) circle(kind, center, scale * radius);
  for (const { corners, isLost } of paths)
    add("polyline", { class: isLost ? "lost" : "ray", points: corners.map(place).join(" ") });
  for (const point of paths.flatMap((path) => path.selfHits)) circle("self-hit", point, 7);
  circle("eye", eye, 4);
}
