// The line to an engine: one request in flight, the newest value next, and nothing lost if the line drops.
//
// Each connection has an engine of its own, which starts from what the last answer said to keep. So an input whose
// answer never came is simply sent again.

import { Unpacker, frame } from "./wire.js";

export const REFUSED = 4400;
const RETRY = 1000;

export class Channel {
  /** @type {Line | null} */ #line = null;
  /** @type {Input[]} */ #waiting = [];
  /** @type {Input[] | null} */ #inFlight = null;
  #greeted = false;
  #owed = false;
  #seq = 0;

  /**
   * @param {() => Line} connect
   * @param {object} page
   * @param {() => Hello} page.hello
   * @param {() => object} page.screen
   * @param {(scene: Scene, answered: Input[], settled: boolean) => void} page.scene
   * @param {(reason: string) => void} page.lost
   */
  constructor(connect, page) {
    this.connect = connect;
    this.page = page;
  }

  /** Whether a file has yet to arrive. */
  get sending() {
    return [...this.#waiting, ...(this.#inFlight ?? [])].some((input) => input.file);
  }

  open() {
    const [line, unpacker] = [this.connect(), new Unpacker()];
    line.onopen = () => {
      [this.#line, this.#greeted, this.#owed] = [line, false, true];
      this.#flush();
    };
    line.onmessage = ({ data }) => {
      const scene = unpacker.unpack(data);
      const answered = scene.seq === this.#seq ? this.#inFlight : null;
      if (answered) this.#inFlight = null;
      this.#flush();
      this.page.scene(scene, answered ?? [], !this.#inFlight?.length && !this.#waiting.length);
    };
    line.onclose = ({ code, reason }) => {
      this.#waiting.unshift(...(this.#inFlight ?? []));
      this.#line = this.#inFlight = null;
      this.page.lost(code === REFUSED ? reason : "");
      if (code !== REFUSED) setTimeout(() => this.open(), RETRY);
    };
  }

  /** @param {Input | null} input null asks for a fresh scene, unless one is on its way */
  ask(input) {
    if (input) {
      const last = this.#waiting.at(-1);
      if (last?.held && last.name === input.name) this.#waiting.pop();
      this.#waiting.push(input);
    }
    this.#owed ||= Boolean(input) || !this.#inFlight;
    this.#flush();
  }

  #flush() {
    if (!this.#owed || this.#inFlight || !this.#line) return;
    const hello = this.#greeted ? null : this.page.hello();
    const inputs = (this.#inFlight = this.#waiting.splice(0));
    [this.#owed, this.#greeted] = [false, true];
    const files = [...(hello?.files ?? []), ...inputs.flatMap(({ file }) => file ?? [])];
    const named = (/** @type {Attachment} */ { bytes, ...about }) => ({ ...about, sent: bytes.length });
    const request = {
      seq: ++this.#seq,
      screen: this.page.screen(),
      inputs: inputs.map((input) => ({ ...input, file: input.file && named(input.file) })),
      hello: hello && { ...hello, files: hello.files.map(named) },
    };
    this.#line.send(frame(request, files.map(({ bytes }) => bytes)));
  }
}
