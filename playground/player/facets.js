// Cuts a lattice with several values at each node into the pieces in which each is the highest.

/** @typedef {{x: number, y: number, values: Numbers, edge: number}} Node `edge` is what lies across the side that leaves it */

/** Besides another value's position, a side can face these. */
export const [CELL, LIMIT] = [-1, -2];

/** The part of a polygon in which `room` is not negative. @param {Node[]} polygon @param {(values: Numbers) => number} room @param {number} edge */
export function clip(polygon, room, edge) {
  const kept = /** @type {Node[]} */ ([]);
  polygon.forEach((from, at) => {
    const to = polygon[(at + 1) % polygon.length];
    const [here, there] = [room(from.values), room(to.values)];
    if (here >= 0) kept.push(from);
    if (here >= 0 === there >= 0) return;
    const towards = (/** @type {number} */ a, /** @type {number} */ b) => a + (here / (here - there)) * (b - a);
    const values = Array.from(from.values, (value, which) => towards(value, to.values[which]));
    kept.push({ x: towards(from.x, to.x), y: towards(from.y, to.y), values, edge: here >= 0 ? edge : from.edge });
  });
  return kept;
}

/** The position of the highest of each `count` values; the first wins a tie. @param {Numbers} values @param {number} count */
export function highest(values, count) {
  const found = new Array(values.length / count).fill(0);
  for (let row = 0; row < found.length; row++) {
    for (let at = 1; at < count; at++) if (values[row * count + at] > values[row * count + found[row]]) found[row] = at;
  }
  return found;
}

/**
 * @param {Numbers} x @param {Numbers} y @param {Numbers} values node by node, with x running fastest
 * @param {boolean} whole whether to visit the cells that are not cut, too
 * @param {(polygon: Node[], winner: number) => void} visit
 */
export function eachFacet(x, y, values, whole, visit) {
  const [width, count] = [x.length, values.length / x.length / y.length];
  const winners = highest(values, count);
  const node = (/** @type {number} */ at) => ({ x: x[at % width], y: y[Math.floor(at / width)], values: Array.from({ length: count }, (_, which) => values[at * count + which]), edge: CELL });
  for (let at = 0; at < winners.length - width; at++) {
    if ((at + 1) % width === 0) continue;
    const [first, uncut] = [winners[at], winners[at] === winners[at + 1] && winners[at] === winners[at + width] && winners[at] === winners[at + width + 1]];
    if (uncut && !whole) continue;
    const cell = [at, at + 1, at + width + 1, at + width].map(node);
    for (let own = uncut ? first : 0; own < (uncut ? first + 1 : count); own++) {
      let piece = /** @type {Node[]} */ (cell);
      for (let rival = 0; rival < count && !uncut; rival++) {
        if (rival !== own) piece = clip(piece, (each) => each[own] - each[rival] - (rival < own ? Number.MIN_VALUE : 0), rival);
      }
      if (piece.length) visit(piece, own);
    }
  }
}

/**
 * Where the highest changes, as lines with a gap after each. Sides are joined end to end, so that dashes run on.
 * @param {Numbers} x @param {Numbers} y @param {Numbers} values @returns {number[][]}
 */
export function creases(x, y, values) {
  /** @typedef {{from: number[], to: number[], starts: string, ends: string}} Side */
  const sides = /** @type {Side[]} */ ([]);
  const share = (/** @type {number} */ place, /** @type {Numbers} */ along) => Math.round((1e7 * (place - along[0])) / (along[along.length - 1] - along[0]));
  eachFacet(x, y, values, false, (polygon, own) =>
    polygon.forEach((from, at) => {
      if (from.edge < own) return;
      const to = polygon[(at + 1) % polygon.length];
      const [starts, ends] = [from, to].map((end) => `${own} ${from.edge} ${share(end.x, x)} ${share(end.y, y)}`);
      if (starts !== ends) sides.push({ from: [from.x, from.y], to: [to.x, to.y], starts, ends });
    }),
  );
  const [waiting, reached] = [new Map(sides.map((side) => [side.starts, side])), new Set(sides.map((side) => side.ends))];
  const places = [[NaN, NaN]];
  for (const first of [...sides.filter((side) => !reached.has(side.starts)), ...sides]) {
    if (!waiting.has(first.starts)) continue;
    places.push(first.from);
    for (let side = waiting.get(first.starts); side; side = waiting.get(side.ends)) waiting.delete(side.starts), places.push(side.to);
    places.push([NaN, NaN]);
  }
  return places;
}
