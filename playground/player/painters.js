// Paints the marks that scene/space.py declares.

import { eachPiece } from "./bands.js";
import { CELL, LIMIT, clip, eachFacet } from "./facets.js";
import { paintMarker } from "./markers.js";

/**
 * @typedef {object} Easel
 * @property {CanvasRenderingContext2D} pen
 * @property {Size} size
 * @property {Project} project
 * @property {(value: number) => number} lift the height at which a value stands
 * @property {SpaceLayout} layout
 * @property {number} zoom of dots and strokes, which shrink in a small chart
 * @property {number} step through a lattice
 */

/** @param {Easel} easel @param {number} x @param {number} y in the data's units @param {number} value @param {number} rise */
function pixel({ project, lift, layout: { frame } }, x, y, value, rise = 0) {
  const [across, along] = frame;
  return project((2 * (x - across[0])) / (across[1] - across[0]) - 1, (2 * (y - along[0])) / (along[1] - along[0]) - 1, lift(value) + rise);
}

/** @param {any} mark @param {(at: number) => void} visit */
function eachMember({ members, x }, visit) {
  for (let at = 0; at < (members ?? x).length; at++) visit(members ? members[at] : at);
}

/** @param {CanvasPath} path @param {number[][]} pixels */
function trace(path, pixels) {
  path.moveTo(pixels[0][0], pixels[0][1]);
  for (let at = 1; at < pixels.length; at++) path.lineTo(pixels[at][0], pixels[at][1]);
}

/** @param {CanvasRenderingContext2D} pen @param {Path2D} path @param {{colour: string, width: number} | null} style */
function stroke(pen, path, style) {
  if (!style) return;
  [pen.strokeStyle, pen.lineWidth] = [style.colour, style.width];
  pen.stroke(path);
}

/** Text that can be read over anything. @param {Easel} easel @param {string} text @param {number} x @param {number} y */
function write({ pen, layout }, text, x, y) {
  [pen.strokeStyle, pen.lineWidth] = [layout.halo, 3];
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} room */
function shortened(pen, text, room) {
  const letters = [...text];
  while (letters.length > 3 && pen.measureText(letters.join("")).width > room) letters.splice(-2, 2, "…");
  return letters.join("");
}

/** @type {Record<string, (easel: Easel, mark: any) => void>} */
export const PAINTERS = {
  sheet({ pen, project, lift, step, zoom }, { values, levels, fills, flat_at, outline, contours }) {
    // One path a band leaves no seams. Its two faces are kept apart, or they would cancel where it folds.
    const faces = fills.map(() => [new Path2D(), new Path2D()]);
    const [rim, lines] = [new Path2D(), new Path2D()];
    eachPiece(values, levels, step, flat_at !== null || !fills.length, (polygon, band) => {
      if (!fills.length && polygon.every(({ cut }) => cut < 0)) return;
      const pixels = polygon.map((corner) => (corner.pixel ??= project(corner.x, corner.y, lift(flat_at ?? corner.value))));
      let area = 0;
      polygon.forEach((from, at) => {
        const next = (at + 1) % polygon.length;
        const [to, edge] = [polygon[next], [pixels[at], pixels[next]]];
        area += edge[0][0] * edge[1][1] - edge[1][0] * edge[0][1];
        if (from.cut >= 0 && from.cut === to.cut) {
          if (outline && (from.cut === 0 || from.cut === levels.length - 1)) trace(rim, edge);
          else if (from.cut === band) trace(lines, edge);
        } else if (Math.abs(from.x + to.x) === 2 || Math.abs(from.y + to.y) === 2) trace(rim, edge);
      });
      if (fills.length) trace(faces[band][+(area > 0)], pixels);
    });
    faces.forEach((/** @type {Path2D[]} */ paths, /** @type {number} */ band) => {
      pen.fillStyle = fills[band];
      for (const path of paths) pen.fill(path);
    });
    stroke(pen, rim, outline);
    stroke(pen, lines, contours && { ...contours, width: contours.width * zoom });
  },

  roof(easel, { x, y, values, within: [low, high], flat_at, fills, outlines, creases, mesh }) {
    const { pen, zoom } = easel;
    const paths = fills.map(() => [new Path2D(), new Path2D(), new Path2D(), new Path2D()]);
    const folds = new Path2D();
    const atEnd = (/** @type {number} */ from, /** @type {number} */ to, /** @type {Numbers} */ along) => from === to && (from === along[0] || from === along[along.length - 1]);
    eachFacet(x, y, values, true, (facet, own) => {
      const polygon = clip(clip(facet, (each) => each[own] - low, LIMIT), (each) => high - each[own], LIMIT);
      const pixels = polygon.map((corner) => pixel(easel, corner.x, corner.y, flat_at ?? corner.values[own]));
      const [front, back, rim, threads] = paths[own];
      let area = 0;
      polygon.forEach((from, at) => {
        const next = (at + 1) % polygon.length;
        const [to, edge] = [polygon[next], [pixels[at], pixels[next]]];
        area += edge[0][0] * edge[1][1] - edge[1][0] * edge[0][1];
        if (from.edge > own) trace(folds, edge);
        else if (from.edge === LIMIT || atEnd(from.x, to.x, x) || atEnd(from.y, to.y, y)) trace(rim, edge);
        else if (mesh && from.edge === CELL && to.x >= from.x && to.y >= from.y) trace(threads, edge);
      });
      if (pixels.length) trace(area > 0 ? front : back, pixels);
    });
    paths.forEach((/** @type {Path2D[]} */ [front, back, rim, threads], /** @type {number} */ own) => {
      pen.fillStyle = fills[own];
      for (const face of [front, back]) pen.fill(face);
      stroke(pen, threads, mesh && { colour: fills[own], width: mesh });
      stroke(pen, rim, outlines[own]);
    });
    stroke(pen, folds, creases && { ...creases, width: creases.width * zoom });
  },

  curve(easel, { x, values, floor, fills, line }) {
    const { pen, lift } = easel;
    const through = (/** @type {(value: number) => number} */ kept) => Array.from(x, (at, i) => pixel(easel, at, 0, kept(values[i])));
    [Math.min, Math.max].forEach((side, at) => {
      const area = new Path2D();
      trace(area, [pixel(easel, x[0], 0, floor), ...through((value) => side(value, floor)), pixel(easel, x[x.length - 1], 0, floor)]);
      pen.fillStyle = fills[at];
      pen.fill(area);
    });
    const [path, pixels] = [new Path2D(), through((value) => value)];
    for (let at = 1; at < x.length; at++) {
      const outside = Math.abs(lift(values[at - 1]) + lift(values[at])) === 2 && easel.layout.open;
      if (!outside) trace(path, [pixels[at - 1], pixels[at]]);
      if (values[at - 1] >= floor === values[at] >= floor) continue;
      const crossing = x[at - 1] + ((x[at] - x[at - 1]) * (floor - values[at - 1])) / (values[at] - values[at - 1]);
      trace(path, [-Infinity, Infinity].map((end) => pixel(easel, crossing, 0, end)));
    }
    stroke(pen, path, line);
  },

  stems(easel, mark) {
    const { pen, zoom, lift, layout } = easel;
    const [{ x, y, values, floor }, width, tip] = [mark, mark.width * zoom, mark.tip * zoom];
    pen.fillStyle = mark.colour;
    eachMember(mark, (at) => {
      const [[across, foot], [, end]] = [pixel(easel, x[at], y[at], floor), pixel(easel, x[at], y[at], values[at])];
      pen.fillRect(across - width / 2, foot, width, end - foot);
      if (!tip || (layout.open && Math.abs(lift(values[at])) === 1)) return;
      pen.beginPath();
      pen.arc(across, end, tip / 2, 0, 2 * Math.PI);
      pen.fill();
    });
  },

  arrows(easel, mark) {
    const { pen, zoom, layout } = easel;
    const [{ x, y, values, rises }, path] = [mark, new Path2D()];
    eachMember(mark, (at) => {
      const [foot, tip] = [0, rises[at]].map((rise) => pixel(easel, x[at], y[at], values[at], rise));
      const barb = Math.max(-5 * zoom, Math.min(5 * zoom, (foot[1] - tip[1]) / 2));
      if (Math.abs(barb) < 0.5) return;
      trace(path, [foot, tip]);
      trace(path, [[tip[0] - 0.6 * barb, tip[1] + barb], tip, [tip[0] + 0.6 * barb, tip[1] + barb]]);
    });
    stroke(pen, path, { colour: layout.halo, width: mark.width * zoom + 1.5 });
    stroke(pen, path, { colour: mark.colour, width: mark.width * zoom });
  },

  dots(easel, mark) {
    const { pen, zoom, layout } = easel;
    const { x, y, floor, text, marker } = mark;
    const radius = (marker.size * zoom) / 2;
    pen.fillStyle = pen.strokeStyle = marker.color;
    eachMember(mark, (at) => {
      const [across, down] = pixel(easel, x[at], y[at], floor);
      paintMarker(pen, marker, zoom, across, down);
      if (!text) return;
      [pen.fillStyle, pen.textAlign, pen.font] = [layout.card, "center", `bold ${1.5 * radius}px ${layout.font.family}`];
      pen.fillText(text, across, down + 0.1 * radius);
    });
  },

  /** Along whichever of its two edges is nearer, with a line across the floor at each tick. */
  ruler(easel, { axis, floor, title, ticks, colour, grid }) {
    const { pen, layout, size } = easel;
    const [em, range] = [layout.font.size, layout.frame[axis]];
    const on = (/** @type {number} */ side) => (/** @type {number} */ at) => (axis ? pixel(easel, side, at, floor) : pixel(easel, at, side, floor));
    const middle = (range[0] + range[1]) / 2;
    const [near, far] = layout.frame[1 - axis].map(on).sort((a, b) => b(middle)[1] - a(middle)[1]);
    const lines = new Path2D();
    for (const [at] of ticks) trace(lines, [near(at), far(at)]);
    stroke(pen, lines, grid);
    const [from, to] = range.map(near).sort((a, b) => a[0] - b[0]);
    const [slope, length] = [Math.atan2(to[1] - from[1], to[0] - from[0]), Math.hypot(to[0] - from[0], to[1] - from[1])];
    const normal = [-Math.sin(slope), Math.cos(slope)];
    const outward = normal[0] * (from[0] - far(middle)[0]) + normal[1] * (from[1] - far(middle)[1]) < -1e-6 ? -1 : 1;
    const beside = (/** @type {number[]} */ place, /** @type {number} */ by) => place.map((each, at) => each + outward * by * normal[at]);
    [pen.fillStyle, pen.textAlign, pen.font] = [colour, "center", `${0.85 * em}px ${layout.font.family}`];
    const widest = Math.max(...ticks.map((/** @type {any[]} */ [, text]) => pen.measureText(text).width));
    const room = layout.camera.input ? size.height - (from[1] + to[1]) / 2 : Infinity;
    const numbered = room > 2.2 * em && length > Math.max(7 * em, (widest + em) * (ticks.length + 1));
    const depth = Math.abs(normal[0]) * widest + normal[1] * 0.8 * em;
    for (const [at, text] of numbered ? ticks : []) {
      const [x, y] = beside(near(at), 4 + depth / 2);
      write(easel, text, x, y);
    }
    const [x, y] = beside([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], 0.8 * em + (numbered ? depth + 2 : 0));
    pen.font = `600 ${em}px ${layout.font.family}`;
    const name = shortened(pen, title, length + 3 * em);
    const long = pen.measureText(name).width > 2 * em;
    pen.translate(Math.max(0.6 * em, Math.min(size.width - 0.6 * em, x)), Math.min(size.height - 0.6 * em, y));
    if (long) pen.rotate(slope);
    write(easel, name, 0, 0);
  },

  /** Upright, at the leftmost or the rightmost corner. The nearer is clear of the rulers. */
  post(easel, { title, ticks, colour }) {
    const { pen, layout, size } = easel;
    const corners = layout.frame[0].flatMap((x) => layout.frame[1].map((y) => (/** @type {number} */ value) => pixel(easel, x, y, value)));
    const [left, , , right] = corners.sort((a, b) => a(0)[0] - b(0)[0]);
    const [at, side] = right(-Infinity)[1] > left(-Infinity)[1] + 1e-6 ? [right, 1] : [left, -1];
    const [path, top, em] = [new Path2D(), at(Infinity), layout.font.size];
    if (at(-Infinity)[1] - top[1] < em) return; // seen from above, its numbers would pass for a ruler's
    top[1] = Math.max(top[1], 0.6 * em);
    trace(path, [at(-Infinity), top]);
    [pen.fillStyle, pen.textAlign, pen.font] = [colour, "center", `${0.85 * em}px ${layout.font.family}`];
    const taken = /** @type {number[]} */ ([]);
    for (const [value, text] of ticks) {
      const [x, y] = at(value);
      if (y < 0.4 * em || y > size.height - 0.4 * em || taken.some((other) => Math.abs(other - y) < 0.9 * em)) continue;
      taken.push(y);
      trace(path, [[x + 3 * side, y], [x, y]]);
      const half = pen.measureText(text).width / 2;
      write(easel, text, Math.max(half, Math.min(size.width - half, x + side * (6 + half))), y);
    }
    stroke(pen, path, { colour, width: 0.8 });
    pen.font = `600 ${em}px ${layout.font.family}`;
    write(easel, title, top[0] - 0.65 * side * em, top[1] - 2);
  },
};
