// The lab's controls, each over the line of code that it changes.

import { create } from "./page.js";

/**
 * @typedef {{ name: string, label: string, stops: number[], choices: string[], value: number, line: string }} Dial
 * @typedef {object} Panel
 * @property {Dial[]} dials
 * @property {{ name: string, query: string }[]} steps
 * @property {number} width
 * @property {number} height
 * @property {number} samples
 * @property {number[]} pixel The one to start at.
 * @property {number} zoom
 * @property {string} hint
 */

/**
 * A control that stands at one of a dial's stops, counted from 0.
 * @param {Dial} dial
 * @returns {{ element: HTMLElement, get(): number, set(stop: number): void }}
 */
function control({ stops, choices }) {
  if (choices.length > 0) {
    const element = create("select");
    element.append(...choices.map((choice) => new Option(choice)));
    return { element, get: () => element.selectedIndex, set: (stop) => (element.selectedIndex = stop) };
  }
  if (stops.length === 2) {
    const element = create("input", { type: "checkbox" });
    return { element, get: () => Number(element.checked), set: (stop) => (element.checked = stop === 1) };
  }
  const element = create("input", { type: "range", min: "0", max: String(stops.length - 1) });
  return { element, get: () => element.valueAsNumber, set: (stop) => (element.valueAsNumber = stop) };
}

/**
 * Puts the dials into `parent`, and gives the function that brings them up to date.
 * @param {HTMLElement} parent
 * @param {Dial[]} dials
 * @param {(query: string) => void} onTurn
 * @returns {(dials: Dial[]) => void}
 */
export function addDials(parent, dials, onTurn) {
  const parts = dials.map((dial, number) => {
    const input = control(dial);
    const [output, code] = [create("output"), create("code")];
    input.element.id = `dial-${dial.name}`;
    input.element.addEventListener("input", () => onTurn(query()));
    const row = create("div", { className: "dial" });
    row.append(create("label", { htmlFor: input.element.id, textContent: dial.label }), input.element);
    if (input.element.matches("[type=range]")) row.append(output);
    parent.append(row);
    // Neighbours that change the same line share it.
    if (dial.line !== dials[number + 1]?.line) parent.appendChild(create("pre")).append(code);
    return { input, output, code };
  });

  /** @returns {string} */
  const query = () => dials.map(({ name, stops }, n) => `${name}=${stops[parts[n].input.get()]}`).join("&");

  return (now) => {
    now.forEach(({ stops, value, line }, number) => {
      const { input, output, code } = parts[number];
      input.set(stops.indexOf(value));
      output.value = String(Number(value.toPrecision(3)));
      if (output.isConnected) input.element.ariaValueText = output.value;
      code.textContent = line;
    });
  };
}
