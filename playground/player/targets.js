// Finds what is under the pointer, among the places that a gesture gives. Pixels count from the chart's corner.

import { valueOf } from "./tracks.js";

const REACH = { mouse: { handle: 13, point: 9, stretch: 7 }, touch: { handle: 24, point: 20, stretch: 16 } };
/** Up to this many points, each can be as easy to hit as a handle and still leave room between them. */
export const FEW = 40;

/** @typedef {[number, number]} Pixel */
/** @typedef {{at: Pixel, handle?: Handle, row?: number}} Target `at` is the spot that a drag would move */

/** Between a chart's own units and its pixels. */
export class Scales {
  /** @param {any} layout @param {{width: number, height: number}} size */
  constructor({ margin, xaxis, yaxis }, { width, height }) {
    this.sides = [[margin.l, width - margin.r], [height - margin.b, margin.t]];
    this.ranges = [xaxis.range, yaxis.range];
  }

  /** @param {number} x @param {number} y @returns {Pixel} */
  pixel(x, y) {
    const [[[left, right], [bottom, top]], [[x0, x1], [y0, y1]]] = [this.sides, this.ranges];
    return [left + ((right - left) * (x - x0)) / (x1 - x0), bottom + ((top - bottom) * (y - y0)) / (y1 - y0)];
  }

  /** @param {Pixel} pixel */
  #shares(pixel) {
    return this.sides.map(([from, to], axis) => (pixel[axis] - from) / (to - from));
  }

  /** The nearest place inside the axes. @param {Pixel} pixel */
  place(pixel) {
    return this.#shares(pixel).map((share, axis) => {
      const [low, high] = this.ranges[axis];
      return low + (high - low) * Math.max(0, Math.min(1, share));
    });
  }

  /** With a hair to spare, for what was dragged to the edge and then rounded. @param {Pixel} pixel */
  holds(pixel) {
    return this.#shares(pixel).every((share) => Math.abs(share - 0.5) <= 0.502);
  }
}

/** @param {Pixel} a @param {Pixel} b */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** A handle's place, or the spot on its stretch that is nearest to `near`. @param {Handle} handle @param {Scales} scales @param {number} epoch @param {Pixel} near @returns {Pixel} */
export function spotOf(handle, scales, epoch, near) {
  const [x, y, ...far] = valueOf(handle.at, epoch);
  const from = scales.pixel(x, y);
  if (!far.length) return from;
  const [dx, dy] = scales.pixel(far[0], far[1]).map((end, axis) => end - from[axis]);
  const share = Math.max(0, Math.min(1, ((near[0] - from[0]) * dx + (near[1] - from[1]) * dy) / (dx * dx + dy * dy)));
  return [from[0] + share * dx, from[1] + share * dy];
}

/** @param {Gesture} gesture @param {Scales} scales @param {Pixel} pixel @param {boolean} touch @returns {Target | undefined} */
export function pointAt({ x = [], y = [], ids = [] }, scales, pixel, touch) {
  let [least, found] = [REACH[touch ? "touch" : "mouse"][ids.length > FEW ? "point" : "handle"], /** @type {Target | undefined} */ (undefined)];
  for (let row = 0; row < ids.length; row++) {
    const at = scales.pixel(x[row], y[row]);
    if (apart(at, pixel) < least) [least, found] = [apart(at, pixel), { at, row }];
  }
  return found;
}

/**
 * Handles come first, in their order; then the nearest point; then any stretch.
 * @param {Gesture} gesture @param {Scales} scales @param {number} epoch @param {Pixel} pixel @param {boolean} touch @returns {Target | undefined}
 */
export function targetAt(gesture, scales, epoch, pixel, touch) {
  const reach = REACH[touch ? "touch" : "mouse"];
  const all = (gesture.handles ?? []).filter(({ id }) => !id).map((handle) => ({ handle, at: spotOf(handle, scales, epoch, pixel) }));
  return (
    all.find(({ handle, at }) => handle.label && apart(at, pixel) < reach.handle) ??
    pointAt(gesture, scales, pixel, touch) ??
    all.find(({ handle, at }) => !handle.label && apart(at, pixel) < reach.stretch)
  );
}
