// The Cornell box's lab, which shows the mean and the noise of each way to aim.

import { openLab } from "./lab.js";
import { byId } from "./page.js";

/** @typedef {{ mean: number, margin: number, noise: number }} Reading The noise is a share of the mean. */

const rows = byId("lab-readings", HTMLTableSectionElement).rows;

/** So that a small margin does not look like none. @param {number} margin */
const roundedUp = (margin) => (Math.ceil(1000 * margin) / 1000).toFixed(3);

/** @type {(readings: (Reading | null)[], panel: import("./dials.js").Panel) => void} */
function show(readings, { dials }) {
  const aim = dials.find(({ name }) => name === "aim")?.value;
  readings.forEach((reading, number) => {
    const [, mean, noise] = rows[number].cells;
    rows[number].ariaCurrent = String(number === aim);
    mean.textContent = reading ? `${reading.mean.toFixed(3)} ± ${roundedUp(reading.margin)}` : "";
    noise.textContent = reading ? `${Math.round(100 * reading.noise)}%` : "";
    noise.style.setProperty("--noise", String(reading?.noise ?? 0));
  });
}

openLab({ worker: "cornell-worker.js", state: {}, show });
