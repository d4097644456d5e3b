// Looks up the tracks that scene/tracks.py declares.

/** @type {{place: number[], row: number}} */
let pointed = { place: [], row: -1 };

/** Says what the next lookups are about. @param {number[]} place @param {number} row among a gesture's points */
export function pointTo(place, row = -1) {
  pointed = { place, row };
}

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

  product({ basis, of, link }, epoch) {
    const weights = valueOf(of, epoch);
    const scores = new Array(basis.length / weights.length);
    for (let row = 0, at = 0; row < scores.length; row++) {
      let score = 0;
      for (const weight of weights) score += basis[at++] * weight;
      scores[row] = link === "sigmoid" ? 1 / (1 + Math.exp(-score)) : score;
    }
    return scores;
  },

  mix({ constant, terms }, epoch) {
    const sum = Array.from(/** @type {Numbers} */ (constant));
    for (const [factors, track] of terms) valueOf(track, epoch).forEach((value, i) => (sum[i] += factors[i] * value));
    return sum;
  },

  disagreeing({ values, of, level, expected }, epoch) {
    const scores = valueOf(of, epoch);
    return Array.from(/** @type {Numbers} */ (values)).filter((_, i) => scores[i] >= level !== Boolean(expected[i]));
  },

  pointer: () => pointed.place,

  ofPoint: ({ values, width }) => Array.from(values.slice(pointed.row * width, (pointed.row + 1) * width)),

  polynomial({ place, centre, spread, terms, of }, epoch) {
    const factors = valueOf(place, epoch).map((value, at) => (value - centre[at]) / spread[at]);
    const basis = terms.map((/** @type {number[]} */ term) => term.reduce((product, at) => product * factors[at], 1));
    return OPS.product({ basis, of }, epoch);
  },

  grid({ of, columns }, epoch) {
    const flat = valueOf(of, epoch);
    return Array.from({ length: flat.length / columns }, (_, row) => flat.slice(row * columns, (row + 1) * columns));
  },
};

/** @param {Track} track @param {number} epoch which may lie between two whole ones */
export function valueOf(track, epoch) {
  return OPS[track.op](track.args, epoch);
}

/** @param {any} value @returns {value is Track} */
export function isTrack(value) {
  return Boolean(value?.op);
}
