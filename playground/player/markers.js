// The shapes of markers, for a canvas and for an SVG path.

/** Evenly round a centre, from `turn` of the way round. @param {number} turn @param {number[]} reaches */
const round = (turn, reaches) => reaches.map((reach, at) => [Math.sin, Math.cos].map((wave) => reach * wave(2 * Math.PI * (turn + at / reaches.length))));

/** Of Plotly's symbols, in radii. @type {Record<string, number[][]>} */
const CORNERS = {
  diamond: round(0, Array(4).fill(1.3)),
  square: round(1 / 8, Array(4).fill(Math.SQRT2)),
  "triangle-up": round(0, Array(3).fill(1.25)),
  "triangle-down": round(1 / 2, Array(3).fill(1.25)),
  star: round(0, Array(5).fill([1.4, 0.55]).flat()),
};

/** @param {string} symbol @returns {number[][] | undefined} */
const cornersOf = (symbol) => CORNERS[symbol.replace("-open", "")];

/** Whether a trace is nothing but markers that all look alike, in a shape that is known here. @param {Record<string, any>} trace */
export function isPlain({ mode, marker, opacity }) {
  const alike = mode === "markers" && typeof marker.size === "number" && typeof marker.color === "string" && opacity === undefined;
  return alike && Boolean(marker.symbol.match(/^circle(-open)?$/) || cornersOf(marker.symbol)) && (!marker.line.width || marker.line.color === marker.color);
}

/** In the pen's colour. @param {CanvasRenderingContext2D} pen @param {any} marker as Plotly takes it @param {number} zoom @param {number} x @param {number} y */
export function paintMarker(pen, { size, symbol, line }, zoom, x, y) {
  const [radius, corners] = [(size * zoom) / 2, cornersOf(symbol)];
  pen.beginPath();
  if (corners) for (const [right, up] of corners) pen.lineTo(x + right * radius, y - up * radius);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.closePath();
  if (symbol.endsWith("open")) (pen.lineWidth = line.width * zoom), pen.stroke();
  else pen.fill();
}

/** The steps of an SVG path that go round a marker, from its centre. @param {any} marker */
export function outline({ size, symbol }) {
  const [radius, corners] = [+(size / 2).toFixed(2), cornersOf(symbol)];
  if (!corners) return `m${radius},0a${radius},${radius} 0 1,0 ${-2 * radius},0a${radius},${radius} 0 1,0 ${2 * radius},0z`;
  const steps = corners.map(([right, up], at) => {
    const [fromRight, fromUp] = corners[at - 1] ?? [0, 0];
    return [right - fromRight, fromUp - up].map((step) => (step * radius).toFixed(2)).join();
  });
  return `m${steps.join("l")}z`;
}
