// A native slider that says when the finger lifts, and that a scroll leaves alone.

import { fill } from "./dom.js";

/** Pixels that a finger moves before it is known to be dragging or scrolling. */
const SLOP = 6;

/** @param {HTMLInputElement} input @param {(held: boolean) => void} report @returns {() => boolean} whether it is held */
export function watchRange(input, report) {
  let [pressed, moved] = [false, false];
  /** @type {{x: number, y: number, before: string, wanted: string | null, scrolling: boolean} | null} */
  let touch = null;

  const move = () => ((moved = true), fill(input), report(pressed));
  input.oninput = () => {
    if (!touch) return move();
    // Browsers move the thumb as soon as a finger lands on the track.
    [touch.wanted, input.value] = [input.value, touch.before];
  };
  input.onpointerdown = ({ button, pointerType, clientX, clientY }) => {
    if (button) return; // a context menu would swallow the release
    [pressed, moved] = [true, false];
    touch = pointerType === "touch" ? { x: clientX, y: clientY, before: input.value, wanted: null, scrolling: false } : null;
    const lifted = new AbortController();
    const accept = () => {
      const wanted = touch?.wanted;
      touch = null;
      if (wanted) (input.value = wanted), move();
    };
    /** @param {TouchEvent} event */
    const decide = ({ touches: [finger] }) => {
      if (!touch || touch.scrolling) return;
      const [across, up] = [Math.abs(finger.clientX - touch.x), Math.abs(finger.clientY - touch.y)];
      if (Math.max(across, up) < SLOP) return;
      if (across > up) accept();
      else touch.scrolling = true;
    };
    /** @param {Event} event */
    const release = ({ type }) => {
      lifted.abort();
      if (type === "touchend" && !touch?.scrolling) accept();
      [pressed, touch] = [false, null];
      if (moved) report(false);
    };
    addEventListener("touchmove", decide, { signal: lifted.signal, capture: true });
    // A touch that drags the thumb may be cancelled as a pointer, and goes on until its own end.
    for (const type of touch ? ["touchend", "touchcancel"] : ["pointerup", "pointercancel"]) addEventListener(type, release, lifted);
  };
  return () => pressed;
}
