// Fills the templates that views/readout.py writes.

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
  const text = digitsOf(Math.abs(value), format.slice(-1), Number(format.match(/\d+/)));
  const negative = value < 0 && /[1-9]/.test(text);
  if (format[0] === "+") return `${negative ? "−" : "+"}\u00a0${text}`;
  return negative ? `−${text}` : text;
}

/** @param {Readout} readout @param {number} epoch @returns {string} */
function html(readout, epoch) {
  let text = "";
  for (const part of readout.parts) {
    if (typeof part === "string") text += part;
    else if ("number" in part) text += formatNumber(valueOf(part.number, epoch)[0], part.format);
    else text += html(part.options[valueOf(part.choice, epoch)[0]], epoch);
  }
  return text;
}

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

/** Touches the page only if the text has changed. @param {Element} box @param {Readout} readout @param {number} epoch */
export function write(box, readout, epoch) {
  const text = html(readout, epoch);
  if (text !== written.get(box)) written.set(box, (box.innerHTML = text));
}
