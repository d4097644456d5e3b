// The playhead. There is one for the page, and every view follows it.

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Clock {
  playing = false;
  speed = 1;
  total = 0;
  ready = 0;
  rate = 30;
  #wanted = 0;
  /** Once at the end, the playhead stays there even if a drag makes the run longer. */
  #ended = false;
  #obeyed = 0;

  /** Whole while paused. It waits at the last epoch trained if training has not caught up. */
  get epoch() {
    return Math.min(this.goal, this.ready);
  }

  get goal() {
    return this.#ended ? this.total : Math.min(this.#wanted, this.total);
  }

  /** @param {number} seconds */
  tick(seconds) {
    if (!this.playing) return;
    if (this.#wanted < this.ready) this.#wanted = Math.min(this.#wanted + seconds * this.rate * this.speed, this.ready);
    if (this.#wanted >= this.total) [this.playing, this.#ended] = [false, true];
  }

  /** @param {number} epoch */
  seek(epoch) {
    this.#wanted = Math.max(0, Math.min(Math.round(epoch), this.total));
    this.#ended = this.#wanted === this.total;
  }

  play() {
    if (this.goal >= this.total) this.seek(0);
    this.playing = true;
  }

  pause() {
    if (this.playing) this.seek(Math.floor(this.epoch));
    this.playing = false;
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} epochs */
  step(epochs) {
    this.pause();
    this.seek(this.goal + epochs); // not from `epoch`, or steps made ahead of training would be lost
  }

  /** Whether a change may play the run again by itself. */
  get mayReplay() {
    return this.total > 0 && this.goal >= this.total && !this.playing && !calm();
  }

  /** A new engine numbers its commands afresh. */
  forget() {
    this.#obeyed = 0;
  }

  /** @param {Scene} scene */
  follow({ total, ready, rate, command }) {
    Object.assign(this, { total, ready, rate });
    if (command.number === this.#obeyed) return;
    this.#obeyed = command.number;
    this.pause();
    if (command.epoch !== null) this.seek(command.epoch);
    this.playing = command.play && !calm();
  }
}
