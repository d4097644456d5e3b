// Looks up the tracks that scene/tracks.py declares.

import { creases, highest } from "./facets.js";
import { formatNumber } from "./numbers.js";

/** @type {{place: number[], row: number}} */
let pointed = { place: [], row: -1 };

/** Says what the next lookups are about. @param {number[]} place @param {number} row among a gesture's points */
export function pointTo(place, row = -1) {
  pointed = { place, row };
}

/** @param {number} score @param {string} link */
const linked = (score, link) => (link === "sigmoid" ? 1 / (1 + Math.exp(-score)) : score);

/** By their places, which several tracks share. @type {WeakMap<Numbers, Map<string, Float64Array>>} */
const bases = new WeakMap();
/** For the same places at once: a run and its pinned runs. */
const MOST_BASES = 4;

/** @param {Numbers} places @param {Numbers} centre @param {Numbers} spread @param {number[][]} terms */
function basisAt(places, centre, spread, terms) {
  const [known, key] = [bases.get(places) ?? new Map(), JSON.stringify([centre, spread, terms])];
  if (known.has(key)) return known.get(key);
  const basis = new Float64Array((places.length / centre.length) * terms.length).fill(1);
  for (let start = 0, at = 0; start < places.length; start += centre.length) {
    for (const term of terms) {
      for (const factor of term) basis[at] *= (places[start + factor] - centre[factor]) / spread[factor];
      at++;
    }
  }
  if (known.size === MOST_BASES) known.delete(known.keys().next().value);
  bases.set(places, known.set(key, basis));
  return basis;
}

/** @type {WeakMap<Numbers[], any>} */
const interleaved = new WeakMap();

/** @type {Record<Track["op"], (args: any, epoch: number) => any[]>} */
const OPS = {
  rows({ table: { values: table, width, first }, glide }, epoch) {
    const at = Math.max(0, Math.min(epoch - first, table.length / width - 1));
    const whole = Math.floor(at);
    const share = glide ? at - whole : 0;
    const row = new Array(width);
    for (let i = 0; i < width; i++) {
      const now = table[whole * width + i];
      const next = share ? table[(whole + 1) * width + i] : now;
      row[i] = Number.isNaN(next) || next === now ? now : now + share * (next - now);
    }
    return row;
  },

  sideBySide({ columns }) {
    if (!interleaved.has(columns)) {
      const flat = new Float64Array(columns.length * columns[0].length);
      for (let at = 0; at < flat.length; at++) flat[at] = columns[at % columns.length][Math.floor(at / columns.length)];
      interleaved.set(columns, flat);
    }
    return interleaved.get(columns);
  },

  product({ basis: given, of, link, columns = 1 }, epoch) {
    const [basis, weights] = [numbersOf(given, epoch), valueOf(of, epoch)];
    const terms = weights.length / columns;
    const scores = new Array((basis.length / terms) * columns);
    for (let start = 0, at = 0; start < basis.length; start += terms) {
      for (let column = 0; column < columns; column++) {
        let score = 0;
        for (let term = 0; term < terms; term++) score += basis[start + term] * weights[term * columns + column];
        scores[at++] = linked(score, link);
      }
    }
    return scores;
  },

  logOdds({ of, columns, only, link }, epoch) {
    const [scores, found] = [valueOf(of, epoch), /** @type {number[]} */ ([])];
    for (let start = 0; start < scores.length; start += columns) {
      for (let own = only ?? 0; own <= (only ?? columns - 1); own++) {
        let [top, sum] = [-Infinity, 0];
        for (let at = 0; at < columns; at++) if (at !== own) top = Math.max(top, scores[start + at]);
        for (let at = 0; at < columns; at++) if (at !== own) sum += Math.exp(scores[start + at] - top);
        found.push(linked(scores[start + own] - top - Math.log(sum), link));
      }
    }
    return found;
  },

  highest: ({ of, columns }, epoch) => highest(valueOf(of, epoch), columns),

  creases: ({ x, y, of, axis }, epoch) => creases(x, y, valueOf(of, epoch)).map((place) => place[axis]),

  mix({ constant, terms }, epoch) {
    const sum = Array.from(/** @type {Numbers} */ (constant));
    for (const [factors, track] of terms) valueOf(track, epoch).forEach((value, i) => (sum[i] += factors[i] * value));
    return sum;
  },

  disagreeing({ values, of, level, expected }, epoch) {
    const scores = valueOf(of, epoch);
    return Array.from(/** @type {Numbers} */ (values)).filter((_, i) => (level === null ? scores[i] : +(scores[i] >= level)) !== expected[i]);
  },

  pointer: () => pointed.place,

  ofPoint: ({ values, width }, epoch) => Array.from(numbersOf(values, epoch).slice(pointed.row * width, (pointed.row + 1) * width)),

  polynomial({ place, centre, spread, terms, of, columns, link }, epoch) {
    const basis = basisAt(numbersOf(place, epoch), centre, spread, terms);
    return OPS.product({ basis, of, columns, link }, epoch);
  },

  written: ({ of, format, around }, epoch) => valueOf(of, epoch).map((value) => around + formatNumber(value, format) + around),

  grid({ of, columns }, epoch) {
    const flat = valueOf(of, epoch);
    return Array.from({ length: flat.length / columns }, (_, row) => flat.slice(row * columns, (row + 1) * columns));
  },
};

/** @param {Track} track @param {number} epoch which may lie between two whole ones */
export function valueOf(track, epoch) {
  return OPS[track.op](track.args, epoch);
}

/** @param {any} value an array, or a track @param {number} epoch */
export function numbersOf(value, epoch) {
  return isTrack(value) ? valueOf(value, epoch) : value;
}

/** @param {any} value @returns {value is Track} */
export function isTrack(value) {
  return Boolean(value?.op);
}
