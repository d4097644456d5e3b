// A native slider that says when the finger lifts, and that a scroll leaves alone.
// A finger's place is read here: iOS follows only one that lands on the thumb, and others follow one that means to scroll.

/** Pixels that a finger moves before it is known to be dragging or scrolling. */
const SLOP = 6;

/** Colours a slider's track up to its thumb. @param {HTMLInputElement} input */
export function fill(input) {
  input.style.setProperty("--fill", String((+input.value - +input.min) / (+input.max - +input.min || 1)));
}

/** The value that puts the thumb at `x` on the screen. The slider itself rounds it and keeps it in range. @param {HTMLInputElement} input @param {number} x */
function valueAt(input, x) {
  const [{ left, width }, thumb] = [input.getBoundingClientRect(), parseFloat(getComputedStyle(input).getPropertyValue("--thumb"))];
  return String(+input.min + ((+input.max - +input.min) * (x - left - thumb / 2)) / (width - thumb));
}

/** @param {HTMLInputElement} input @param {(held: boolean) => void} report @returns {() => boolean} whether it is held */
export function watchRange(input, report) {
  let [pressed, moved] = [false, false];
  /** @type {{value: string, means: "tap" | "drag" | "scroll"} | null} */
  let touch = null;

  const move = () => ((moved = true), fill(input), report(pressed));
  input.oninput = () => (touch ? (input.value = touch.value) : move());
  input.onpointerdown = ({ button, pointerType, clientX, clientY }) => {
    if (button || input.disabled) return; // a context menu would swallow the release
    [pressed, moved] = [true, false];
    touch = pointerType === "touch" ? { value: input.value, means: "tap" } : null;
    const lifted = new AbortController();
    /** @param {number} x */
    const follow = (x) => {
      input.value = valueAt(input, x);
      if (touch && touch.value !== input.value) (touch.value = input.value), move();
    };
    /** @param {TouchEvent} event */
    const slide = ({ targetTouches: [finger] }) => {
      if (!touch) return;
      const [across, up] = [Math.abs(finger.clientX - clientX), Math.abs(finger.clientY - clientY)];
      if (touch.means === "tap" && Math.max(across, up) >= SLOP) touch.means = across > up ? "drag" : "scroll";
      if (touch.means === "drag") follow(finger.clientX);
    };
    /** @param {Event} event */
    const release = ({ type }) => {
      lifted.abort();
      if (type === "touchend" && touch?.means === "tap") follow(clientX);
      [pressed, touch] = [false, null];
      if (moved) report(false);
    };
    input.addEventListener("touchmove", slide, { signal: lifted.signal, passive: true });
    // A touch that drags the thumb may be cancelled as a pointer, and goes on until its own end.
    for (const type of touch ? ["touchend", "touchcancel"] : ["pointerup", "pointercancel"]) addEventListener(type, release, lifted);
  };
  return () => pressed;
}
