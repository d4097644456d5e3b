// Cuts a lattice of values into the bands between levels, as a contour plot does.

/** @typedef {{x: number, y: number, value: number, cut: number, pixel?: number[]}} Corner `cut` is the level that it lies on, or −1 */

/** @param {Corner[]} polygon @param {number} level @param {number} cut @returns {Corner[][]} the parts below and above */
function split(polygon, level, cut) {
  const parts = /** @type {Corner[][]} */ ([[], []]);
  polygon.forEach((from, at) => {
    const to = polygon[(at + 1) % polygon.length];
    parts[+(from.value >= level)].push(from);
    if (from.value >= level === to.value >= level) return;
    const share = (level - from.value) / (to.value - from.value);
    const corner = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y), value: level, cut };
    for (const part of parts) part.push(corner);
  });
  return parts;
}

/**
 * @param {Numbers} values on a square lattice from −1 to 1, with x running fastest
 * @param {Numbers} levels rising; whatever lies outside them is left out
 * @param {number} step 2 takes every other line of the lattice
 * @param {boolean} flat whether it is drawn flat, so that uncut cells in a row can be one piece
 * @param {(polygon: Corner[], band: number) => void} visit
 */
export function eachPiece(values, levels, step, flat, visit) {
  const last = Math.sqrt(values.length) - 1;
  const lines = Array.from({ length: Math.ceil(last / step) + 1 }, (_, at) => Math.min(last, at * step));
  const corners = lines.map((row) => lines.map((column) => ({ x: (2 * column) / last - 1, y: (2 * row) / last - 1, value: values[row * (last + 1) + column], cut: -1 })));
  for (let row = 1; row < lines.length; row++) {
    for (let column = 1; column < lines.length; column++) {
      let rest = [corners[row - 1][column - 1], corners[row - 1][column], corners[row][column], corners[row][column - 1]];
      const [a, b, c, d] = rest;
      const [low, high] = [Math.min(a.value, b.value, c.value, d.value), Math.max(a.value, b.value, c.value, d.value)];
      let band = -1;
      for (; band + 1 < levels.length && levels[band + 1] <= high; band++) {
        if (levels[band + 1] <= low) continue;
        const [below, above] = split(rest, levels[band + 1], band + 1);
        if (band >= 0 && below.length) visit(below, band);
        rest = above;
      }
      if (flat && rest[0] === a && rest[2] === c && rest.every(({ cut }) => cut < 0)) {
        const inBand = (/** @type {Corner | undefined} */ next) => next && !(next.value < levels[band] || next.value >= levels[band + 1]);
        while (inBand(corners[row - 1][column + 1]) && inBand(corners[row][column + 1])) column++;
        rest = [a, corners[row - 1][column], corners[row][column], d];
      }
      if (band >= 0 && band + 1 < levels.length) visit(rest, band);
    }
  }
}
