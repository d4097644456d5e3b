// One Plotly figure, kept up to date with as little redrawing as it allows.

import { make } from "./dom.js";
import { swapData } from "./adapter.js";
import { Crowd, canStamp, isCrowded } from "./crowd.js";
import { isTrack, valueOf } from "./tracks.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, staticPlot: true };
let revision = 0;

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
  /** Everything but the data, as drawn. While it holds, swapping the data is enough. */
  #look = "";
  /** @type {Record<string, any>[]} */ #data = [];
  /** @type {Crowd | null} */ #crowd = null;

  /** @param {LayerSpec} spec */
  update(spec) {
    this.spec = spec;
    this.epoch = NaN;
  }

  purge() {
    Plotly.purge(this.plot);
    [this.#look, this.epoch] = ["", NaN];
  }

  /** @param {number} epoch @param {Size} size @param {boolean} mayStamp @returns {boolean} whether anything changed */
  draw(epoch, size, mayStamp = true) {
    const { traces, layout } = this.spec;
    const data = traces.map((trace) => {
      const arrays = Object.entries(trace).filter(([, value]) => isData(value));
      return Object.fromEntries(arrays.map(([key, value]) => [key, isTrack(value) ? valueOf(value, epoch) : value]));
    });
    const isNew = Number.isNaN(this.epoch);
    const look = isNew ? JSON.stringify([traces, layout, size], (_, value) => (isData(value) ? 0 : value)) : this.#look;
    const filled = traces.map((trace, at) => ({ ...trace, ...data[at], ...markerFor(trace, size) }));
    // Once stamped, markers stay so while the look holds, however few they become.
    const crowded = mayStamp && ((look === this.#look && Boolean(this.#crowd)) || isCrowded(filled, layout));
    const changes = look === this.#look && crowded === Boolean(this.#crowd) ? differences(data, this.#data) : null;

    if (!changes || (changes.size && !swapData(this.plot, changes))) {
      const left = filled.map((trace) => (crowded && canStamp(trace) ? { ...trace, visible: false } : trace));
      // A new revision makes Plotly calculate afresh, which it has not done for data that was swapped in.
      Plotly.react(this.plot, left, { ...structuredClone(layout), ...size, datarevision: ++revision }, CONFIG);
      this.#crowd?.canvas.remove();
      this.#crowd = crowded ? (this.#crowd ?? new Crowd()) : null;
      if (this.#crowd) this.plot.append(this.#crowd.canvas);
    }
    if (filled.some((trace, at) => (!changes || changes.has(at)) && canStamp(trace))) this.#crowd?.draw(filled.filter(canStamp), layout, size);
    [this.epoch, this.#look, this.#data] = [epoch, look, data];
    return changes?.size !== 0;
  }
}
