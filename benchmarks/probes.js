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

  /**
   * For a slider that only moves up: the time from each input event to the end of the first frame that is
   * painted with a run trained at that value or a later one. The slider's label is written from that run.
   */
  watchDrag(name) {
    const input = document.querySelector(`input[aria-label="${name}"]`);
    const label = input.parentElement.querySelector("b");
    const trainedAt = () => (name === "Learning rate" ? Math.log10(+label.textContent) + 0.024 : +label.textContent + 1e-9);
    const drag = (this.drag = { waiting: [], delays: [], over: false });
    input.addEventListener("input", (event) => drag.waiting.push([event.timeStamp, +input.value]));
    const look = () => {
      if (drag.over) return;
      const shown = trainedAt();
      // A message posted from a frame's callbacks arrives once that frame has been painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        while (drag.waiting.length && drag.waiting[0][1] <= shown) drag.delays.push(performance.now() - drag.waiting.shift()[0]);
      };
      port2.postMessage(0);
      requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  },
};
probes.firstMovement();
