// One view's box: its heading, controls, stacked layers and readouts.

import { Controls } from "./controls.js";
import { arrange, make, reachable, setText } from "./dom.js";
import { Layer } from "./layer.js";
import { Pace } from "./pace.js";
import { Pointer } from "./pointer.js";
import { write } from "./readout.js";
import { Space } from "./space.js";

/** Pixels. A lower chart, as while the page changes shape, has no room inside its margins, and waits. */
const LOWEST = 64;

export class View {
  #title = make("h2");
  #fold = make("button");
  #controls = new Controls();
  #stack = make("div", { class: "lp-stack", role: "img" });
  #veil = make("i");
  #playhead = make("div", { class: "lp-playhead" }, this.#veil);
  #legend = make("div", { class: "lp-legend" });
  #body = reachable(make("div", { class: "lp-body" }));
  #announce = make("div", { class: "lp-spoken", role: "status" });
  #size = { width: 0, height: 0 };
  #inSight = true;
  #written = NaN;
  #isNew = true;
  #pace = new Pace();
  /** @type {(Layer | Space)[]} */ layers = [];

  /** @param {ViewSpec} spec @param {import("./stage.js").Stage} stage @param {Record<string, string>} words */
  constructor(spec, stage, words) {
    this.spec = spec;
    this.stage = stage;
    this.words = words;
    this.chart = make("div", { class: "lp-chart" });
    const head = make("header", {}, this.#title, this.#controls.box);
    this.box = make("section", { class: "lp-view", "data-view": spec.name }, head, this.chart, this.#legend, this.#body, this.#announce);

    this.#fold.onclick = () => {
      this.#setFolded(!this.box.classList.contains("lp-folded"));
      this.box.scrollIntoView({ block: "nearest" });
    };
    this.pointer = new Pointer(this.chart, () => this.spec, stage);
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = { width: contentRect.height < LOWEST ? 0 : Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      for (const layer of this.layers) layer.epoch = NaN;
      stage.wake();
    }).observe(this.chart);
    new IntersectionObserver((seen) => (this.#inSight = seen[seen.length - 1].isIntersecting)).observe(this.box);
  }

  /** @param {ViewSpec} spec @param {boolean} settled */
  update(spec, settled) {
    this.#follow(spec, settled);
    for (const layer of this.layers) if (settled && layer instanceof Space) layer.settle();
  }

  /** @param {ViewSpec} spec @param {boolean} settled */
  #follow(spec, settled) {
    const [before, isNew] = [this.spec, this.#isNew];
    [this.spec, this.#isNew] = [spec, false];
    // Once the finger lifts, even an unchanged control may be showing a value that was refused.
    if ((settled && !this.stage.dragging) || spec.controls !== before.controls || isNew) this.#controls.update(spec.controls, settled, this.stage);
    if (spec === before && !isNew) return;
    this.#written = NaN;
    this.box.classList.remove(`lp-${before.style}`);
    if (spec.style) this.box.classList.add(`lp-${spec.style}`);
    this.box.classList.toggle("lp-wordy", !spec.layers.length);
    const foldable = this.box.classList.toggle("lp-foldable", spec.folded !== null);
    if (foldable && isNew) this.#title.append(this.#fold);
    setText(foldable ? this.#fold : this.#title, spec.title);
    this.#title.hidden = !spec.title;
    if (isNew || spec.topic !== before.topic) this.#setFolded(Boolean(spec.folded)), (this.#body.scrollTop = 0);
    if (spec.layers === before.layers && !isNew) return;
    for (const spare of this.layers.splice(spec.layers.length)) spare.purge();
    spec.layers.forEach((layer, at) => (this.layers[at] ??= layer.layout.camera ? new Space(layer, this.stage, this.words) : new Layer()).update(layer));
    arrange(this.#stack, this.layers.map((layer) => layer.plot));
    this.#stack.ariaLabel = spec.describe;
    this.chart.hidden = !spec.layers.length;
    this.#stack.role = spec.layers[0]?.layout.camera?.input ? "group" : "img";
    arrange(this.chart, [this.#stack, this.pointer.box, ...(spec.playhead ? [this.#playhead] : [])]);
    this.chart.classList.toggle("lp-clickable", spec.playhead || Boolean(spec.gesture && (spec.gesture.drags || !(spec.gesture.ids || spec.gesture.handles))));
    if (spec.playhead) {
      const { t, r, b, l } = spec.layers[0].layout.margin;
      this.#playhead.style.inset = `${t}px ${r}px ${b}px ${l}px`;
    }
  }

  /** @param {boolean} folded */
  #setFolded(folded) {
    this.#fold.ariaExpanded = String(!this.box.classList.toggle("lp-folded", folded));
  }

  /** The epochs that its tracks hold. */
  get #span() {
    const [own, sent] = [this.spec.span, this.stage.scene?.span].map((span) => span ?? [0, Infinity]);
    return [Math.max(own[0], sent[0]), Math.min(own[1], sent[1])];
  }

  /** Whether the playhead has left the epochs that this view has tabulated, or is about to. @param {import("./clock.js").Clock} clock */
  outrun({ epoch, playing, total }) {
    const [first, last] = this.#span;
    const margin = playing && last < total ? (last - first) / 3 : 0;
    return Math.floor(epoch) < first || Math.floor(epoch) > last - margin;
  }

  /**
   * @param {import("./clock.js").Clock} clock @param {number} now @param {number} elapsed since the last frame
   * @param {boolean} news whether this is the first frame of a scene
   * @returns {boolean} whether the view has caught up with the playhead
   */
  draw(clock, now, elapsed, news) {
    this.#pace.watch(elapsed);
    if (clock.playing && !this.#inSight && this.box.dataset.epoch) return false;
    const [first, last] = this.#span;
    const epoch = Math.max(first, Math.min(clock.epoch, last));
    const whole = Math.floor(epoch);
    if (whole !== this.#written) {
      this.#written = whole;
      write(this.#legend, this.spec.legend, whole);
      write(this.#body, this.spec.body, whole);
      write(this.#announce, this.spec.announce, whole);
    }
    if (this.spec.playhead) {
      const share = epoch / this.spec.layers[0].layout.xaxis.range[1];
      this.#veil.style.transform = `translateX(calc(${share} * (100% - 2px)))`;
    }

    this.pointer.draw(epoch, this.#size);
    const { dragging } = this.stage;
    let caughtUp = true;
    for (const layer of this.layers) {
      const wanted = layer.spec.paced ? whole : epoch;
      if (layer.epoch === wanted) continue;
      const prompt = !layer.spec.paced || (layer instanceof Space && layer.lively && !dragging);
      if (this.#size.width && (prompt || this.#pace.due(now, dragging, news))) {
        const began = performance.now();
        if (layer.draw(wanted, this.#size) && layer.spec.paced) this.#pace.drew(now, performance.now() - began);
      }
      caughtUp &&= layer.epoch === wanted;
    }
    const leading = clock.playing && this.layers.length > 1 && Math.floor(this.layers[0].epoch) === whole;
    if ((caughtUp || leading) && this.box.dataset.epoch !== String(whole)) this.box.dataset.epoch = String(whole);
    return caughtUp || !this.#size.width;
  }
}
