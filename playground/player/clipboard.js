// Copies a text for the user. Safari allows that only in the handler of their click, and never after a wait.

import { make } from "./dom.js";

/** The older call works over plain HTTP and in a frame on another site, where the clipboard object does not. @param {string} text */
function copyBySelecting(text) {
  const [field, focused] = [make("textarea", { class: "lp-spoken", readonly: "" }, text), document.activeElement];
  document.body.appendChild(field).select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/**
 * @param {() => string} text @param {Promise<void> | null} ready if the text is not known until this settles
 * @returns {Promise<boolean>} whether it is on the clipboard
 */
export async function copy(text, ready) {
  if (!ready && copyBySelecting(text())) return true;
  const promised = Promise.resolve(ready).then(text);
  const written = navigator.clipboard?.write?.([new ClipboardItem({ "text/plain": promised })]).then(() => true, () => false);
  return (await written) || copyBySelecting(await promised);
}
