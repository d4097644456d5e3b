// anywidget calls `render` wherever the widget is displayed. displays.py is the other end.
// The player has a frame to itself, which keeps out the notebook's styles, its shortcuts and any other Plotly.

const WAITING = "The playground is waiting for the kernel. If no cell is running, run this one again.";
const PIECE = 1 << 20; // bytes; Jupyter's server hangs up on a message of 10 MB
const PATIENCE = 2500; // milliseconds without a reply, before saying so
const REST = 200; // the next movement of a drag would drop the run, so training waits this long for one
const REFUSED = 4400;

/** @typedef {{display: string, page: string, opened?: boolean, closed?: string, busy?: boolean, dragging?: boolean, changed?: boolean}} Reply */
/** @typedef {{on: Function, off: Function, send: Function}} Model anywidget's */

const theme = () => (document.body.dataset.jpThemeLight === "false" ? "dark" : "light");
const bytesOf = (/** @type {DataView<ArrayBuffer>} */ { buffer, byteOffset, byteLength }) => buffer.slice(byteOffset, byteOffset + byteLength);

/**
 * Messages under a name of their own, as every display of a widget hears all replies.
 * @param {Model} model @param {HTMLElement} note
 * @param {(reply: Reply, content?: ArrayBuffer) => void} hear @param {(reply: Reply) => void} overhear
 */
function talk(model, note, hear, overhear = () => {}) {
  const display = Math.random().toString(36).slice(2);
  let [owed, late] = [0, 0];
  const watch = () => {
    clearTimeout(late);
    note.hidden = true;
    if (owed) late = setTimeout(() => (note.hidden = false), PATIENCE);
  };
  /** @param {Reply} reply @param {DataView<ArrayBuffer>[]} buffers */
  const listen = (reply, [content] = []) => {
    if (reply.display !== display) return overhear(reply);
    owed--, watch();
    hear(reply, content && bytesOf(content));
  };
  model.on("msg:custom", listen);
  return {
    idle: () => !owed,
    /** @param {string} kind @param {Uint8Array} [bytes] */
    say(kind, bytes) {
      if (!owed++) watch();
      try {
        model.send({ display, kind }, undefined, bytes ? [new Uint8Array(bytes).buffer] : []);
      } catch (error) {
        // Jupyter refuses once the kernel has restarted. No reply comes, so the note will say what to do.
        console.warn(error);
      }
    },
    end: () => (model.off("msg:custom", listen), (owed = 0), watch()),
  };
}

/** The address of the player's document. One widget fetches it for the whole tab, once its kernel has answered. @param {Model} model @param {HTMLElement} note */
function pageOf(model, note) {
  /** @type {Record<string, {waiting: Function[], asked: number, address?: string}>} */
  const pages = (/** @type {any} */ (window).logisticPlaygroundPages ??= {});
  return new Promise((resolve) => {
    const kernel = talk(model, note, ({ page }, content) => {
      const known = (pages[page] ??= { waiting: [], asked: 0 });
      if (content) known.address ??= URL.createObjectURL(new Blob([content], { type: "text/html" }));
      known.waiting.push(resolve);
      if (known.address) known.waiting.splice(0).forEach((each) => each(known.address));
      // The kernel that was asked may have stopped since.
      else if (Date.now() - known.asked > 20_000) return (known.asked = Date.now()), kernel.say("page");
      kernel.end();
    });
    kernel.say("version");
  });
}

/** What the player takes for a WebSocket. @param {Model} model @param {HTMLElement} note */
function lineTo(model, note) {
  let [resting, open] = [0, false];
  const train = () => kernel.idle() && kernel.say("train");
  /** @param {Reply} reply @param {ArrayBuffer} [data] */
  const hear = ({ opened, closed, busy, dragging }, data) => {
    clearTimeout(resting);
    if (closed !== undefined) return kernel.end(), line.onclose?.({ code: closed ? REFUSED : 1001, reason: closed });
    if (opened) (open = true), line.onopen?.();
    if (data) line.onmessage?.({ data });
    if (busy) dragging ? (resting = setTimeout(train, REST)) : train();
  };
  const kernel = talk(model, note, hear, ({ changed }) => changed && open && kernel.say("refresh"));
  const line = /** @type {Line & {close(): void}} */ ({
    send(bytes) {
      for (let at = 0; at < bytes.length; at += PIECE) kernel.say(at + PIECE < bytes.length ? "piece" : "request", bytes.subarray(at, at + PIECE));
    },
    close: () => (clearTimeout(resting), kernel.say("close"), kernel.end()),
  });
  kernel.say("open");
  return line;
}

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const frame = Object.assign(document.createElement("iframe"), { title: "Logistic Playground" });
  const note = Object.assign(document.createElement("p"), { textContent: WAITING, role: "status", hidden: true });
  frame.style.cssText = "display: block; width: 100%; height: 100%; border: 0";
  note.style.cssText = "position: absolute; inset: auto 0 0; margin: 0; padding: 8px 16px; background: #1c2733; color: #fff; text-align: center";
  el.style.position = "relative";
  el.append(frame, note);

  /** @type {ReturnType<typeof lineTo> | undefined} */ let line;
  /** @type {{setTheme(name: string): void} | undefined} */ let player;
  const themes = new MutationObserver(() => player?.setTheme(theme()));
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  // A frame loads afresh whenever its cell is moved.
  frame.onload = () => {
    line?.close();
    const { start, document: inner } = /** @type {any} */ (frame.contentWindow);
    const connect = () => (line = lineTo(model, note));
    player = start?.({ parent: inner.body, connect, theme: theme(), assets: Promise.resolve(), ownsPage: false });
  };
  pageOf(model, note).then((address) => (frame.src = address));
  return () => (themes.disconnect(), line?.close());
}

export default { render };
