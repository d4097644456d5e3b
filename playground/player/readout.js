// Fills the templates that scene/readout.py writes.

import { setText } from "./dom.js";
import { valueOf } from "./tracks.js";

/** @param {number} size not negative @param {string} style @param {number} digits */
function digitsOf(size, style, digits) {
  if (style === "d") return Math.round(size).toLocaleString("en");
  if (style === "%") return `${(100 * size).toFixed(digits)}%`;
  if (style === "f" && size < 1e7) return size.toFixed(digits);
  if (style === "g" && (size === 0 || (size >= 1e-4 && size < 1e7))) return String(Number(size.toPrecision(digits)));
  const [lead, power] = size.toExponential(style === "g" ? digits - 1 : 2).split("e");
  return `${lead}e${power.replace("+", "").replace("-", "−")}`;
}

/** @param {number} value @param {string} format */
export function formatNumber(value, format) {
  if (!Number.isFinite(value)) return "–";
  const [size, style, negative] = [Math.abs(value), format.slice(-1), value < 0];
  let text = digitsOf(size, style, Number(format.match(/\d+/)));
  // Only 0 is written as 0.
  if (size && !/[1-9]/.test(text)) text = style === "%" ? `${digitsOf(100 * size, "g", 1)}%` : digitsOf(size, "g", 1);
  if (format[0] === "+") return `${negative ? "−" : "+"}\u00a0${text}`;
  return negative ? `−${text}` : text;
}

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

/** Rebuilds the box only if more than its numbers has changed. @param {Element} box @param {Readout} readout @param {number} epoch */
export function write(box, readout, epoch) {
  /** @type {string[]} */
  const numbers = [];
  const html = markup(readout, epoch, numbers);
  if (html !== written.get(box)?.html) {
    const [buttons, focused] = [() => [...box.querySelectorAll("button")], document.activeElement];
    const at = buttons().findIndex((button) => button === focused);
    box.innerHTML = html;
    buttons()[at]?.focus({ preventScroll: true });
    written.set(box, { html, slots: box.querySelectorAll("[data-slot]") });
  }
  written.get(box)?.slots.forEach((slot, at) => setText(slot, numbers[at]));
}
