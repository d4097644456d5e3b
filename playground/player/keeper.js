// Holds what a new engine needs in order to go on: in memory, and in the tab's own storage unless it is private.
// What is lasting goes in the browser's storage instead, where it outlives the tab and other tabs see it.

const SENDING = "sending";

export class Keeper {
  /** @type {Record<string, Kept>} */ #kept = {};
  /** @type {Map<number, Attachment>} */ #files = new Map();
  #prefix;
  #lastingPrefix;
  /** The browser would not store something, so a reload would lose it. */
  refused = false;

  /**
   * @param {string | null} prefix of its names in the storage; null keeps everything in memory
   * @param {(lasting: Record<string, string>) => void} changedElsewhere
   */
  constructor(prefix, changedElsewhere) {
    this.#prefix = prefix;
    // A folder and its index.html are one page.
    this.#lastingPrefix = prefix?.replace(/index\.html(?= $)/, "") ?? null;
    if (prefix === null) return;
    addEventListener("storage", ({ key, storageArea }) => {
      const ours = key === null || key.startsWith(String(this.#lastingPrefix));
      if (ours && storageArea === localStorage) changedElsewhere(this.#stored(true));
    });
  }

  /**
   * A frame on another site may be denied storage, and storage may be full.
   * @param {boolean} lasting @param {(storage: Storage, prefix: string) => void} use
   */
  #storage(lasting, use) {
    const prefix = lasting ? this.#lastingPrefix : this.#prefix;
    try {
      if (prefix !== null) use(lasting ? localStorage : sessionStorage, prefix);
    } catch {
      this.refused = true;
    }
  }

  /** @param {string} name @param {string | null} text */
  #store(name, text, lasting = false) {
    this.#storage(lasting, (storage, prefix) => (text === null ? storage.removeItem(prefix + name) : storage.setItem(prefix + name, text)));
  }

  /** @param {boolean} lasting */
  #stored(lasting) {
    /** @type {Record<string, string>} */
    const texts = {};
    this.#storage(lasting, (storage, prefix) => {
      for (const name of Object.keys(storage)) if (name.startsWith(prefix)) texts[name.slice(prefix.length)] = storage[name];
    });
    return texts;
  }

  /** @param {string | null} query of the address that was opened, or null on reconnecting */
  hello(query) {
    if (query !== null) for (const [name, text] of Object.entries(this.#stored(false))) this.#kept[name] = { text, private: false };
    // Lasting texts are not taken into #kept, so those that this engine has no use for are never removed.
    const kept = { ...Object.fromEntries(Object.entries(this.#kept).map(([name, { text }]) => [name, text])), ...this.#stored(true) };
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
      const [kept, before] = [keep[name], this.#kept[name]];
      if (kept !== before) this.#store(name, kept && !kept.private ? kept.text : null, (kept ?? before).lasting);
    }
    this.#kept = keep;
  }
}
