// Every use of Plotly's internals. Above all, it puts new data into traces that are already drawn.
//
// Plotly.restyle and Plotly.animate check every attribute of every trace again, and restyle also forces the page
// to be laid out: together more than a frame. This moves plain lines and markers itself, and for anything else calls
// only the last stage, the trace type's own drawing.
// pyproject.toml pins Plotly's minor version, and should this fail all the same, the figure is drawn by the public call.

/** Pixels. Browsers draw a line wrongly if it ends much further off, so Plotly must cut it first. */
const FAR = 10_000;

/** Traces that have been moved since Plotly last calculated them. @type {WeakSet<object>} */
const moved = new WeakSet();

/** Markers that all look alike are moved and copied, not styled one by one. @param {Element} group @param {number[][]} pixels */
function placeMarkers(group, pixels) {
  const parent = group.querySelector(".points");
  if (!parent?.firstChild || pixels.some(([x, y]) => Number.isNaN(x + y))) return false;
  const markers = [...parent.children];
  for (const spare of markers.splice(pixels.length)) spare.remove();
  pixels.forEach(([x, y], at) => (markers[at] ?? parent.appendChild(markers[0].cloneNode())).setAttribute("transform", `translate(${x},${y})`));
  return true;
}

/** A line, an area, or both. NaN leaves a gap. @param {Element} group @param {number[][]} pixels @param {any} trace */
function placePath(group, pixels, { mode, fill, line }) {
  const paths = group.querySelectorAll(".js-line, .js-fill");
  const [stroked, filled] = [mode === "lines", fill === "toself"];
  if ((stroked && line.shape !== "linear") || !(filled || fill === "none")) return false;
  let [steps, gap] = ["", true];
  for (const [x, y] of pixels) {
    if (!Number.isNaN(x + y)) steps += `${gap ? "M" : "L"}${x},${y}`;
    gap = Number.isNaN(x + y);
  }
  // Plotly makes a path for each stretch between gaps, and none for a trace that is all gap.
  if (steps && paths.length !== +stroked + +filled) return false;
  for (const path of paths) path.setAttribute("d", steps);
  return true;
}

/** @type {Record<string, typeof placePath>} */
const PLACERS = { markers: placeMarkers, lines: placePath, none: placePath };

/** @param {any} plot @param {any} trace @param {string[]} changed its arrays @returns {boolean} false if Plotly must draw it */
function place(plot, trace, changed) {
  const { xaxis, yaxis } = plot._fullLayout;
  const group = trace.mode in PLACERS && changed.every((key) => key === "x" || key === "y") && plot.querySelector(`.trace${trace.uid}`);
  if (!group || trace.x.length !== trace.y.length || [trace.marker?.size, trace.marker?.color].some(Array.isArray)) return false;
  const pixels = [];
  for (let at = 0; at < trace.x.length; at++) {
    const [x, y] = [xaxis.c2p(trace.x[at]), yaxis.c2p(trace.y[at])];
    const isGap = Number.isNaN(trace.x[at] + trace.y[at]);
    if (!isGap && !(Math.abs(x) + Math.abs(y) < FAR)) return false;
    pixels.push(isGap ? [NaN, NaN] : [x, y]);
  }
  return PLACERS[trace.mode](group, pixels, trace);
}

/**
 * @param {any} plot
 * @param {Map<number, Record<string, any>>} changes new arrays, by trace
 * @returns {boolean} false if the change needs a full redraw instead
 */
export function swapData(plot, changes) {
  try {
    return swap(plot, changes);
  } catch (error) {
    console.warn(error);
    Plotly.purge(plot);
    return false;
  }
}

/** @param {any} plot @param {Map<number, Record<string, any>>} changes */
function swap(plot, changes) {
  const shown = [...changes].filter(([at]) => plot.data[at].visible !== false);
  // Plotly skips the set-up of an empty trace.
  if (shown.some(([at, arrays]) => plot._fullData[at].visible !== true || Object.values(arrays).some((array) => !array.length))) return false;
  for (const [at, arrays] of changes) Object.assign(plot.data[at], arrays);
  let placed = true;
  for (const [at, arrays] of shown) {
    const trace = Object.assign(plot._fullData[at], arrays);
    moved.add(trace);
    placed &&= place(plot, trace, Object.keys(arrays));
  }
  if (!placed) replot(plot);
  return true;
}

/** @param {any} plot */
function replot(plot) {
  const restyled = new Set();
  for (const [at, trace] of plot._fullData.entries()) {
    if (!moved.delete(trace)) continue;
    if (trace.type === "scatter") trace._length = trace.x.length;
    else restyled.add(trace._module);
    plot.calcdata[at] = trace._module.calc(plot, trace);
    Object.assign(plot.calcdata[at][0], { trace, t: plot.calcdata[at][0].t ?? {} });
  }
  plot._fullLayout._basePlotModules[0].plot(plot);
  for (const module of restyled) module.style(plot);
}
