// Holds the scene, lays out its panels and draws them as the clock moves.

import { Clock } from "./clock.js";
import { arrange, kept, make } from "./dom.js";
import { Transport, transportKey } from "./transport.js";
import { View } from "./view.js";

export class Stage {
  clock = new Clock();
  /** @type {Scene | null} */ scene = null;
  dragging = false;
  /** Views outlive the scenes that hide them, so a camera is kept and no WebGL context is made twice. */
  /** @type {Map<string, View>} */ views = new Map();
  /** @type {Map<string, HTMLElement>} */ #boxes = new Map();
  /** @type {View[]} */ #shown = [];
  /** @type {Transport | undefined} */ #transport;
  #frame = 0;
  #lastFrame = 0;

  /** @param {(input: Input | null) => void} ask sends an input to Python; null only reports the playhead */
  constructor(ask) {
    this.ask = ask;
    addEventListener("keydown", (event) => {
      if (!this.scene || event.ctrlKey || event.metaKey || event.altKey) return;
      const input = this.scene.keys[event.key];
      const typing = /** @type {Element} */ (event.target).matches?.("input[type=number]");
      if (input && !typing) this.send(input);
      else if (this.scene.transport && transportKey(event, this.clock)) {
        event.preventDefault();
        event.stopPropagation();
        this.wake();
      }
    }, true);
  }

  /** @param {Input} input */
  send = (input) => {
    this.dragging = Boolean(input.held);
    this.ask(input);
  };

  wake = () => {
    if (this.#frame) return;
    this.#lastFrame = performance.now();
    this.#frame = requestAnimationFrame(this.#draw);
  };

  /** The element that holds a panel. It can be put anywhere in the page, and moved. @param {string} name */
  panel(name) {
    return kept(this.#boxes, name, () => make("div", { class: "lp", "data-panel": name }));
  }

  /** @param {Scene} scene @param {boolean} settled no input is still unanswered @param {boolean} resumed */
  show(scene, settled = true, resumed = false) {
    this.scene = scene;
    this.clock.follow(scene, resumed);
    const transport = (this.#transport ??= new Transport(this.clock, scene.words, this.wake));
    this.#shown = [];
    for (const [name, groups] of Object.entries(scene.panels)) {
      const panel = this.panel(name);
      for (const colour in scene.palette) panel.style.setProperty(`--lp-${colour}`, scene.palette[colour]);
      panel.classList.toggle("lp-large", scene.large);
      panel.classList.toggle("lp-above-tab", "tab" in scene.panels);
      const boxes = Object.entries(groups).map(([group, specs]) => {
        const views = specs.map((spec) => {
          const view = kept(this.views, `${name} ${spec.name}`, () => new View(spec, this, scene.words));
          view.update(spec, settled);
          return view;
        });
        this.#shown.push(...views);
        const box = kept(this.#boxes, `${name} ${group}`, () => make("div", { class: `lp-${group}` }));
        box.dataset.count = String(views.length);
        const lead = group === "controls" && scene.transport ? [transport.box] : [];
        arrange(box, [...lead, ...views.map((view) => view.box)]);
        return box;
      });
      arrange(panel, boxes);
    }
    this.wake();
  }

  /** @param {number} now */
  #draw = (now) => {
    const { clock } = this;
    const elapsed = Math.max(0, now - this.#lastFrame);
    this.#lastFrame = now;
    // After a stall the run goes on from where it was, so the opening swing is never skipped.
    clock.tick(Math.min(elapsed, 100) / 1000);
    this.#frame = 0;
    this.#transport?.draw();
    const behind = this.#shown.filter((view) => !view.draw(clock, now, elapsed));
    if (this.#shown.some((view) => view.outrun(clock))) this.ask(null);
    if (clock.playing || behind.length) this.#frame ||= requestAnimationFrame(this.#draw);
  };
}
