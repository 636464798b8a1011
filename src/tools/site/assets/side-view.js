// Draws a pixel's paths on a section through the scene.

/**
 * A point is [across, up], in the scene's units.
 * @typedef {{ from: number[], to: number[], isDashed: boolean }} Line It is dashed if it leaves the plane.
 * @typedef {Line & { direction: number[], isSelfHit: boolean, event: string }} Ray
 * @typedef {object} Beginning The start of a path.
 * @property {Line} first
 * @property {Line | null} stub Part of the way along its second ray.
 * @property {number[] | null} aim Where its camera ray would have reached the focus.
 * @property {boolean} isBlack
 * @typedef {object} SideView
 * @property {number[]} center The first hit, on which the view closes in.
 * @property {number[] | null} focus Where a lens's rays meet.
 * @property {{ center: number[], radius: number, kind: string }[]} circles A kind is a class in lab.css.
 * @property {{ center: number[], through: number[] }[]} arcs Where the chosen path hits a sphere off the plane.
 * @property {Beginning[]} fan One for each path.
 * @property {Ray[]} rays The chosen path.
 * @property {string} summary
 */

/** The width of the view, in the scene's units, before any zoom: it holds every chapter's eye. */
const WIDEST = 12;
const [WIDTH, HEIGHT] = [640, 360];
/** In the drawing's units: how far along a ray its arrow stands at most, and the arrow's outline. */
const ARROW_DISTANCE = 70;
const ARROW = "M 0 0 L -15 -6 L -15 6 Z";
/** How far an arc reaches each way. A whole cut through the ground would cross all else. */
const ARC_REACH = 45;

/**
 * @param {SVGSVGElement} svg
 * @param {SideView} view
 * @param {number} zoom Each step halves what is seen.
 * @param {number} current Which of the chosen path's rays is being told of. The view follows it.
 */
export function drawSideView(svg, { center, focus, circles, arcs, fan, rays }, zoom, current) {
  const scale = (WIDTH / WIDEST) * 2 ** zoom;
  const middle = current > 0 ? rays[current].from : center;
  /** @param {number[]} point */
  const place = ([x, y]) => [WIDTH / 2 + scale * (x - middle[0]), HEIGHT * 0.55 - scale * (y - middle[1])];
  /** @type {(name: string, kind: string, attributes: Record<string, string | number>) => void} */
  const add = (name, kind, attributes) => {
    const element = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
    for (const [key, value] of Object.entries({ class: kind, ...attributes }))
      element.setAttribute(key, String(value));
  };
  /** @type {(kind: string, center: number[], r: number) => void} */
  const circle = (kind, center, r) => add("circle", kind, { cx: place(center)[0], cy: place(center)[1], r });
  /** @type {(kind: string, line: Line) => void} */
  const line = (kind, { from, to, isDashed }) =>
    add("polyline", isDashed ? `${kind} dashed` : kind, { points: `${place(from)} ${place(to)}` });
  /** @param {SideView["arcs"][number]} arc */
  const arc = ({ center, through }) => {
    const [[cx, cy], [x, y]] = [place(center), place(through)];
    const [radius, angle] = [Math.hypot(x - cx, y - cy), Math.atan2(y - cy, x - cx)];
    const turn = Math.min(ARC_REACH / radius, 1);
    const [start, end] = [angle - turn, angle + turn].map((a) => [
      cx + radius * Math.cos(a),
      cy + radius * Math.sin(a),
    ]);
    add("path", "parallel", { d: `M ${start} A ${radius} ${radius} 0 0 1 ${end}` });
  };
  /** @type {(kind: string, ray: Ray, number: number) => void} */
  const arrow = (kind, { from, to, direction, isSelfHit }, number) => {
    const length = scale * Math.hypot(to[0] - from[0], to[1] - from[1]);
    // A ray that hits its own start has no length, so its arrow shows where it was heading.
    const reach = isSelfHit ? ARROW_DISTANCE / 2 : Math.min(ARROW_DISTANCE, length * 0.6);
    const [tip, along] = number === 0 ? [to, -reach] : [from, reach];
    const degrees = (Math.atan2(-direction[1], direction[0]) * 180) / Math.PI;
    add("path", `${kind} arrow`, {
      d: ARROW,
      transform: `translate(${place(tip)}) rotate(${degrees}) translate(${along})`,
    });
  };

  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  for (const { center, radius, kind } of circles) circle(kind, center, scale * radius);
  arcs.forEach(arc);
  for (const { first, stub, aim, isBlack } of fan) {
    for (const part of stub ? [first, stub] : [first]) line(isBlack ? "fan lost" : "fan ray", part);
    if (aim) line("aim", { ...first, from: first.to, to: aim });
  }
  rays.forEach((ray, number) => {
    const kind = number === current ? "chosen current" : "chosen";
    line(kind, ray);
    if (!ray.isSelfHit || number === current) arrow(kind, ray, number);
  });
  const selfHit = rays[current].isSelfHit ? rays[current] : rays.find((ray) => ray.isSelfHit);
  if (selfHit) circle("self-hit", selfHit.to, 9);
  if (focus) circle("focus", focus, 5);
  circle("eye", rays[0].from, 4);
}
