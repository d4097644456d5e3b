// Turns the pointer on a chart into places in the chart's own units.

const GRAB = { mouse: 14, touch: 24 };
const SLOP = 4;

/** @param {HTMLElement} chart @param {any} layout */
function scales(chart, { margin, xaxis, yaxis }) {
  const box = chart.getBoundingClientRect();
  /** @param {number} from @param {number} to @param {number[]} range */
  const scale = (from, to, [low, high]) => ({
    value: (/** @type {number} */ pixel) => low + (high - low) * Math.max(0, Math.min(1, (pixel - from) / (to - from))),
    pixel: (/** @type {number} */ value) => from + ((to - from) * (value - low)) / (high - low),
    holds: (/** @type {number} */ pixel) => (pixel - from) * (pixel - to) <= 0,
  });
  return [
    scale(box.left + margin.l, box.right - margin.r, xaxis.range),
    scale(box.bottom - margin.b, box.top + margin.t, yaxis.range),
  ];
}

/**
 * @param {HTMLElement} chart @param {() => ViewSpec} spec
 * @param {(input: Input) => void} send @param {(epoch: number) => void} seek
 */
export function listen(chart, spec, send, seek) {
  /** @type {{id: number | null, from: PointerEvent, moved: boolean} | null} */
  let press = null;

  /** @param {PointerEvent} event */
  function locate(event) {
    const [across, up] = scales(chart, spec().layers[0].layout);
    const inside = across.holds(event.clientX) && up.holds(event.clientY);
    return { across, up, inside, x: across.value(event.clientX), y: up.value(event.clientY) };
  }

  /** @param {PointerEvent} event */
  function nearest(event) {
    const { x = [], y = [], ids = [] } = spec().gesture ?? {};
    const { across, up } = locate(event);
    let [best, id] = [event.pointerType === "touch" ? GRAB.touch : GRAB.mouse, /** @type {number | null} */ (null)];
    for (let at = 0; at < ids.length; at++) {
      const distance = Math.hypot(across.pixel(x[at]) - event.clientX, up.pixel(y[at]) - event.clientY);
      if (distance < best) [best, id] = [distance, ids[at]];
    }
    return id;
  }

  const grabbing = () => Boolean(press && press.id !== null && spec().gesture?.drags);

  /** @param {PointerEvent} event @param {boolean} held */
  function report(event, held) {
    const { gesture, playhead } = spec();
    const { x, y, inside } = locate(event);
    if (playhead) return seek(x);
    if (!gesture || !press) return;
    const wanted = press.moved ? grabbing() : !held && inside;
    if (wanted) send({ name: gesture.name, place: { x, y, id: press.id, dragged: press.moved }, held });
  }

  chart.onpointerdown = (event) => {
    if (event.button || !(spec().gesture || spec().playhead) || spec().layers[0].layout.scene) return;
    press = { id: nearest(event), from: event, moved: false };
    chart.setPointerCapture(event.pointerId);
    // A touch may yet turn out to be a scroll.
    if (event.pointerType !== "touch") report(event, true);
  };
  chart.onpointermove = (event) => {
    if (!press) return void (spec().gesture?.ids && chart.classList.toggle("lp-over-point", nearest(event) !== null));
    press.moved ||= Math.hypot(event.clientX - press.from.clientX, event.clientY - press.from.clientY) > SLOP;
    if (press.moved && (event.pointerType !== "touch" || grabbing() || Math.abs(event.movementX) > Math.abs(event.movementY))) {
      report(event, true);
    }
  };
  chart.onpointerup = (event) => (press && report(event, false), (press = null));
  chart.onpointercancel = () => (grabbing() && send({ name: "release" }), (press = null));
  // A finger on a point drags it; anywhere else it scrolls the page.
  chart.addEventListener("touchmove", (event) => grabbing() && event.preventDefault(), { passive: false });
}
