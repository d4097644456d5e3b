// Stamps a figure's markers on a canvas, where there are too many for an SVG path.

import { make } from "./dom.js";
import { isPlain, paintMarker } from "./markers.js";
import { Scales } from "./targets.js";

const MANY = 500;

/** @param {Record<string, any>[]} traces with their data @param {any} layout */
export function isCrowded(traces, { xaxis, yaxis }) {
  const count = traces.filter(isPlain).reduce((sum, { x }) => sum + x.length, 0);
  return count > MANY && xaxis.type === "linear" && yaxis.type === "linear";
}

/** One marker's colour, and how much of each pixel it covers. @param {any} marker @param {number} sharpness */
function stampOf(marker, sharpness) {
  const side = Math.ceil((1.4 * marker.size + marker.line.width + 1) * sharpness);
  const pen = /** @type {CanvasRenderingContext2D} */ (Object.assign(make("canvas"), { width: side, height: side }).getContext("2d", { willReadFrequently: true }));
  Object.assign(pen, { fillStyle: marker.color, strokeStyle: marker.color, globalAlpha: marker.opacity ?? 1 });
  paintMarker(pen, marker, sharpness, side / 2, side / 2);
  const { data } = pen.getImageData(0, 0, side, side);
  const cover = Float32Array.from({ length: side * side }, (_, at) => data[4 * at + 3] / 255);
  const fullest = 4 * cover.indexOf(Math.max(...cover));
  return { side, cover, colour: [...data.subarray(fullest, fullest + 3)] };
}

export class Crowd {
  canvas = make("canvas", { class: "lp-crowd" });
  #image = new ImageData(1, 1);
  /** @type {Map<string, ReturnType<typeof stampOf>>} */ #stamps = new Map();

  /** Pixel by pixel, which is several times quicker than a call to the canvas for each. @param {Record<string, any>[]} traces @param {any} layout @param {Size} size */
  draw(traces, layout, size) {
    const [sharpness, scales, before] = [devicePixelRatio, new Scales(layout, size), this.#stamps];
    const [width, height] = [size.width, size.height].map((side) => Math.round(side * sharpness));
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
      Object.assign(this.canvas.style, { width: `${size.width}px`, height: `${size.height}px` });
    }
    const pixels = this.#image.data.fill(0);
    const [left, right, bottom, top] = scales.sides.flat().map((side) => side * sharpness);
    const [[x0, x1], [y0, y1]] = scales.ranges;
    const inside = { left: Math.round(left), right: Math.round(right), top: Math.round(top), bottom: Math.round(bottom), width };
    this.#stamps = new Map();
    for (const { x, y, marker } of traces) {
      const key = JSON.stringify([marker, sharpness]);
      const stamp = before.get(key) ?? stampOf(marker, sharpness);
      this.#stamps.set(key, stamp);
      for (let at = 0; at < x.length; at++) {
        const across = left + ((right - left) * (x[at] - x0)) / (x1 - x0);
        const down = bottom + ((top - bottom) * (y[at] - y0)) / (y1 - y0);
        press(pixels, inside, stamp, Math.round(across - stamp.side / 2), Math.round(down - stamp.side / 2));
      }
    }
    this.canvas.getContext("2d", { willReadFrequently: true })?.putImageData(this.#image, 0, 0);
  }
}

/**
 * Lays a stamp over what is there, with its corner at (x, y).
 * @param {Uint8ClampedArray} pixels @param {Record<string, number>} inside @param {ReturnType<typeof stampOf>} stamp @param {number} x @param {number} y
 */
function press(pixels, { left, right, top, bottom, width }, { side, cover, colour }, x, y) {
  const first = Math.max(x, left);
  const last = Math.min(x + side, right);
  for (let row = Math.max(y, top); row < Math.min(y + side, bottom); row++) {
    for (let column = first; column < last; column++) {
      const over = cover[(row - y) * side + column - x];
      if (!over) continue;
      const at = 4 * (row * width + column);
      const both = over + (pixels[at + 3] / 255) * (1 - over);
      for (let channel = 0; channel < 3; channel++) pixels[at + channel] += ((colour[channel] - pixels[at + channel]) * over) / both;
      pixels[at + 3] = 255 * both;
    }
  }
}
