// Turns the pointer on a chart, and the arrow keys on its handles, into places in the chart's own units.

import { Marks } from "./marks.js";
import { FEW, Scales, apart, pointAt, spotOf, targetAt } from "./targets.js";
import { valueOf } from "./tracks.js";

/** Pixels that a click may wander before it is a drag. */
const SLOP = { mouse: 4, touch: 8 };
/** Milliseconds for which a finger rests on a point to take it. */
const HOLD = 300;
/** Pixels for each press of an arrow, and milliseconds within which the next goes on from the last. */
const NUDGE = { plain: 4, shifted: 20, within: 600 };
const ARROWS = /** @type {Record<string, number[]>} */ ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] });

/** @typedef {import("./targets.js").Pixel} Pixel */
/** @typedef {import("./targets.js").Target} Target */
/** @typedef {Target & {name: string, value: string, id: number | null}} Grip what has been taken hold of, and where it now is */

export class Pointer {
  #marks = new Marks();
  box = this.#marks.box;
  #epoch = 0;
  #size = { width: 0, height: 0 };
  /** @type {Pixel | undefined} */ #hovering;
  /**
   * `sure` is false while a finger may yet mean to scroll; `resumes` is true if the press has paused the run.
   * @type {{event: PointerEvent, from: Pixel, start: Pixel, grip?: Grip, id: number | null, sure: boolean, moved: boolean, resumes: boolean} | null}
   */
  #press = null;
  /** @type {{grip: Grip, last: number, down: boolean} | null} */ #keyed = null;

  /** @param {HTMLElement} chart @param {() => ViewSpec} spec @param {import("./stage.js").Stage} stage */
  constructor(chart, spec, stage) {
    this.chart = chart;
    this.spec = spec;
    this.stage = stage;
    /** @param {(event: PointerEvent) => void} handle */
    const redrawing = (handle) => (/** @type {PointerEvent} */ event) => {
      // A second finger is part of a pinch.
      if (event.isPrimary && this.#listens) handle(event), this.draw();
    };
    chart.onpointerdown = redrawing((event) => this.#down(event));
    chart.onpointermove = redrawing((event) => this.#move(event));
    chart.onpointerleave = redrawing(() => (this.#hovering = undefined));
    chart.onpointerup = chart.onpointercancel = (event) => event.isPrimary && (this.#up(event), this.draw());
    chart.addEventListener("touchmove", (event) => this.#press?.grip && this.#press.sure && event.preventDefault(), { passive: false });
    chart.oncontextmenu = () => !(this.#press?.grip && this.#press.event.pointerType === "touch");
    this.box.onkeydown = (event) => this.#nudge(event);
    for (const type of ["keyup", "focusout"]) this.box.addEventListener(type, () => this.#rest());
  }

  get #listens() {
    const { gesture, playhead, layers } = this.spec();
    return Boolean((gesture || playhead) && layers.length);
  }

  get #scales() {
    return new Scales(this.spec().layers[0].layout, this.#size);
  }

  /** @param {PointerEvent} event @returns {Pixel} */
  #pixel(event) {
    const { left, top } = this.chart.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** Handles move with the run, so what is under a resting pointer is found again for each frame. */
  draw(epoch = this.#epoch, size = this.#size) {
    [this.#epoch, this.#size] = [epoch, size];
    const { gesture } = this.spec();
    if ((this.box.hidden = !gesture || !this.#listens) || !gesture) return void (this.chart.dataset.cursor &&= "");
    const [scales, press] = [this.#scales, this.#press];
    const pixel = !press && this.#hovering && scales.holds(this.#hovering) ? this.#hovering : undefined;
    const target = press ? press.grip : pixel && targetAt(gesture, scales, epoch, pixel, false);
    const cursor = !target ? "" : press?.moved ? "holding" : target.handle || gesture.drags ? "movable" : "point";
    if (this.chart.dataset.cursor !== cursor) this.chart.dataset.cursor = cursor;
    this.#marks.drawHandles(gesture.handles ?? [], scales, epoch, target);
    this.#marks.drawTip(gesture, scales, epoch, pixel, target);
  }

  /** What moves with the run is taken from where it is at a whole epoch. @param {Gesture} gesture @param {Target} target @returns {Grip} */
  #take(gesture, { handle, at, row = 0 }) {
    if (!handle) return { name: gesture.name, value: "", id: gesture.ids?.[row] ?? null, at };
    const epoch = Math.floor(this.#epoch);
    const value = (handle.carries ?? []).flatMap((track) => valueOf(track, epoch)).join();
    if (value) this.stage.clock.pause(), this.stage.wake();
    return { handle, name: handle.name, value, id: handle.id ?? null, at: spotOf(handle, this.#scales, epoch, at) };
  }

  /** @param {Grip} grip @param {Pixel} to @param {boolean} held */
  #carry(grip, to, held) {
    const [x, y] = this.#scales.place(to);
    grip.at = this.#scales.pixel(x, y);
    this.stage.send({ name: grip.name, value: grip.value, place: { x, y, id: grip.id, dragged: true }, held });
  }

  /** @param {Pixel} pixel */
  #seek(pixel) {
    const { clock, wake } = this.stage;
    clock.pause();
    clock.seek(this.#scales.place(pixel)[0]);
    wake();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button) return;
    const [{ gesture, playhead }, from, touch] = [this.spec(), this.#pixel(event), event.pointerType === "touch"];
    const { clock } = this.stage;
    const [playing, target] = [clock.playing, gesture && targetAt(gesture, this.#scales, this.#epoch, from, touch)];
    const grip = gesture && target && (target.handle || gesture.drags) ? this.#take(gesture, target) : undefined;
    const row = gesture ? pointAt(gesture, this.#scales, from, touch)?.row : undefined;
    const id = gesture?.ids?.[row ?? -1] ?? null;
    // A cloud of points would leave a finger nowhere to scroll, so only what stands out is taken at once.
    const standsOut = target?.handle ? target.handle.label : gesture?.handles?.some((each) => each.id === id) || (gesture?.ids?.length ?? 0) <= FEW;
    const sure = !touch || Boolean(grip && standsOut);
    this.#press = { event, from, start: grip?.at ?? from, grip, id, sure, moved: false, resumes: playing && !clock.playing };
    this.#keyed = null;
    this.chart.setPointerCapture(event.pointerId);
    if (playhead && sure) this.#seek(from);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, pixel, touch] = [this.#press, this.#pixel(event), event.pointerType === "touch"];
    this.#hovering = touch ? undefined : pixel;
    if (!press) return;
    const [dx, dy] = [pixel[0] - press.from[0], pixel[1] - press.from[1]];
    if (!press.moved) {
      press.sure ||= event.timeStamp - press.event.timeStamp > HOLD;
      if (apart(pixel, press.from) <= SLOP[touch ? "touch" : "mouse"]) return;
      press.moved = true;
      press.sure ||= Math.abs(dx) > Math.abs(dy);
    }
    if (!press.sure) return;
    if (this.spec().playhead) this.#seek(pixel);
    else if (press.grip) this.#carry(press.grip, [press.start[0] + dx, press.start[1] + dy], true);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, { gesture, playhead }, { stage }] = [this.#press, this.spec(), this];
    this.#press = null;
    if (!press) return;
    const lifted = event.type === "pointerup" && this.#listens;
    if (press.grip && press.moved && press.sure) return lifted ? this.#carry(press.grip, press.grip.at, false) : stage.send({ name: "release" });
    if (press.resumes) stage.clock.play(), stage.wake();
    if (!lifted || press.moved) return;
    if (playhead) return this.#seek(press.from);
    const [x, y] = this.#scales.place(press.from);
    const value = press.grip?.handle?.name;
    if (gesture && this.#scales.holds(press.from)) stage.send({ name: gesture.name, value, place: { x, y, id: press.id, dragged: false } });
  }

  /** @param {KeyboardEvent} event */
  #nudge(event) {
    const [{ gesture }, way] = [this.spec(), ARROWS[event.key]];
    const handle = gesture?.handles?.find(({ label }) => label === /** @type {Element} */ (event.target).ariaLabel);
    if (!gesture || !handle || !way || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // The answer to the last press may not have been drawn yet.
    const before = this.#keyed;
    const goesOn = before && before.grip.handle?.label === handle.label && (before.down || event.timeStamp - before.last < NUDGE.within);
    const grip = goesOn && !this.stage.clock.playing ? before.grip : this.#take(gesture, { handle, at: [0, 0] });
    const step = event.shiftKey ? NUDGE.shifted : NUDGE.plain;
    this.#keyed = { grip, last: event.timeStamp, down: true };
    this.#carry(grip, [grip.at[0] + step * way[0], grip.at[1] + step * way[1]], true);
  }

  /** Unlike a lifted finger, this starts nothing playing: the next press should find the handle where it was left. */
  #rest() {
    if (!this.#keyed?.down) return;
    this.#keyed.down = false;
    this.stage.send({ name: "release" });
  }
}
