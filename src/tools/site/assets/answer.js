// Lays out a diagnosis. Whatever comes from a file is put on the page as text, never as markup.

import { byId, create, words } from "./page.js";
import { mark } from "./viewer.js";

/**
 * @typedef {{ heading: string, file: string }} Reading
 * @typedef {object} Finding
 * @property {string} label
 * @property {boolean} isMistake
 * @property {string} message
 * @property {string} fix
 * @property {string | null} cause Its id in the gallery.
 * @property {number[] | null} place
 * @property {Reading | null} reading
 * @typedef {object} Layout
 * @property {string} verdict
 * @property {string} headline
 * @property {Finding[]} findings
 * @property {string[]} settings
 * @property {string} advice
 * @property {Reading | null} reading
 */

const answer = byId("checker-answer", HTMLElement);

/** @param {Layout} layout */
export function explain({ verdict, headline, findings, settings, advice, reading }) {
  Object.assign(byId("checker-verdict", HTMLElement), { className: verdict, textContent: headline });
  const [mistakes, notes] = [true, false].map((wanted) => findings.filter((one) => one.isMistake === wanted));
  fill("mistakes", mistakes.map(card));
  fill("notes", notes.map(card));
  fill(
    "settings",
    settings.map((line) => create("li", { textContent: line })),
  );
  fill("next", [prose(advice), ...(reading ? [paragraph([link(reading)])] : [])]);
  answer.hidden = false;
  const place = mistakes.find((one) => one.place)?.place;
  if (place) mark(place);
}

/** @type {(part: string, children: HTMLElement[]) => void} */
const fill = (part, children) => byId(`checker-${part}`, HTMLElement).replaceChildren(...children);

/** @param {(Node | string)[]} children */
function paragraph(children) {
  const element = create("p");
  element.append(...children);
  return element;
}

/**
 * A paragraph in which what stands between backticks is code.
 * @param {string} text
 */
export function prose(text) {
  return paragraph(text.split("`").map((part, n) => (n % 2 ? create("code", { textContent: part }) : part)));
}

/** @param {Reading} reading */
function link({ heading, file }) {
  const href = file.replace("chapters/", "../").replace(/README(\.zh)?\.md/, "index.html");
  return create("a", { href, textContent: words(answer, "read") + heading });
}

/** @param {Finding} finding */
function card({ label, message, fix, cause, place, reading }) {
  const ways = create("p", { className: "row" });
  if (place) {
    const onclick = () => mark(place).scrollIntoView({ block: "center", inline: "center" });
    ways.append(create("button", { type: "button", textContent: words(answer, "place"), onclick }));
  }
  if (cause)
    ways.append(
      create("a", { href: `../manual/mistakes.html#${cause}`, textContent: words(answer, "gallery") }),
    );
  if (reading) ways.append(link(reading));
  const element = create("section");
  element.append(create("strong", { textContent: label }), prose(message), prose(fix), ways);
  return element;
}
