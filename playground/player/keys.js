// Space and the arrows drive the playhead, unless the keyboard itself has chosen a control that needs them.

const TYPING = "textarea, input[type=text]";
const STEPS = /** @type {Record<string, number>} */ ({ ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 });

/** @param {import("./stage.js").Stage} stage @param {EventTarget} area */
export function listenToKeys(stage, area) {
  /** A control that the pointer used has the focus, but its user still means the keys for the player. */
  let byPointer = false;
  area.addEventListener("pointerdown", () => (byPointer = true), true);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const [{ scene, clock }, target] = [stage, /** @type {HTMLElement} */ (event.target)];
    if (event.key === "Tab") byPointer = false;
    if (!scene || event.ctrlKey || event.metaKey || event.altKey || target.closest("[role=dialog], [role=menu]")) return;
    // Esc takes back typing, so it is the player's only where nothing can be typed.
    if (target.matches(TYPING) && !(event.key === "Escape" && target.matches("[readonly]"))) return;
    const [input, step] = [scene.keys[event.key], STEPS[event.key]];
    if (input && !(target.matches("select") && !byPointer)) return stage.send(input);
    if (!scene.transport || !(step || event.key === " ")) return;
    const needs = step ? "input[type=range], select, .lp-scroll, .lp-handle, .lp-space" : "button, summary, a, select, input:not([type=range])";
    if (!byPointer && target.closest(needs)) return;
    if (byPointer && target !== area) area === window ? target.blur() : stage.root.focus();
    event.preventDefault();
    event.stopPropagation();
    if (step) clock.step(step * (event.shiftKey ? 10 : 1));
    else if (!event.repeat) clock.toggle();
    stage.wake();
  }
  area.addEventListener("keydown", (event) => onKey(/** @type {KeyboardEvent} */ (event)), true);
}
