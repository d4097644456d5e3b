// The line to Python: one request in flight, the newest value next, and nothing lost if the line drops.

import { Unpacker } from "./wire.js";

const [UNKNOWN_VISITOR, REFUSED] = [4404, 4400];
const RETRY = 1000;

/** @typedef {Input & {serial: number}} Numbered so that the server applies it once, however often it is sent */

export class Channel {
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {Numbered[]} */ #waiting = [];
  /** @type {Numbered[] | null} */ #inFlight = null;
  #owed = false;
  #seq = 0;
  #serial = 0;
  /** The server could not make the last scene, so asking for the same one again is of no use. */
  #faulty = false;
  #token = "";
  /** Points placed by hand, kept to hand back if the server restarts. */
  #keepsake = "";

  /**
   * @param {string} url
   * @param {object} page
   * @param {() => object} page.screen
   * @param {(scene: Scene, settled: boolean) => void} page.scene
   * @param {(words: string) => void} page.fault
   * @param {(forgotten: boolean) => void} page.lost
   */
  constructor(url, page) {
    this.url = url;
    this.page = page;
  }

  /** @param {string} token names this visitor to the server */
  open(token) {
    if (token === this.#token && this.#socket) return;
    this.#token = token;
    const old = this.#socket;
    const socket = (this.#socket = new WebSocket(this.url));
    old?.close();
    const unpacker = new Unpacker();
    this.#waiting.unshift(...(this.#inFlight ?? []));
    this.#inFlight = null;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socket.send(JSON.stringify({ token, keepsake: this.#keepsake }));
      this.#owed = true;
      this.#flush();
    };
    socket.onmessage = ({ data }) => {
      /** @type {Scene & {fault?: string}} */
      const scene = unpacker.unpack(data);
      this.#faulty = Boolean(scene.fault);
      this.#keepsake = scene.keepsake ?? this.#keepsake;
      if (scene.seq === this.#seq) this.#inFlight = null;
      this.#flush();
      if (scene.fault) this.page.fault(scene.fault);
      else this.page.scene(scene, !this.#inFlight?.length);
    };
    socket.onclose = ({ code, reason }) => {
      if (socket !== this.#socket) return;
      if (code === REFUSED) return this.page.fault(reason);
      this.#socket = null;
      this.page.lost(code === UNKNOWN_VISITOR);
      setTimeout(() => this.open(this.#token), RETRY);
    };
  }

  /** @param {Input | null} input null asks for a fresh scene, unless one is on its way */
  ask(input) {
    if (input) {
      const last = this.#waiting.at(-1);
      if (last?.held && last.name === input.name) this.#waiting.pop();
      this.#waiting.push({ ...input, serial: ++this.#serial });
    }
    this.#owed ||= Boolean(input) || !(this.#inFlight || this.#faulty);
    this.#flush();
  }

  #flush() {
    if (!this.#owed || this.#inFlight || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#owed = false;
    this.#inFlight = this.#waiting.splice(0);
    this.#socket.send(JSON.stringify({ seq: ++this.#seq, inputs: this.#inFlight, ...this.page.screen() }));
  }
}
