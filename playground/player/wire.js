// Reads what wire.py writes.

/** One for each connection. An array that has not changed comes back as the very same object. */
export class Unpacker {
  /** @type {Map<string, Uint8Array>} */ #blocks = new Map();
  /** @type {Map<string, any>} */ #arrays = new Map();

  /** @param {ArrayBuffer} message @returns {Scene} */
  unpack(message) {
    let at = 4 + new DataView(message).getUint32(0, true);
    const { sizes, scene } = JSON.parse(new TextDecoder().decode(message.slice(4, at)));
    const [blocks, arrays] = [this.#blocks, this.#arrays];
    for (const [name, size] of sizes) blocks.set(name, new Uint8Array(message.slice(at, (at += size))));
    [this.#blocks, this.#arrays] = [new Map(), new Map()];

    /** @param {any} node */
    const revive = (node) => {
      if (node.blocks) {
        const key = `${node.kind} ${node.columns} ${node.blocks}`;
        for (const name of node.blocks) this.#blocks.set(name, /** @type {Uint8Array} */ (blocks.get(name)));
        if (!this.#arrays.has(key)) this.#arrays.set(key, arrays.get(key) ?? this.#assemble(node));
        return this.#arrays.get(key);
      }
      for (const key in node) if (node[key] && typeof node[key] === "object") node[key] = revive(node[key]);
      return node;
    };
    return revive(scene);
  }

  /** @param {{blocks: string[], kind: string, columns: number}} array */
  #assemble({ blocks, kind, columns }) {
    const parts = blocks.map((name) => /** @type {Uint8Array} */ (this.#blocks.get(name)));
    const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
    parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
    const flat = kind === "<f4" ? new Float32Array(bytes.buffer) : new Float64Array(bytes.buffer);
    if (!columns) return flat;
    return Array.from({ length: flat.length / columns }, (_, row) => flat.subarray(row * columns, (row + 1) * columns));
  }
}
