// Play, pause, step, restart, the scrubber and the speed.

import { icon, make, setText } from "./dom.js";
import { fill, watchRange } from "./range.js";

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  restart: "M12 5V1L7 6l5 5V7a6 6 0 1 1-6 6H4a8 8 0 1 0 8-8z",
  back: "M6 6h2v12H6zm3.5 6L18 18V6z",
  forward: "M16 6h2v12h-2zM6 18l8.5-6L6 6z",
};
const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];

/** @param {HTMLElement} button @param {keyof ICONS} name @param {Record<string, string>} words */
function setIcon(button, name, words) {
  if (button.title === words[name]) return;
  button.title = button.ariaLabel = words[name];
  button.replaceChildren(icon(ICONS[name]));
}

export class Transport {
  #play = make("button", { class: "lp-icon lp-play" });
  #count = make("span", { class: "lp-count" });
  #status = make("span", { class: "lp-note" });

  /** @param {import("./clock.js").Clock} clock @param {Record<string, string>} words @param {() => void} wake */
  constructor(clock, words, wake) {
    this.clock = clock;
    this.words = words;
    /** @param {keyof ICONS} name @param {() => void} action */
    const button = (name, action) => {
      const made = make("button", { class: "lp-icon" });
      setIcon(made, name, words);
      made.onclick = action;
      return made;
    };
    this.#play.onclick = () => clock.toggle();
    this.scrubber = make("input", { type: "range", min: "0", step: "1", "aria-label": words.epoch });
    watchRange(this.scrubber, () => (clock.pause(), clock.seek(+this.scrubber.value), wake()));
    this.scrubber.onmousedown = () => clock.pause();
    const speed = make("select", { "aria-label": words.speed, title: words.speed });
    speed.append(...SPEEDS.map((each) => new Option(`${each}×`, String(each), each === 1, each === 1)));
    speed.onchange = () => (clock.speed = +speed.value);
    const head = make("div", { class: "lp-slider-head" }, make("span", {}, words.epoch), this.#count, this.#status);
    this.box = make(
      "div",
      { class: "lp-transport" },
      button("restart", () => clock.seek(0)),
      button("back", () => clock.step(-1)),
      this.#play,
      button("forward", () => clock.step(1)),
      make("div", { class: "lp-slider" }, head, this.scrubber),
      speed,
    );
    for (const type of ["click", "input", "pointerdown"]) this.box.addEventListener(type, wake);
  }

  draw() {
    const { clock, scrubber, words } = this;
    const [total, ready, epoch] = [clock.total, clock.ready, Math.floor(clock.epoch)];
    setIcon(this.#play, clock.playing ? "pause" : "play", words);
    setText(this.#count, `${epoch} / ${total}`);
    setText(this.#status, ready < total ? `${words.trained} ${ready}` : "");
    if (+scrubber.max !== total) scrubber.max = String(total);
    scrubber.value = String(Math.floor(clock.goal));
    fill(scrubber);
  }
}
