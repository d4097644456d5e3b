// The playhead. There is one for the page, and every view follows it.

export class Clock {
  playing = false;
  speed = 1;
  total = 0;
  ready = 0;
  rate = 30;
  #wanted = 0;
  /** Once at the end, the playhead stays there even if a drag makes the run longer. */
  #ended = false;
  #obeyed = -1;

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
    if (this.#ended) this.seek(0);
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
    this.seek(this.epoch + epochs);
  }

  /** @param {Scene} scene @param {boolean} resumed the scene is from a new server, whose opening command is not for us */
  follow({ total, ready, rate, command }, resumed) {
    Object.assign(this, { total, ready, rate });
    const isNew = command.number !== this.#obeyed && !resumed;
    this.#obeyed = command.number;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!isNew || (command.only_at_end && (calm || !this.#ended))) return;
    this.pause();
    if (command.epoch !== null) this.seek(command.epoch);
    this.playing = command.play && !calm;
  }
}
