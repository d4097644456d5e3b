// Holds the scene, lays out its regions and draws them as the clock moves.

import { Clock } from "./clock.js";
import { arrange, kept, make, reachable } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { Transport } from "./transport.js";
import { View } from "./view.js";

/** Pixels, below which there is room for one picture only. */
const NARROW = 860;
/** Milliseconds for which playback waits for the answer to a drag. Drawing a run that is about to go would only delay it. */
const HOLD = 50;

export class Stage {
  clock = new Clock();
  /** @type {Scene | null} */ scene = null;
  dragging = false;
  /** While an input is on its way, this settles once its answer is on screen. @type {Promise<void> | null} */
  unanswered = null;
  #answered = () => {};
  #page = make("div", { class: "lp-page" });
  root = make("div", { class: "lp" }, this.#page);
  /** Views outlive the scenes that hide them, so that their charts are set up only once. */
  /** @type {Map<string, View>} */ views = new Map();
  /** @type {Map<string, HTMLElement>} */ #regions = new Map();
  /** @type {View[]} */ #shown = [];
  /** @type {Transport | undefined} */ #transport;
  /** @type {boolean | undefined} */ #narrow;
  #frame = 0;
  #lastFrame = 0;
  /** Milliseconds that playback has yet to move on by. */
  #owed = 0;
  #hasNews = false;

  /** @param {(input: Input | null) => void} ask sends an input to Python; null only reports the playhead @param {boolean} ownsPage */
  constructor(ask, ownsPage) {
    this.ask = ask;
    listenToKeys(this, ownsPage ? window : this.root);
    if (!ownsPage) this.root.tabIndex = -1;
    new ResizeObserver(([{ contentRect }]) => {
      const before = this.#narrow;
      if (contentRect.width) this.#narrow = contentRect.width < NARROW;
      if (before !== undefined && before !== this.#narrow) ask({ name: "release" });
    }).observe(this.root);
    this.root.addEventListener("click", ({ target }) => {
      const source = /** @type {Element} */ (target).closest("[data-input]");
      if (source instanceof HTMLElement) this.send({ name: source.dataset.input ?? "", value: source.getAttribute("value") ?? "" });
    });
    this.root.addEventListener("pointerdown", ({ target }) => {
      const outside = !(/** @type {Element} */ (target).closest(".lp-menu, .lp-header button"));
      if (outside && this.scene?.regions.menu?.length) this.send(this.scene.keys.Escape);
    });
  }

  get narrow() {
    return (this.#narrow ??= (this.root.clientWidth || innerWidth) < NARROW);
  }

  /** @param {Input} input */
  send = (input) => {
    this.dragging = Boolean(input.held);
    this.unanswered ??= new Promise((resolve) => (this.#answered = resolve));
    this.ask(input);
  };

  wake = () => {
    if (this.#frame) return;
    this.#lastFrame = performance.now();
    this.#frame = requestAnimationFrame(this.#draw);
  };

  /** @param {Scene} scene @param {boolean} settled no input is still unanswered */
  show(scene, settled = true) {
    const before = this.scene;
    [this.scene, this.#hasNews] = [scene, true];
    this.clock.follow(scene);
    const transport = (this.#transport ??= new Transport(this.clock, scene.words, this.wake));
    if (scene.palette !== before?.palette) {
      for (const colour in scene.palette) this.root.style.setProperty(`--lp-${colour}`, scene.palette[colour]);
      this.#page.className = ["page", ...scene.modes].map((mode) => `lp-${mode}`).join(" ");
    }
    this.#shown = [];
    const regions = Object.entries(scene.regions).map(([name, specs]) => {
      const views = specs.map((spec) => {
        const view = kept(this.views, spec.name, () => new View(spec, this, scene.words));
        view.update(spec, settled);
        return view;
      });
      this.#shown.push(...views);
      const region = kept(this.#regions, name, () => reachable(make("div", { class: `lp-${name}` })));
      if (region.dataset.count !== String(views.length)) region.dataset.count = String(views.length);
      const lead = name === "controls" && scene.transport ? [transport.box] : [];
      return { region, boxes: [...lead, ...views.map((view) => view.box)] };
    });
    for (const { region, boxes } of regions) arrange(region, boxes);
    arrange(this.#page, regions.map(({ region }) => region));
    if (settled) this.#answered(), (this.unanswered = null);
    this.wake();
  }

  /** @param {number} now */
  #draw = (now) => {
    const { clock } = this;
    const elapsed = Math.max(0, now - this.#lastFrame);
    this.#lastFrame = now;
    const news = this.#hasNews;
    [this.#frame, this.#hasNews] = [0, false];
    this.#owed += elapsed;
    if (news || !(this.dragging && this.unanswered) || this.#owed > HOLD) {
      // After a stall the run goes on from where it was, so the opening swing is never skipped.
      clock.tick(Math.min(this.#owed, 100) / 1000);
      this.#owed = 0;
    }
    this.#transport?.draw();
    const behind = this.#shown.filter((view) => !view.draw(clock, now, elapsed, news));
    if (this.#shown.some((view) => view.outrun(clock))) this.ask(null);
    if (clock.playing || behind.length) this.#frame ||= requestAnimationFrame(this.#draw);
  };
}
