// Runs inside the page under test. It only watches: what is drawn, and when.

window.probes = {
  plots: () => [...document.querySelectorAll(".js-plotly-plot")],

  /** Something that differs whenever the drawn boundary does. */
  boundary() {
    for (const plot of this.plots()) {
      const trace = plot.data?.find((each) => each.name === "Boundary");
      if (trace) return JSON.stringify(trace.z ? [trace.z[0], trace.z.at(-1)] : [trace.x, trace.y]);
    }
    return null;
  },

  firstMovement() {
    let first = null;
    const look = () => {
      const now = this.boundary();
      if (first && now && now !== first) this.movedAt = performance.now();
      else ((first ??= now), requestAnimationFrame(look));
    };
    look();
  },

  async frames(seconds) {
    const plane = document.querySelector('[data-view="plane"]');
    const count = { all: 0, boundary: 0, plane: 0, missing: 0 };
    let [lastBoundary, lastPlane] = [this.boundary(), plane?.dataset.epoch];
    const began = performance.now();
    while (performance.now() - began < 1000 * seconds) {
      await new Promise(requestAnimationFrame);
      const [boundary, epoch] = [this.boundary(), plane?.dataset.epoch];
      count.all++;
      count.boundary += Boolean(boundary) && boundary !== lastBoundary;
      count.plane += epoch !== lastPlane;
      count.missing += !boundary || this.plots().filter((plot) => plot.querySelector("svg")).length < 3;
      [lastBoundary, lastPlane] = [boundary ?? lastBoundary, epoch];
    }
    const elapsed = (performance.now() - began) / 1000;
    return { boundary: count.boundary / elapsed, plane: count.plane / elapsed, missing: count.missing / count.all };
  },

  /** Sets Noise to one value after another, each once the last is shown. */
  async change(count) {
    const input = document.querySelector('input[aria-label="Noise"]');
    for (let at = 0; at < count; at++) {
      const before = input.ariaValueText;
      input.value = (+input.value + 0.2 + Math.random()) % 2;
      input.dispatchEvent(new Event("input"));
      do await new Promise(requestAnimationFrame);
      while (input.ariaValueText === before);
    }
  },

  /**
   * When a slider's input events came, with its position; and when each frame had been painted, with the value
   * that the slider then showed. That value is written from the scene on screen, not from the thumb.
   */
  watchDrag(input) {
    const drag = (this.drag = { inputs: [], frames: [], over: false });
    input.addEventListener("input", (event) => drag.inputs.push([event.timeStamp, +input.value]));
    const look = () => {
      if (drag.over) return;
      const shown = input.ariaValueText;
      // A message posted from a frame's callbacks arrives once that frame has been painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => drag.frames.push([performance.now(), shown]);
      port2.postMessage(0);
      requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  },
};
probes.firstMovement();
