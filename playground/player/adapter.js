// Every use of Plotly's internals. Above all, it puts new data into traces that are already drawn.
//
// Plotly.restyle and Plotly.animate check every attribute of every trace again, and restyle also forces the page
// to be laid out: together more than a frame. This calls only the last stage, each trace type's own drawing.
// pyproject.toml pins Plotly's minor version, and should this fail all the same, the figure is drawn by the public call.

/**
 * A trace's markers all look alike, so they are moved and copied instead of being styled one by one.
 * @param {any} plot @param {any[]} points the trace's calculated data @returns {boolean} false if Plotly must draw it
 */
function placeMarkers(plot, points) {
  const [{ trace }, { xaxis, yaxis }] = [points[0], plot._fullLayout];
  const group = trace.mode === "markers" && plot.querySelector(`.trace${trace.uid} .points`);
  if (!group?.firstChild || !points.every(({ x, y }) => Number.isFinite(x + y))) return false;
  const markers = [...group.children];
  for (const spare of markers.splice(points.length)) spare.remove();
  points.forEach((point, at) => {
    const marker = markers[at] ?? group.appendChild(markers[0].cloneNode());
    marker.__data__ = point;
    marker.setAttribute("transform", `translate(${xaxis.c2p(point.x)},${yaxis.c2p(point.y)})`);
  });
  return true;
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
  for (const [at, arrays] of changes) {
    const trace = plot._fullData[at];
    // Plotly skips the set-up of an empty trace.
    if (trace.visible !== true || !Object.values(arrays).every((array) => array.length)) return false;
  }
  const restyled = new Set();
  let replot = false;
  for (const [at, arrays] of changes) {
    const trace = Object.assign(plot._fullData[at], arrays);
    Object.assign(plot.data[at], arrays);
    if (trace.type === "scatter") trace._length = trace.x.length;
    else restyled.add(trace._module);
    plot.calcdata[at] = trace._module.calc(plot, trace);
    Object.assign(plot.calcdata[at][0], { trace, t: plot.calcdata[at][0].t ?? {} });
    replot ||= !placeMarkers(plot, plot.calcdata[at]);
  }
  if (replot) plot._fullLayout._basePlotModules[0].plot(plot);
  for (const module of restyled) module.style(plot);
  return true;
}
