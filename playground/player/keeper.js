// Holds what a new engine needs in order to go on: in memory, and in the tab's own storage unless it is private.

const SENDING = "sending";

export class Keeper {
  /** @type {Record<string, Kept>} */ #kept = {};
  /** @type {Map<number, Attachment>} */ #files = new Map();
  #prefix;
  /** The browser would not store something, so a reload would lose it. */
  refused = false;

  /** @param {string | null} prefix of its names in the storage; null keeps everything in memory */
  constructor(prefix) {
    this.#prefix = prefix;
  }

  /** A frame on another site may be denied storage, and storage may be full. @param {(storage: Storage) => void} use */
  #storage(use) {
    try {
      if (this.#prefix !== null) use(sessionStorage);
    } catch {
      this.refused = true;
    }
  }

  /** @param {string} name @param {string | null} text */
  #store(name, text) {
    this.#storage((storage) => (text === null ? storage.removeItem(this.#prefix + name) : storage.setItem(this.#prefix + name, text)));
  }

  /** @param {string | null} query of the address that was opened, or null on reconnecting */
  hello(query) {
    if (query !== null) {
      this.#storage((storage) => {
        const names = Object.keys(storage).filter((name) => name.startsWith(String(this.#prefix)));
        for (const name of names) this.#kept[name.slice(this.#prefix?.length)] = { text: storage[name], private: false };
      });
    }
    const kept = Object.fromEntries(Object.entries(this.#kept).map(([name, { text }]) => [name, text]));
    return { query, kept, files: [...this.#files.values()], interrupted: SENDING in kept };
  }

  /** @param {boolean} sending whether a file is on its way */
  note(sending) {
    this.#store(SENDING, sending ? "" : null);
  }

  /** @param {Scene} scene @param {Input[]} answered */
  follow({ keep, files }, answered) {
    for (const { file } of answered) if (file) this.#files.set(file.id, file);
    for (const id of this.#files.keys()) if (!files.includes(id)) this.#files.delete(id);
    if (!keep) return;
    for (const name of new Set([...Object.keys(this.#kept), ...Object.keys(keep)])) {
      const kept = keep[name];
      if (kept !== this.#kept[name]) this.#store(name, kept && !kept.private ? kept.text : null);
    }
    this.#kept = keep;
  }
}
