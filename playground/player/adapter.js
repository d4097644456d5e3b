// Every use of Plotly's internals. Above all, it puts new data into traces that are already drawn.
//
// Plotly.restyle and Plotly.animate check every attribute of every trace again, and restyle also forces the page
// to be laid out: together more than a frame. This moves plain lines, markers and labels itself, and for anything else
// calls only the last stage, the trace type's own drawing.
// pyproject.toml pins Plotly's minor version, and should this fail all the same, the figure is drawn by the public call.

import { setText } from "./dom.js";
import { isPlain, outline } from "./markers.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, staticPlot: true };
/** Pixels. Browsers draw a line wrongly if it ends much further off, so Plotly must cut it first. */
const FAR = 10_000;

let revision = 0;
/** Traces that have been moved since Plotly last calculated them. @type {WeakSet<object>} */
const moved = new WeakSet();
/** Figures in which each plain trace's markers are one path. @type {WeakSet<object>} */
const joined = new WeakSet();

/** @param {any} plot @param {number} at @returns {Element} */
const groupOf = (plot, at) => plot.querySelector(`.trace${plot._fullData[at].uid}`);

/** @param {any} plot @param {number} at */
const isJoined = (plot, at) => joined.has(plot) && plot.data[at].visible !== false && isPlain(plot.data[at]);

/** @param {any} plot @param {number} at @returns {number[][]} NaN for a gap, and Infinity for what is too far off */
function pixelsOf(plot, at) {
  const [{ xaxis, yaxis }, { x, y }] = [plot._fullLayout, plot.data[at]];
  return Array.from(x, (_, row) => {
    const pixel = [xaxis.c2p(x[row]), yaxis.c2p(y[row])];
    return Math.abs(pixel[0]) + Math.abs(pixel[1]) < FAR ? pixel : Array(2).fill(Number.isNaN(x[row] + y[row]) ? NaN : Infinity);
  });
}

/** Plotly has styled one marker, whose path becomes them all. An element each would cost the browser time in every frame. @param {any} plot @param {number} at */
function placeMarkers(plot, at) {
  const [path, shape] = [/** @type {Element} */ (groupOf(plot, at).querySelector(".point")), outline(plot.data[at].marker)];
  let steps = "";
  for (const [x, y] of pixelsOf(plot, at)) if (Number.isFinite(x)) steps += `M${x},${y}${shape}`;
  path.removeAttribute("transform");
  path.setAttribute("d", steps);
}

/** A line, an area, or both. NaN leaves a gap. @param {Element} group @param {number[][]} pixels @param {any} trace */
function placePath(group, pixels, { mode, fill, line }) {
  const paths = group.querySelectorAll(".js-line, .js-fill");
  const [stroked, filled] = [mode === "lines", fill === "toself"];
  if ((stroked && line.shape !== "linear") || !(filled || fill === "none")) return false;
  let [steps, gap] = ["", true];
  for (const [x, y] of pixels) {
    if (!Number.isNaN(x)) steps += `${gap ? "M" : "L"}${x},${y}`;
    gap = Number.isNaN(x);
  }
  // Plotly makes a path for each stretch between gaps, and none for a trace that is all gap.
  if (steps && paths.length !== +stroked + +filled) return false;
  for (const path of paths) path.setAttribute("d", steps);
  return true;
}

/** Labels that are one run of text each. @param {Element} group @param {number[][]} pixels @param {any} trace @param {string[]} changed */
function placeLabels(group, pixels, { text }, changed) {
  const labels = [...group.querySelectorAll("text")];
  if (labels.length !== pixels.length || labels.some((label) => label.childElementCount) || pixels.flat().some(Number.isNaN)) return false;
  labels.forEach((label, at) => {
    ["x", "y"].forEach((axis, which) => label.setAttribute(axis, String(pixels[at][which])));
    if (changed.includes("text")) setText(label, text[at]);
  });
  return true;
}

/** @type {Record<string, typeof placeLabels>} */
const PLACERS = { lines: placePath, none: placePath, text: placeLabels };

/** @param {any} plot @param {number} at @param {string[]} changed its arrays @returns {boolean} false if Plotly must draw it */
function place(plot, at, changed) {
  const trace = plot._fullData[at];
  if (!(trace.mode in PLACERS) || changed.some((key) => !["x", "y", "text"].includes(key)) || trace.x.length !== trace.y.length) return false;
  const [group, pixels] = [groupOf(plot, at), pixelsOf(plot, at)];
  return Boolean(group) && pixels.every(([x]) => x !== Infinity) && PLACERS[trace.mode](group, pixels, trace, changed);
}

/** @param {any} plot */
function placeAllMarkers(plot) {
  for (const at of plot.data.keys()) if (isJoined(plot, at)) placeMarkers(plot, at);
}

/** @param {any} plot @param {() => boolean} work @returns {boolean} false if Plotly's internals were not as expected */
function attempt(plot, work) {
  try {
    return work();
  } catch (error) {
    console.warn(error);
    Plotly.purge(plot);
    return false;
  }
}

/** By the public call alone. @param {any} plot @param {Record<string, any>[]} traces @param {any} layout */
export function drawPlainly(plot, traces, layout) {
  joined.delete(plot);
  // A new revision makes Plotly calculate afresh, which it has not done for data that was swapped in.
  Plotly.react(plot, traces, { ...structuredClone(layout), datarevision: ++revision }, CONFIG);
}

/** @param {any} plot @param {Record<string, any>[]} traces @param {any} layout */
export function drawFigure(plot, traces, layout) {
  const done = attempt(plot, () => {
    drawPlainly(plot, traces.map((trace) => (isPlain(trace) ? { ...trace, x: [1], y: [1] } : trace)), layout);
    traces.forEach(({ x, y }, at) => Object.assign(plot.data[at], { x, y }));
    joined.add(plot);
    placeAllMarkers(plot);
    return true;
  });
  if (!done) drawPlainly(plot, traces, layout);
}

/**
 * @param {any} plot
 * @param {Map<number, Record<string, any>>} changes new arrays, by trace
 * @returns {boolean} false if the change needs a full redraw instead
 */
export function swapData(plot, changes) {
  return attempt(plot, () => {
    const shown = [...changes].filter(([at]) => plot.data[at].visible !== false);
    const others = shown.filter(([at]) => !isJoined(plot, at));
    // Plotly skips the set-up of an empty trace.
    if (others.some(([at, arrays]) => plot._fullData[at].visible !== true || Object.values(arrays).some((array) => !array.length))) return false;
    for (const [at, arrays] of changes) Object.assign(plot.data[at], arrays);
    for (const [at, arrays] of others) moved.add(Object.assign(plot._fullData[at], arrays));
    if (others.every(([at, arrays]) => place(plot, at, Object.keys(arrays)))) {
      for (const [at] of shown) if (isJoined(plot, at)) placeMarkers(plot, at);
    } else replot(plot), placeAllMarkers(plot);
    return true;
  });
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
