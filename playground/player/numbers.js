// Writes numbers in the formats that scene/readout.py describes.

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
