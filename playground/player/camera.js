// The angle from which a space is seen, the ways to turn it, and where that puts things on screen.

const RADIANS = Math.PI / 180;
const DEGREES_A_PIXEL = 0.4;
/** In half-widths of the floor. */
const DISTANCE = 5;
const KEYS = /** @type {Record<string, number[]>} */ ({ ArrowLeft: [10, 0], ArrowRight: [-10, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] });

const wrapped = (/** @type {number} */ degrees) => degrees - 360 * Math.round(degrees / 360);

/** @param {number[]} from @param {number[]} to @param {number} share */
export const between = (from, to, share) => [to[0] - (1 - share) * wrapped(to[0] - from[0]), to[1] - (1 - share) * (to[1] - from[1])];

/**
 * Takes the box from −1 to 1 to pixels, as large as fits. Distance is measured along the floor, so uprights stay upright.
 * @param {number[]} angle @param {number[]} extent the lowest and highest height to keep in sight at each corner
 * @param {SpaceLayout} layout @param {Size} size @returns {Project}
 */
export function projection([turn, tilt], extent, { margin, tallness, stretch }, { width, height }) {
  const [sin, cos, rise, run] = [Math.sin(turn * RADIANS), Math.cos(turn * RADIANS), Math.sin(tilt * RADIANS), Math.cos(tilt * RADIANS)];
  /** @type {Project} */
  const seen = (x, y, up) => {
    const away = y * cos - x * sin;
    const shrink = tilt ? 1 + (away * run) / DISTANCE : 1;
    return [(x * cos + y * sin) / shrink, -(away * rise + up * tallness * run) / shrink];
  };
  const corners = extent.map((up, at) => seen(at & 2 ? 1 : -1, at & 4 ? 1 : -1, up));
  const [across, down] = [[margin.l, width - margin.r], [margin.t, height - margin.b]].map(([from, to], axis) => {
    const [low, high] = [Math.min, Math.max].map((most) => most(...corners.map((corner) => corner[axis])));
    return { middle: (low + high) / 2, pixel: (from + to) / 2, scale: Math.max(1, to - from) / (high - low) };
  });
  const [wide, tall] = [Math.min(across.scale, stretch * down.scale), Math.min(down.scale, stretch * across.scale)];
  return (x, y, up) => {
    const place = seen(x, y, up);
    place[0] = across.pixel + wide * (place[0] - across.middle);
    place[1] = down.pixel + tall * (place[1] - down.middle);
    return place;
  };
}

/**
 * @param {HTMLElement} element
 * @param {object} camera
 * @param {() => number[]} camera.angle
 * @param {() => number[]} camera.tilts the least and the most
 * @param {(angle: number[], held: boolean) => void} camera.turn
 * @param {() => void} camera.reset
 */
export function listenToTurns(element, { angle, tilts, turn, reset }) {
  /** @param {number[]} from @param {number[]} by @param {boolean} held */
  function move(from, by, held) {
    const [least, most] = tilts();
    turn([wrapped(from[0] + by[0]), Math.max(least, Math.min(most, from[1] + by[1]))].map((each) => +each.toFixed(1)), held);
  }
  /** @type {{event: PointerEvent, from: number[], moved: boolean} | null} */
  let press = null;
  element.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    press = { event, from: angle(), moved: false };
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = ({ clientX, clientY, pointerId }) => {
    if (press?.event.pointerId !== pointerId) return;
    press.moved = true;
    move(press.from, [press.event.clientX - clientX, clientY - press.event.clientY].map((pixels) => pixels * DEGREES_A_PIXEL), true);
  };
  element.onpointerup = () => (press?.moved && turn(angle(), false), (press = null));
  // The touch turned out to be a scroll.
  element.onpointercancel = () => (press?.moved && turn(press.from, false), (press = null));
  element.ondblclick = reset;
  element.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in KEYS || event.key === "Home")) return;
    event.preventDefault();
    if (event.key === "Home") reset();
    else move(angle(), KEYS[event.key], false);
  };
}
