// One Plotly figure, kept up to date with as little redrawing as it allows.

import { drawFigure, drawPlainly, swapData } from "./adapter.js";
import { Crowd, isCrowded } from "./crowd.js";
import { make } from "./dom.js";
import { isPlain } from "./markers.js";
import { isTrack, numbersOf } from "./tracks.js";

/** @param {any} value */
const isData = (value) => isTrack(value) || ArrayBuffer.isView(value) || ArrayBuffer.isView(value?.[0]);

/** @param {any} a @param {any} b @returns {boolean} */
function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (a.every) return a.length === b.length && a.every((/** @type {any} */ each, /** @type {number} */ at) => same(each, b[at]));
  return same(Object.keys(a), Object.keys(b)) && same(Object.values(a), Object.values(b));
}

/** Markers shrink in a small chart. @param {Record<string, any>} trace @param {Size} size */
function markerFor({ marker }, { width, height }) {
  if (typeof marker?.size !== "number") return {};
  return { marker: { ...marker, size: marker.size * Math.max(0.65, Math.min(1, Math.sqrt(width * height) / 400)) } };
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

/** Each trace's arrays at that epoch. @param {LayerSpec} spec @param {number} epoch */
function dataAt({ traces }, epoch) {
  return traces.map((trace) => {
    const arrays = Object.entries(trace).filter(([, value]) => isData(value));
    return Object.fromEntries(arrays.map(([key, value]) => [key, numbersOf(value, epoch)]));
  });
}

/** @param {LayerSpec} spec @param {Record<string, any>[]} data @param {Size} size @returns {Record<string, any>[]} */
const filled = ({ traces }, data, size) => traces.map((trace, at) => ({ ...trace, ...data[at], ...markerFor(trace, size) }));

/** Everything but the data. @param {LayerSpec} spec @param {Size} size */
const lookOf = ({ traces, layout }, size) => [size, layout, traces.map((trace) => Object.entries(trace).map(([key, value]) => (isData(value) ? key : [key, value])))];

export class Layer {
  /** @type {any} */ plot = make("div", { class: "lp-layer" });
  /** @type {LayerSpec} */ spec = { traces: [], layout: {}, paced: false };
  /** The epoch on screen, or NaN if a newer scene is waiting. */
  epoch = NaN;
  /** As drawn. While it holds, swapping the data is enough. @type {unknown} */
  #look = null;
  /** @type {Record<string, any>[]} */ #data = [];
  /** @type {Crowd | null} */ #crowd = null;

  /** @param {LayerSpec} spec */
  update(spec) {
    this.spec = spec;
    this.epoch = NaN;
  }

  purge() {
    Plotly.purge(this.plot);
    [this.#look, this.epoch] = [null, NaN];
  }

  /** @param {number} epoch @param {Size} size @param {boolean} mayStamp @returns {boolean} whether anything changed */
  draw(epoch, size, mayStamp = true) {
    const { layout } = this.spec;
    const data = dataAt(this.spec, epoch);
    const traces = filled(this.spec, data, size);
    const look = Number.isNaN(this.epoch) ? lookOf(this.spec, size) : this.#look;
    const looksSame = same(look, this.#look);
    // Once stamped, markers stay so while the look holds, however few they become.
    const crowded = mayStamp && ((looksSame && Boolean(this.#crowd)) || isCrowded(traces, layout));
    const changes = looksSame && crowded === Boolean(this.#crowd) ? differences(data, this.#data) : null;

    if (!changes || (changes.size && !swapData(this.plot, changes))) {
      const left = traces.map((trace) => (crowded && isPlain(trace) ? { ...trace, visible: false } : trace));
      (mayStamp ? drawFigure : drawPlainly)(this.plot, left, { ...layout, ...size });
      this.#crowd?.canvas.remove();
      this.#crowd = crowded ? (this.#crowd ?? new Crowd()) : null;
      if (this.#crowd) this.plot.append(this.#crowd.canvas);
    }
    if (traces.some((trace, at) => (!changes || changes.has(at)) && isPlain(trace))) this.#crowd?.draw(traces.filter(isPlain), layout, size);
    [this.epoch, this.#look, this.#data] = [epoch, look, data];
    return changes?.size !== 0;
  }
}
