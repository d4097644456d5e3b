// Draws the controls that scene/controls.py declares, and reports their use.

import { copy } from "./clipboard.js";
import { arrange, classes, icon, kept, make, setText } from "./dom.js";
import { fill, watchRange } from "./range.js";

/** @typedef {import("./stage.js").Stage} Stage */
/** @typedef {{box: HTMLElement, update: (control: Control, settled: boolean) => void}} Widget */
// `settled` is false while a reply is owed: an older reply must never move a control back.

const newId = () => `lp-${Math.random().toString(36).slice(2)}`;
const addressOf = (/** @type {string} */ query) => `${location.origin}${location.pathname}?${query}`;

/** @param {HTMLElement} input @param {string} help */
function tipFor(input, help) {
  const tip = make("span", { class: "lp-tip", id: newId(), role: "tooltip" }, help);
  input.setAttribute("aria-describedby", tip.id);
  return tip;
}

/** The name, which shows its help to the pointer, a finger and the keyboard. @param {Control} control @param {HTMLElement} input */
function caption({ label, help }, input) {
  input.ariaLabel = label;
  if (!help) return make("span", { class: "lp-name" }, label);
  const name = make("span", { class: "lp-name lp-helps", tabindex: "0" }, label, tipFor(input, help));
  // A finger cannot hover, so its tap on a switch's name asks for the help and leaves the switch alone.
  name.onpointerdown = ({ pointerType }) => (name.onclick = pointerType === "touch" ? (event) => (event.preventDefault(), name.focus()) : null);
  return name;
}

/** One line of text, selected whole on taking the focus, so that typing replaces it. @param {Record<string, string>} attributes */
function textBox(attributes) {
  const input = make("input", { type: "text", ...attributes });
  input.onfocus = () => input.select();
  // Safari would go on to place the caret, which drops the selection.
  input.onmousedown = (event) => void (document.activeElement !== input && (event.preventDefault(), input.focus()));
  return input;
}

/** A value that can be typed. It is left alone while it is being typed. @param {Control} control @param {Stage} stage */
function typed({ name }, stage) {
  const input = textBox({ autocomplete: "off", spellcheck: "false", enterkeyhint: "done" });
  let editing = false;
  input.oninput = () => (editing = true);
  input.onblur = input.onchange = () => {
    if (editing) stage.send({ name, value: input.value });
    editing = false;
  };
  input.onkeydown = ({ key }) => {
    if (key === "Escape") [editing, input.value] = [false, input.defaultValue];
    if (key === "Escape" || key === "Enter") input.blur();
  };
  /** @param {Control} control */
  const update = ({ value = "", disabled = false }) => {
    if (input.defaultValue !== value) input.defaultValue = value;
    if (!editing && input.value !== value) input.value = value;
    input.disabled = disabled;
  };
  return { input, update };
}

/** @param {HTMLElement} tab */
function centre({ parentElement: strip, offsetLeft, offsetWidth }) {
  strip?.scrollTo({ left: offsetLeft + (offsetWidth - strip.clientWidth) / 2 });
}

/** Drops the further clicks of a double click, wherever they land: the page may have moved under the pointer. */
function dropRepeats() {
  const over = new AbortController();
  /** @param {MouseEvent} event */
  const judge = (event) => (event.detail > 1 ? (event.preventDefault(), event.stopPropagation()) : over.abort());
  for (const type of /** @type {const} */ (["mousedown", "click"])) addEventListener(type, judge, { capture: true, signal: over.signal });
}

/** @type {Record<Control["kind"], (control: Control, stage: Stage) => Widget>} */
const KINDS = {
  slider(control, stage) {
    const [input, text] = [make("input", { type: "range" }), typed(control, stage)];
    const [note, mark] = [make("span", { class: "lp-note" }), make("i", { class: "lp-mark" })];
    const pressed = watchRange(input, (held) => stage.send({ name: control.name, position: +input.value, held }));
    text.input.ariaLabel = `${stage.scene?.words.typed} ${control.label}`;
    const head = make("div", { class: "lp-slider-head" }, caption(control, input), text.input, note);
    const box = make("div", { class: "lp-slider" }, head, input, mark);
    return {
      box,
      update(control, settled) {
        if (settled && !pressed()) {
          const [low, high, step] = control.track ?? [0, 1, 1];
          // A hair over, so that rounding cannot put the last step out of reach.
          [input.min, input.max, input.step] = [low, +(high + step / 1e6).toPrecision(12), step].map(String);
          input.value = String(control.position ?? 0);
          fill(input);
        }
        text.update(control);
        input.disabled = Boolean(control.disabled);
        input.ariaValueText = control.value ?? "";
        setText(note, control.note ?? "");
        mark.hidden = !box.classList.toggle("lp-marked", control.mark !== undefined);
        mark.style.setProperty("--at", String(((control.mark ?? 0) - +input.min) / (+input.max - +input.min)));
      },
    };
  },

  field(control, stage) {
    const { input, update } = typed(control, stage);
    return { box: make("div", { class: "lp-field" }, caption(control, input), input), update };
  },

  lines(control, stage) {
    const [input, apply] = [make("textarea", { spellcheck: "false", wrap: "off" }), make("button", {}, control.note ?? "")];
    apply.onclick = () => stage.send({ name: control.name, value: input.value });
    return {
      box: make("div", { class: "lp-lines" }, caption(control, input), input, apply),
      // Text that was refused stays, to be mended.
      update: ({ value = "" }) => void (value !== input.defaultValue && (input.value = input.defaultValue = value)),
    };
  },

  switch(control, stage) {
    const [off, on] = (control.options ?? []).map(({ value }) => value);
    const [input, note] = [make("input", { type: "checkbox", class: "lp-switch" }), make("span", { class: "lp-note" })];
    input.onchange = () => stage.send({ name: control.name, value: input.checked ? on : off });
    return {
      box: make("label", { class: "lp-toggle" }, input, caption(control, input), note),
      update(control, settled) {
        if (settled) input.checked = control.value === on;
        input.disabled = Boolean(control.disabled);
        setText(note, control.note ?? "");
      },
    };
  },

  select(control, stage) {
    const input = make("select", {}, ...(control.options ?? []).map(({ value, label }) => new Option(label, value)));
    input.onchange = () => stage.send({ name: control.name, value: input.value });
    return {
      box: make("div", { class: "lp-field" }, caption(control, input), input),
      update(control, settled) {
        if (settled) input.value = control.value ?? "";
        input.disabled = Boolean(control.disabled);
      },
    };
  },

  segments({ name, label, options = [], style = "" }, stage) {
    const tabs = style === "tabs";
    const buttons = options.map(({ value, label, picture = "" }) => {
      const button = make("button", tabs ? { value, role: "tab" } : { value });
      button.innerHTML = picture;
      button.append(label);
      button.onclick = () => stage.send({ name, value });
      return button;
    });
    const attributes = { class: "lp-segments", role: tabs ? "tablist" : "group", "aria-label": label };
    return {
      box: make("div", attributes, style ? "" : label, ...buttons),
      update({ value = "", disabled = false }) {
        for (const button of buttons) {
          // A strip of tabs may be wider than a phone.
          if (tabs && button.value === value && button.ariaSelected !== "true") requestAnimationFrame(() => centre(button));
          button[tabs ? "ariaSelected" : "ariaPressed"] = String(button.value === value);
          button.disabled = disabled;
        }
      },
    };
  },

  button(control, stage) {
    const [box, note] = [make("button", {}, make("span", {}, control.label)), make("small")];
    if (control.icon) (box.title = control.label), box.prepend(make("i", { class: "lp-glyph" }, icon(control.icon)));
    if (control.note) box.append(note);
    box.onclick = async () => {
      const { name, value, once, copies } = control;
      if (once) dropRepeats();
      if (!copies) return stage.send({ name, value });
      stage.clock.pause();
      stage.wake();
      // The link must hold a change that is still on its way, such as the typing that this click has ended.
      const copied = await copy(() => addressOf(control.copies + String(Math.floor(stage.clock.goal))), stage.unanswered);
      stage.send({ name, value: copied ? "copied" : "" });
    };
    return {
      box,
      update(now) {
        control = now;
        box.disabled = Boolean(now.disabled);
        box.ariaPressed = now.pressed === undefined ? null : String(now.pressed);
        setText(note, now.note ?? "");
      },
    };
  },

  file({ name, label, accept = "", most_bytes = 0, help = "", disabled = false }, stage) {
    const [input, words] = [make("input", { type: "file", accept, class: "lp-spoken", "aria-label": label }), make("span", {}, label)];
    input.disabled = disabled;
    input.onchange = async () => {
      const [file] = input.files ?? [];
      if (!file) return;
      setText(words, stage.scene?.words.reading ?? "");
      // Of a file that is too large or cannot be read, only the size is sent, and Python says which it was.
      const bytes = new Uint8Array(await file.slice(0, file.size > most_bytes ? 0 : file.size).arrayBuffer().catch(() => new ArrayBuffer(0)));
      input.value = ""; // or the same file could not be chosen again
      stage.send({ name, file: { id: Date.now(), name: file.name, size: file.size, bytes } });
    };
    const tips = help ? [tipFor(input, help)] : [];
    return { box: make("label", { class: "lp-file" }, words, input, ...tips), update: (_, settled) => void (settled && setText(words, label)) };
  },

  link(control) {
    const input = textBox({ readonly: "", "aria-label": control.label });
    return { box: make("div", { class: "lp-link" }, input), update: ({ value = "" }) => void (input.value = addressOf(value)) };
  },
};

export class Controls {
  box = make("div", { class: "lp-inputs" });
  /** @type {Map<string, Widget & {base: string}>} */ #widgets = new Map();

  /** @param {Control[]} controls @param {boolean} settled @param {Stage} stage */
  update(controls, settled, stage) {
    const before = this.#widgets;
    this.#widgets = new Map();
    for (const control of controls) {
      const key = JSON.stringify([control.kind, control.name, control.label, control.options, control.help]);
      const isNew = !before.has(key);
      const widget = kept(before, key, () => {
        const made = KINDS[control.kind](control, stage);
        return { ...made, base: made.box.className };
      });
      if (control.kind !== "slider") classes(widget.box, widget.base, control.style);
      widget.update(control, settled || isNew);
      this.#widgets.set(key, widget);
    }
    arrange(this.box, [...this.#widgets.values()].map((widget) => widget.box));
  }
}
