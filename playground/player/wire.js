// Reads and writes the frames of scene/wire.py.

/** @typedef {[number, ...number[][]]} Part the name of its JSON, then each array's item size, columns, first epoch and blocks */

/** @type {Record<number, any>} */
const ARRAYS = { 1: Uint8Array, 4: Float32Array, 8: Float64Array };
const parsed = (/** @type {AllowSharedBufferSource} */ bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** @param {Uint8Array[]} parts */
function joined(parts) {
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

/**
 * A part's JSON outlasts its numbers, so it is read once. Only what holds an array is then made anew.
 * @param {any} node @returns {((arrays: any[]) => any) | null} null if it holds none
 */
function filler(node) {
  if (!node || typeof node !== "object") return null;
  if (node.array !== undefined) return (arrays) => (node.table ? arrays[node.array].table : arrays[node.array].plain());
  const holders = Object.keys(node).flatMap((key) => {
    const fill = filler(node[key]);
    return fill ? [{ key, fill }] : [];
  });
  if (!holders.length) return null;
  return (arrays) => {
    const copy = Array.isArray(node) ? [...node] : { ...node };
    for (const { key, fill } of holders) copy[key] = fill(arrays);
    return copy;
  };
}

/** @param {object} header @param {Uint8Array[]} attached */
export function frame(header, attached) {
  const text = new TextEncoder().encode(JSON.stringify(header, (_, value) => (typeof value === "string" ? (value.toWellFormed?.() ?? value) : value)));
  return joined([new Uint8Array(Uint32Array.of(text.length).buffer), text, ...attached]);
}

/** One for each connection. Whatever has not changed comes back as the very same object. */
export class Unpacker {
  /** @type {Map<number, Uint8Array>} */ #blocks = new Map();
  /** @type {Map<string, any>} */ #made = new Map();

  /** @param {ArrayBuffer} message @returns {Scene} */
  unpack(message) {
    let at = 4 + new DataView(message).getUint32(0, true);
    const { sizes, scene, rest, keep, regions } = parsed(message.slice(4, at));
    const [blocks, made] = [this.#blocks, this.#made];
    for (const [name, size] of sizes) blocks.set(name, new Uint8Array(message.slice(at, (at += size))));
    [this.#blocks, this.#made] = [new Map(), new Map()];

    /** @param {number} name */
    const block = (name) => {
      const bytes = /** @type {Uint8Array} */ (blocks.get(name));
      return this.#blocks.set(name, bytes), bytes;
    };
    /** @param {string} key @param {() => any} make */
    const once = (key, make) => {
      if (!this.#made.has(key)) this.#made.set(key, made.get(key) ?? make());
      return this.#made.get(key);
    };
    /** @param {Part} part */
    const read = (part) => {
      const [name, ...listed] = part;
      const text = block(name);
      const arrays = listed.map(([size, width, first, ...names]) => {
        const parts = names.map(block);
        const values = once(`${size} ${names}`, () => new ARRAYS[size]((parts.length === 1 ? parts[0] : joined(parts)).buffer));
        const rows = () => Array.from({ length: values.length / width }, (_, row) => values.subarray(row * width, (row + 1) * width));
        return { table: { values, width, first }, plain: () => (width ? rows() : values) };
      });
      const { json, fill } = once(`json ${name}`, () => {
        const json = parsed(text);
        return { json, fill: listed.length ? filler(json) : null };
      });
      return once(`part ${JSON.stringify(part)}`, () => fill?.(arrays) ?? json);
    };
    /** @param {Part[]} parts */
    const view = (parts) => {
      const [words, drawn, { layouts = [] } = {}] = parts.map(read);
      if (!drawn) return words;
      const layers = once(`layers ${JSON.stringify(parts.slice(1))}`, () => layouts.map((/** @type {object} */ layer, /** @type {number} */ at) => ({ ...layer, traces: drawn.traces[at] })));
      return once(`view ${JSON.stringify(parts)}`, () => ({ ...words, layers, gesture: drawn.gesture }));
    };
    /** @param {Record<string, any>} record @param {(each: any) => any} change */
    const mapped = (record, change) => Object.fromEntries(Object.entries(record).map(([name, each]) => [name, change(each)]));
    return { ...read(rest), ...scene, keep: keep && mapped(keep, read), regions: mapped(regions, (views) => views.map(view)) };
  }
}
