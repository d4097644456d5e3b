// Decides when a costly layer may be drawn, from what its last drawings cost.

const FRAME = 1000 / 60;
/** A layer that costs more than a frame still gets a turn this often, in milliseconds. */
const TURN = 100;

export class Pace {
  #cost = 0;
  #drawnAt = -Infinity;
  #spent = 0;
  #framesToWatch = 0;

  /**
   * @param {number} now @param {boolean} dragging a drag needs the time more
   * @param {boolean} news this frame shows the answer to one of its movements, so a later frame is better
   */
  due(now, dragging, news) {
    if (this.#framesToWatch) return false;
    const [cost, rested] = [this.#cost, now - this.#drawnAt];
    if (dragging) return rested >= Math.min(40 * cost, Math.max(2 * TURN, 6 * cost)) * (news ? 2 : 1);
    return rested >= Math.min(10 * cost, Math.max(TURN, 2 * cost)) - FRAME / 2;
  }

  /** @param {number} now @param {number} spent in script */
  drew(now, spent) {
    [this.#drawnAt, this.#spent, this.#framesToWatch] = [now, spent, 2];
  }

  /** Without a graphics card most of the cost shows only afterwards, as late frames. @param {number} elapsed */
  watch(elapsed) {
    if (!this.#framesToWatch) return;
    this.#spent += Math.max(0, elapsed - FRAME);
    // The cap keeps one slow first drawing from holding back those after it.
    if (--this.#framesToWatch === 0) this.#cost += 0.3 * (Math.min(this.#spent, 2 * this.#cost + 30) - this.#cost);
  }
}
