// Fills the templates that scene/readout.py writes.

import { setText } from "./dom.js";
import { formatNumber } from "./numbers.js";
import { valueOf } from "./tracks.js";

/** @param {Readout} readout @param {number} epoch @param {string[]} numbers gathers the slots' contents @returns {string} */
function markup(readout, epoch, numbers) {
  let html = "";
  for (const part of readout.parts) {
    if (typeof part === "string") html += part;
    else if ("choice" in part) html += markup(part.options[valueOf(part.choice, epoch)[0]], epoch, numbers);
    else {
      html += "<span data-slot> </span>";
      numbers.push(formatNumber(valueOf(part.number, epoch)[0], part.format));
    }
  }
  return html;
}

/** @type {WeakMap<Element, {html: string, slots: NodeListOf<Element>}>} */
const written = new WeakMap();
/** @type {WeakMap<Element, number>} */
const putOff = new WeakMap();

/** Rebuilds the box only if more than its numbers has changed. @param {Element} box @param {Readout} readout @param {number} epoch */
export function write(box, readout, epoch) {
  /** @type {string[]} */
  const numbers = [];
  const html = markup(readout, epoch, numbers);
  if (putOff.has(box)) clearTimeout(putOff.get(box)), putOff.delete(box);
  if (html !== written.get(box)?.html) {
    // A button that is replaced while it is pressed gets no click.
    if (box.querySelector("button:active")) return void putOff.set(box, setTimeout(write, 50, box, readout, epoch));
    const [buttons, focused] = [() => [...box.querySelectorAll("button")], document.activeElement];
    const at = buttons().findIndex((button) => button === focused);
    box.innerHTML = html;
    buttons()[at]?.focus({ preventScroll: true });
    written.set(box, { html, slots: box.querySelectorAll("[data-slot]") });
  }
  written.get(box)?.slots.forEach((slot, at) => setText(slot, numbers[at]));
}
