// One Plotly figure, kept up to date with as little redrawing as it allows.

import { make } from "./dom.js";
import { eyeOf, keepWebGL, swapData } from "./adapter.js";
import { isTrack, valueOf } from "./tracks.js";

// Plotly would draw 3-D at twice the size even on a screen that cannot show it.
const plotGlPixelRatio = Math.max(1, Math.min(2, devicePixelRatio));
const CONFIG = { displayModeBar: false, showSendToCloud: false, scrollZoom: false, plotGlPixelRatio };
const REBUILDS = 3;
const SCENE_SHAPE = 1.9;

/** @param {any} value */
const isData = (value) => isTrack(value) || ArrayBuffer.isView(value) || ArrayBuffer.isView(value?.[0]);

/** @param {any} a @param {any} b @returns {boolean} */
function same(a, b) {
  if (Object.is(a, b)) return true;
  return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((each, i) => same(each, b[i]));
}

/** Markers shrink in a small chart. @param {Record<string, any>} trace @param {{width: number, height: number}} size */
function markerFor({ marker }, { width, height }) {
  if (typeof marker?.size !== "number") return {};
  return { marker: { ...marker, size: marker.size * Math.max(0.65, Math.min(1, Math.sqrt(width * height) / 400)) } };
}

/**
 * The camera's angle is fixed from top to bottom, so a narrow chart would cut off the sides of a 3-D box.
 * @param {{x: number, y: number, z: number}} shape @param {{width: number, height: number}} size
 */
function shapeFor({ x, y, z }, { width, height }) {
  const room = Math.min(1, width / height / SCENE_SHAPE);
  return { x: x * room, y: y * room, z: z * Math.min(1, 2.2 * room) };
}

/** The arrays that differ, by trace. @param {Record<string, any>[]} now @param {Record<string, any>[]} before */
function differences(now, before) {
  const changes = new Map();
  now.forEach((arrays, at) => {
    const changed = Object.entries(arrays).filter(([key, array]) => !same(array, before[at][key]));
    if (changed.length) changes.set(at, Object.fromEntries(changed));
  });
  return changes;
}

export class Layer {
  /** @type {any} */ plot = make("div", { class: "lp-layer" });
  /** @type {LayerSpec} */ spec = { traces: [], layout: {}, paced: false };
  /** The epoch on screen, or NaN if a newer scene is waiting. */
  epoch = NaN;
  /** WebGL is missing, or was lost and has not come back. */
  broken = false;
  /** Everything but the data, as drawn. While it holds, swapping the data is enough. */
  #look = "";
  /** @type {Record<string, any>[]} */ #data = [];
  #heldUntil = 0;
  #rebuilds = 0;

  /** @param {() => void} wake @param {(eye: number[]) => void} turned */
  constructor(wake, turned) {
    const { plot } = this;
    // A full redraw would cancel an orbit, so it waits for the pointer to lift.
    plot.onpointerdown = () => {
      this.#heldUntil = Infinity;
      const lifted = new AbortController();
      const release = () => (lifted.abort(), (this.#heldUntil = performance.now() + 150), turned(eyeOf(plot)), wake());
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, lifted);
    };
    // The wheel scrolls the page, and never the camera.
    plot.addEventListener("wheel", (/** @type {Event} */ event) => event.stopPropagation(), { capture: true, passive: true });
    const onLost = () => {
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

  /** @param {LayerSpec} spec */
  update(spec) {
    this.spec = spec;
    this.epoch = NaN;
  }

  purge() {
    Plotly.purge(this.plot);
    [this.#look, this.epoch] = ["", NaN];
  }

  /** @param {number} epoch @param {{width: number, height: number}} size @returns {boolean} whether anything changed */
  draw(epoch, size) {
    const { traces, layout } = this.spec;
    if (this.broken) return (this.epoch = epoch), false;
    const data = traces.map((trace) => {
      const arrays = Object.entries(trace).filter(([, value]) => isData(value));
      return Object.fromEntries(arrays.map(([key, value]) => [key, isTrack(value) ? valueOf(value, epoch) : value]));
    });
    const isNew = Number.isNaN(this.epoch);
    const look = isNew ? JSON.stringify([traces, layout, size], (_, value) => (isData(value) ? 0 : value)) : this.#look;
    const changes = look === this.#look ? differences(data, this.#data) : null;

    if (!changes || (changes.size && !swapData(this.plot, changes))) {
      if (performance.now() < this.#heldUntil) return false;
      const whole = { ...structuredClone(layout), ...size };
      if (whole.scene) whole.scene.aspectratio = shapeFor(whole.scene.aspectratio, size);
      const filled = traces.map((trace, at) => ({ ...trace, ...data[at], ...markerFor(trace, size) }));
      Plotly.react(this.plot, filled, whole, { ...CONFIG, staticPlot: !this.spatial });
      this.broken = this.spatial && !keepWebGL(this.plot);
    }
    [this.epoch, this.#look, this.#data] = [epoch, look, data];
    return changes?.size !== 0;
  }
}
