// Draws the controls that views/controls.py declares, and reports their movements.

import { arrange, fill, kept, make, setText } from "./dom.js";

/** @typedef {(input: Input) => void} Send */
/** @typedef {{box: HTMLElement, update: (control: Control, settled: boolean) => void}} Widget */
// `settled` is false while a reply is owed: an older reply must never move a control back.

/** @param {HTMLInputElement} input @param {Control} control */
function setRange(input, { range = [0, 1, 1], value }) {
  [input.min, input.max, input.step] = range.map(String);
  input.value = value;
}

/** @type {Record<Control["kind"], (control: Control, send: Send) => Widget>} */
const KINDS = {
  slider({ name, label }, send) {
    const input = make("input", { type: "range", "aria-label": label });
    const [text, note, mark] = [make("b"), make("span", { class: "lp-note" }), make("i", { class: "lp-mark" })];
    let [pressed, moved] = [false, false];
    const report = () => send({ name, value: +input.value, held: pressed });
    input.oninput = () => ((moved = true), fill(input), report());
    input.onpointerdown = () => {
      [pressed, moved] = [true, false];
      const lifted = new AbortController();
      const release = () => (lifted.abort(), (pressed = false), moved && report());
      // A touch that drags the thumb may be cancelled as a pointer, and goes on until its own end.
      for (const type of ["pointerup", "touchend", "touchcancel"]) addEventListener(type, release, lifted);
    };
    const head = make("div", { class: "lp-slider-head" }, make("span", {}, label), text, note);
    const box = make("div", { class: "lp-slider" }, head, input, mark);
    return {
      box,
      update(control, settled) {
        if (settled && !pressed) (setRange(input, control), fill(input));
        input.disabled = Boolean(control.disabled);
        setText(text, (input.ariaValueText = control.text ?? ""));
        setText(note, control.note ?? "");
        mark.hidden = !box.classList.toggle("lp-marked", control.mark !== undefined);
        mark.style.setProperty("--at", String(((control.mark ?? 0) - +input.min) / (+input.max - +input.min)));
      },
    };
  },

  number({ name, label }, send) {
    const input = make("input", { type: "number" });
    input.onchange = () => input.value && send({ name, value: +input.value });
    let shown = NaN;
    return {
      box: make("label", {}, label, input),
      update(control, settled) {
        const beingTyped = document.activeElement === input && control.value === shown;
        if (settled && !beingTyped) (setRange(input, control), (shown = control.value));
      },
    };
  },

  switch({ name, label }, send) {
    const input = make("input", { type: "checkbox", class: "lp-switch" });
    input.onchange = () => send({ name, value: input.checked });
    return {
      box: make("label", {}, input, label),
      update(control, settled) {
        if (settled) input.checked = control.value;
        input.disabled = Boolean(control.disabled);
      },
    };
  },

  select({ name, label, options = [] }, send) {
    const input = make("select", { "aria-label": label }, ...options.map(([value, text]) => new Option(text, value)));
    input.onchange = () => send({ name, value: input.value });
    return {
      box: make("label", {}, label, input),
      update(control, settled) {
        if (settled) input.value = control.value;
        input.disabled = Boolean(control.disabled);
      },
    };
  },

  segments({ name, label, options = [] }, send) {
    const buttons = options.map(([value, text]) => make("button", { value }, text));
    for (const button of buttons) button.onclick = () => send({ name, value: button.value });
    return {
      box: make("div", { class: "lp-segments", role: "group", "aria-label": label }, label, ...buttons),
      update(control) {
        for (const button of buttons) {
          button.ariaPressed = String(button.value === control.value);
          button.disabled = Boolean(control.disabled);
        }
      },
    };
  },

  button({ name, label }, send) {
    const box = make("button", {}, label);
    box.onclick = () => send({ name });
    return { box, update: (control) => void (box.disabled = Boolean(control.disabled)) };
  },
};

export class Controls {
  box = make("div", { class: "lp-inputs" });
  /** @type {Map<string, Widget>} */ #widgets = new Map();

  /** @param {Control[]} controls @param {boolean} settled @param {Send} send */
  update(controls, settled, send) {
    const before = this.#widgets;
    this.#widgets = new Map();
    for (const control of controls) {
      const key = JSON.stringify([control.kind, control.name, control.label, control.options]);
      const isNew = !before.has(key);
      const widget = kept(before, key, () => KINDS[control.kind](control, send));
      widget.update(control, settled || isNew);
      widget.box.title = control.help ?? "";
      this.#widgets.set(key, widget);
    }
    arrange(this.box, [...this.#widgets.values()].map((widget) => widget.box));
  }
}
