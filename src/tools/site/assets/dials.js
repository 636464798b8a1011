// The lab's controls, each over the line of code that it changes. `src/bin/book/lab.rs` puts them on the page.

/**
 * @typedef {{ name: string, stops: number[], value: number, line: string }} Dial
 * @typedef {{ dials: Dial[], width: number, height: number, samples: number }} Panel
 */

/** A slider's or a list's value is the number of its stop, counted from 0. A checkbox has two stops. */
const controls = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#lab-dials [name]")]);

export const dialNames = controls.map(({ name }) => name);

/**
 * The query that says where the controls stand.
 * @param {Dial[]} dials
 */
export function queryOfControls(dials) {
  /** @param {HTMLInputElement} control */
  const stopOf = (control) => Number(control.type === "checkbox" ? control.checked : control.value);
  return dials.map(({ name, stops }, number) => `${name}=${stops[stopOf(controls[number])]}`).join("&");
}

/** @param {Dial[]} dials */
export function showDials(dials) {
  dials.forEach(({ name, stops, value, line }, number) => {
    const [control, stop] = [controls[number], stops.indexOf(value)];
    if (control.type === "checkbox") control.checked = stop === 1;
    else control.value = String(stop);
    const [output, code] = ["value", "line"].map((part) => document.getElementById(`dial-${name}-${part}`));
    if (output) control.ariaValueText = output.textContent = String(Number(value.toPrecision(3)));
    if (code) code.textContent = line;
  });
}
