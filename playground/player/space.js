// A layer of marks that stand over a floor, seen through a camera and painted on a plain canvas.

import { between, listenToTurns, projection } from "./camera.js";
import { make } from "./dom.js";
import { PAINTERS } from "./painters.js";
import { numbersOf } from "./tracks.js";

/** Milliseconds that a change of heights or of angle takes. */
const GLIDE = 450;
/** Milliseconds without a drawing, after which the picture is at rest. */
const REST = 250;
/** A drawing that takes more milliseconds than this is made coarser while it moves. */
const SLOW = 6;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {{values: Numbers, heights: Numbers}} profile @returns {(value: number) => number} straight between its entries, and level beyond them */
function lifter({ values, heights }) {
  return (value) => {
    let [low, high] = [0, values.length - 1];
    if (!(value > values[low])) return heights[low];
    if (value >= values[high]) return heights[high];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (values[middle] <= value) low = middle;
      else high = middle;
    }
    return heights[low] + ((heights[high] - heights[low]) * (value - values[low])) / (values[high] - values[low]);
  };
}

/** From 0 to 1, slowly at both ends. @param {number} began */
function progress(began) {
  const time = STILL.matches ? 1 : Math.min(1, (performance.now() - began) / GLIDE);
  return time * time * (3 - 2 * time);
}

export class Space {
  #canvas = make("canvas", { class: "lp-space" });
  #reset = make("button", { class: "lp-reset" });
  plot = make("div", { class: "lp-layer" }, this.#canvas, this.#reset);
  /** The epoch on screen, or NaN if something newer is waiting. */
  epoch = NaN;
  #turning = { from: [0, 0], to: [0, 0], began: -Infinity };
  #bending = { from: (/** @type {number} */ value) => value, extent: [0], began: -Infinity };
  #held = false;
  #cost = 0;
  #resting = 0;

  /** @param {LayerSpec} spec @param {{wake: () => void, send: (input: Input) => void}} stage @param {Record<string, string>} words */
  constructor(spec, { wake, send }, words) {
    this.spec = spec;
    this.redraw = () => ((this.epoch = NaN), wake());
    this.#turning.to = this.#layout.camera.angle;
    const report = (/** @type {string} */ value) => send({ name: this.#layout.camera.input, value });
    const reset = () => (this.#glideTo(this.#layout.camera.home), report(""));
    listenToTurns(this.#canvas, {
      angle: () => this.#turning.to,
      tilts: () => this.#layout.camera.tilts,
      turn: (to, held) => {
        [this.#turning, this.#held] = [{ from: to, to, began: -Infinity }, held];
        if (!held) report(to.join());
        this.redraw();
      },
      reset,
    });
    this.#reset.append(words.resetView);
    this.#reset.hidden = true;
    this.#reset.onclick = () => (reset(), this.#canvas.focus({ preventScroll: true }));
    Object.assign(this.#canvas, { role: "application", ariaLabel: words.turn, tabIndex: 0 });
    document.fonts.ready.then(this.redraw);
  }

  /** @returns {SpaceLayout} */
  get #layout() {
    return this.spec.layout;
  }

  get #angle() {
    const { from, to, began } = this.#turning;
    return between(from, to, progress(began));
  }

  /** @returns {(value: number) => number} */
  get #lift() {
    const [{ from, began }, to] = [this.#bending, lifter(this.#layout.profile)];
    const share = progress(began);
    return share === 1 ? to : (value) => from(value) + share * (to(value) - from(value));
  }

  get #extent() {
    const [{ extent }, share] = [this.#bending, progress(this.#bending.began)];
    return this.#layout.extent.map((to, at) => (share === 1 ? to : extent[at] + share * (to - extent[at])));
  }

  /** Whether it is answering the hand, and so should not wait for its turn. */
  get lively() {
    return this.#held || Math.min(progress(this.#turning.began), progress(this.#bending.began)) < 1;
  }

  /** @param {number[]} to */
  #glideTo(to) {
    if (String(to) === String(this.#turning.to)) return;
    this.#turning = { from: this.#angle, to, began: performance.now() };
    this.redraw();
  }

  /** @param {LayerSpec} spec */
  update(spec) {
    const [shape, before] = [spec.layout, this.#layout].map(({ profile, extent }) => String([profile.name, profile.values[0], extent]));
    if (shape !== before) {
      // Tabulated, or each glide that is cut short would hold on to, and call, all those before it.
      const values = Float64Array.from([this.#layout, spec.layout].flatMap(({ profile }) => Array.from(profile.values))).sort();
      this.#bending = { from: lifter({ values, heights: values.map(this.#lift) }), extent: this.#extent, began: performance.now() };
    }
    if (spec.layout.camera.input !== this.#layout.camera.input) this.#turning = { from: [0, 0], to: spec.layout.camera.angle, began: -Infinity };
    [this.spec, this.epoch] = [spec, NaN];
  }

  /** Every input has been answered, so the scene's angle is no older than the one on screen. */
  settle() {
    if (!this.#held) this.#glideTo(this.#layout.camera.angle);
  }

  purge() {
    clearTimeout(this.#resting);
  }

  /** @param {number} epoch @param {Size} size @returns {boolean} whether anything changed */
  draw(epoch, size) {
    const { camera } = this.#layout;
    const [began, coarse, gliding] = [performance.now(), this.#resting > 0 && this.#cost > SLOW, this.lively && !this.#held];
    const pen = this.paint(this.#canvas, epoch, size, devicePixelRatio, coarse);
    if (!coarse && !this.#resting) {
      pen.getImageData(0, 0, 1, 1); // painting is put off until its pixels are needed
      this.#cost = performance.now() - began;
    }
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => ((this.#resting = 0), coarse && this.redraw()), REST);
    this.#canvas.inert = !camera.input;
    const atHome = String(this.#turning.to) === String(camera.home);
    if (this.#reset.hidden !== atHome) this.#reset.hidden = atHome;
    this.epoch = gliding ? NaN : epoch;
    return true;
  }

  /** @param {HTMLCanvasElement} canvas @param {number} epoch @param {Size} size @param {number} sharpness */
  paint(canvas, epoch, size, sharpness, coarse = false) {
    const [width, height] = [size.width, size.height].map((side) => Math.round(side * sharpness));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${size.width}px`, height: `${size.height}px` });
    }
    // Painted by the processor: an imitation graphics card is many times slower.
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
    pen.setTransform(sharpness, 0, 0, sharpness, 0, 0);
    pen.clearRect(0, 0, size.width + 1, size.height + 1);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
    const zoom = Math.max(0.6, Math.min(1.35, Math.sqrt(size.width * size.height) / 440));
    const project = projection(this.#angle, this.#extent, this.#layout, size);
    const easel = { pen, size, zoom, project, layout: this.#layout, lift: this.#lift, step: coarse ? 2 : 1 };
    for (const mark of this.spec.traces) {
      const now = Object.fromEntries(Object.entries(mark).map(([key, value]) => [key, numbersOf(value, epoch)]));
      pen.save();
      if (now.crowd) pen.globalAlpha = Math.min(1, Math.sqrt(now.crowd / now.members.length));
      PAINTERS[mark.type](easel, now);
      pen.restore();
    }
    return pen;
  }
}
