// What shows over a chart for the pointer's sake: its handles, a ring round the point under it, and a tip.

import { arrange, classes, kept, make } from "./dom.js";
import { write } from "./readout.js";
import { spotOf } from "./targets.js";
import { pointTo } from "./tracks.js";

/** @typedef {import("./targets.js").Pixel} Pixel */
/** @typedef {import("./targets.js").Scales} Scales */
/** @typedef {import("./targets.js").Target} Target */

/** Moves by a transform and hides by a class, as neither lays the page out again. @param {HTMLElement} element @param {Pixel | undefined} at */
function put(element, at) {
  if (!element.classList.toggle("lp-away", !at) && at) element.style.translate = `${at[0]}px ${at[1]}px`;
}

export class Marks {
  #ring = make("i", { class: "lp-hovered lp-away" });
  #words = make("div");
  #tip = make("div", { class: "lp-hover lp-away", "aria-hidden": "true" }, this.#words);
  box = make("div", { class: "lp-marks" });
  /** By their labels, so that one keeps the focus from scene to scene. @type {Map<string, HTMLElement>} */
  #knobs = new Map();

  /** @param {Handle[]} handles @param {Scales} scales @param {number} epoch @param {Target | undefined} lit under the pointer, or held by it */
  drawHandles(handles, scales, epoch, lit) {
    const before = this.#knobs;
    this.#knobs = new Map();
    for (const handle of handles) {
      const { label, style = "" } = handle;
      if (!label) continue;
      // As an application, so that a screen reader passes the arrow keys on.
      const knob = kept(before, label, () => make("div", { class: "lp-handle", role: "application", tabindex: "0", "aria-label": label }, make("i")));
      const isLit = lit?.handle?.label === label;
      const at = isLit ? lit.at : spotOf(handle, scales, epoch, [0, 0]);
      classes(knob.children[0], "lp-knob", isLit ? `${style} lit` : style);
      put(knob, scales.holds(at) ? at : undefined);
      this.#knobs.set(label, knob);
    }
    arrange(this.box, [...this.#knobs.values(), this.#ring, this.#tip]);
  }

  /** @param {Gesture} gesture @param {Scales} scales @param {number} epoch @param {Pixel | undefined} pixel @param {Target | undefined} target */
  drawTip({ hover, x = [], y = [] }, scales, epoch, pixel, target) {
    const row = target?.row;
    put(this.#ring, hover && pixel && row !== undefined ? target?.at : undefined);
    put(this.#tip, hover && pixel);
    if (!hover || !pixel) return;
    pointTo(row === undefined ? scales.place(pixel) : [x[row], y[row]], row);
    write(this.#words, hover[row === undefined ? 0 : 1], Math.floor(epoch));
    this.#words.dataset.hint = target?.handle?.hint ?? "";
    // It leans away from the nearer side, by as much as keeps it in the chart.
    const [[left, right], [bottom, top]] = scales.sides;
    const lift = pixel[1] - top < (bottom - top) / 4 ? "26px" : "calc(-100% - 16px)";
    this.#words.style.translate = `${(-100 * (pixel[0] - left)) / (right - left)}% ${lift}`;
  }
}
