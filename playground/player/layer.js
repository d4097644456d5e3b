// One Plotly figure, kept up to date with as little redrawing as it allows.

import { make } from "./dom.js";
import { isTrack, valueOf } from "./tracks.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, scrollZoom: false, plotGlPixelRatio: 1 };
const REBUILDS = 3;

/** @param {any} value */
const isData = (value) => isTrack(value) || ArrayBuffer.isView(value) || ArrayBuffer.isView(value?.[0]);

/** @param {any} a @param {any} b @returns {boolean} */
function same(a, b) {
  if (Object.is(a, b)) return true;
  return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((each, i) => same(each, b[i]));
}

export class Layer {
  /** @type {any} */ plot = make("div", { class: "lp-layer" });
  /** @type {LayerSpec} */ spec = { traces: [], layout: {}, paced: false };
  /** The epoch on screen, or NaN if a newer scene is waiting. */
  epoch = NaN;
  /** WebGL is missing, or was lost and has not come back. */
  broken = false;
  /** Everything but the data, as drawn. While it holds, a restyle is enough. */
  #look = "";
  /** @type {Record<string, any>[]} */ #data = [];
  #heldUntil = 0;
  #rebuilds = 0;
  /** @type {any} */ #camera;

  /** @param {() => void} wake */
  constructor(wake) {
    const { plot } = this;
    // Updating a 3-D trace would cancel an orbit, so updates wait for it.
    plot.onpointerdown = () => {
      this.#heldUntil = Infinity;
      const lifted = new AbortController();
      const release = () => (lifted.abort(), (this.#heldUntil = performance.now() + 150), wake());
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, lifted);
    };
    // The wheel scrolls the page, and never the camera.
    plot.addEventListener("wheel", (/** @type {Event} */ event) => event.stopPropagation(), { capture: true, passive: true });
    const onLost = () => {
      this.#keepCamera();
      this.broken = true;
      const rebuild = () => (this.purge(), (this.broken = false), wake());
      if (this.#rebuilds++ < REBUILDS) setTimeout(rebuild, 1000);
      wake();
    };
    plot.addEventListener("webglcontextlost", onLost, true);
  }

  get spatial() {
    return Boolean(this.spec.layout.scene);
  }

  get held() {
    return performance.now() < this.#heldUntil;
  }

  /** @param {LayerSpec} spec */
  update(spec) {
    this.spec = spec;
    this.epoch = NaN;
  }

  purge() {
    Plotly.purge(this.plot);
    [this.#look, this.epoch] = ["", NaN];
  }

  /** Plotly records the camera only when a mouse is released over the plot, so ask the scene itself. */
  #keepCamera() {
    const scene = this.plot._fullLayout?.scene?._scene;
    if (this.#heldUntil && scene?.glplot) this.plot.layout.scene.camera = this.#camera = scene.getCamera();
  }

  /** @param {number} epoch @param {{width: number, height: number}} size @returns {boolean} whether anything changed */
  draw(epoch, size) {
    const { traces, layout } = this.spec;
    const isNew = Number.isNaN(this.epoch);
    this.epoch = epoch;
    if (this.broken) return false;
    const before = this.#data;
    this.#data = traces.map((trace) => {
      const arrays = Object.entries(trace).filter(([, value]) => isData(value));
      return Object.fromEntries(arrays.map(([key, value]) => [key, isTrack(value) ? valueOf(value, epoch) : value]));
    });
    this.#keepCamera();

    const look = isNew ? JSON.stringify([traces, layout, size], (_, value) => (isData(value) ? 0 : value)) : this.#look;
    if (look !== this.#look) {
      this.#look = look;
      const whole = { ...structuredClone(layout), ...size };
      if (whole.scene && this.#camera) whole.scene.camera = this.#camera;
      const data = traces.map((trace, at) => ({ ...trace, ...this.#data[at] }));
      Plotly.react(this.plot, data, whole, { ...CONFIG, staticPlot: !this.spatial });
      this.broken = this.spatial && !this.plot._fullLayout.scene?._scene?.glplot;
      return true;
    }

    /** @type {Record<string, any[]>} */
    const changes = {};
    this.#data.forEach((arrays, at) => {
      for (const key in arrays) {
        if (!same(arrays[key], before[at][key])) (changes[key] ??= traces.map(() => undefined))[at] = arrays[key];
      }
    });
    if (!Object.keys(changes).length) return false;
    Plotly.restyle(this.plot, changes);
    return true;
  }
}
