// The line to an engine: one request in flight, the newest value next, and nothing lost if the line drops.
// Only a drag sends ahead, as often as the engine and the line can take a movement.
//
// Each connection has an engine of its own, which starts from what the last answer said to keep. So an input whose
// answer never came is simply sent again.

import { Unpacker, frame } from "./wire.js";

export const REFUSED = 4400;
const RETRY = 1000;
const MOST_IN_FLIGHT = 8;

/** @param {{inputs: Input[]}} request */
const isMovement = ({ inputs }) => Boolean(inputs.at(-1)?.held);

export class Channel {
  /** @type {Line | null} */ #line = null;
  /** @type {Input[]} */ #waiting = [];
  /** @type {{seq: number, inputs: Input[], sentAt: number}[]} */ #inFlight = [];
  /** The shortest time that an answer has spent outside the engine. */
  #roundTrip = Infinity;
  /** The longer of what the last movement spent in the engine, and on its bytes and in any queue. Sending no oftener lets a queue drain. */
  #spacing = 30;
  #timer = 0;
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
    return this.#unanswered.some((input) => input.file);
  }

  get #unanswered() {
    return [...this.#inFlight.flatMap(({ inputs }) => inputs), ...this.#waiting];
  }

  open() {
    const [line, unpacker] = [this.connect(), new Unpacker()];
    line.onopen = () => {
      [this.#line, this.#greeted, this.#owed] = [line, false, true];
      this.#flush();
    };
    line.onmessage = ({ data }) => {
      const scene = unpacker.unpack(data);
      const answered = scene.seq === this.#inFlight[0]?.seq ? this.#inFlight.shift() : undefined;
      if (answered && scene.took) {
        const waited = performance.now() - answered.sentAt;
        this.#roundTrip = Math.min(this.#roundTrip, waited - scene.took);
        if (isMovement(answered)) this.#spacing = Math.max(scene.took, waited - this.#roundTrip - scene.took);
      }
      this.#flush();
      this.page.scene(scene, answered?.inputs ?? [], !this.#unanswered.length);
    };
    line.onclose = ({ code, reason }) => {
      [this.#waiting, this.#inFlight, this.#line] = [this.#unanswered, [], null];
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
    this.#owed ||= Boolean(input) || !this.#inFlight.length;
    this.#flush();
  }

  #flush() {
    clearTimeout(this.#timer);
    if (!this.#owed || !this.#line) return;
    const last = this.#inFlight.at(-1);
    if (last) {
      // Enough to fill the line, and one for the engine. More would be stale by their turn.
      const most = this.#roundTrip < Infinity ? Math.min(MOST_IN_FLIGHT, 1 + Math.ceil(this.#roundTrip / this.#spacing)) : 1;
      if (!isMovement(last) || this.#inFlight.length >= most) return;
      const early = last.sentAt + this.#spacing - performance.now();
      if (early > 0) return void (this.#timer = setTimeout(() => this.#flush(), early));
    }
    const hello = this.#greeted ? null : this.page.hello();
    const inputs = this.#waiting.splice(0);
    this.#inFlight.push({ seq: ++this.#seq, inputs, sentAt: performance.now() });
    [this.#owed, this.#greeted] = [false, true];
    const files = [...(hello?.files ?? []), ...inputs.flatMap(({ file }) => file ?? [])];
    const named = (/** @type {Attachment} */ { bytes, ...about }) => ({ ...about, sent: bytes.length });
    const request = {
      seq: this.#seq,
      screen: this.page.screen(),
      inputs: inputs.map((input) => ({ ...input, file: input.file && named(input.file) })),
      hello: hello && { ...hello, files: hello.files.map(named) },
    };
    this.#line.send(frame(request, files.map(({ bytes }) => bytes)));
  }
}
