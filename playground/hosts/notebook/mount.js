// anywidget calls `render` wherever the widget is displayed. views.py is the other end.
// The player has a frame to itself, which keeps out the notebook's styles, its shortcuts and any other Plotly.

const WAITING = "The playground is waiting for the kernel. If no cell is running, run this one again.";
const PIECE = 1 << 20; // bytes; Jupyter's server hangs up on a message of 10 MB
const PATIENCE = 2500; // milliseconds without a reply, before saying so
const REST = 200; // the next movement of a drag would drop the run, so training waits this long for one
const REFUSED = 4400;

const theme = () => (document.body.dataset.jpThemeLight === "false" ? "dark" : "light");
const bytesOf = ({ buffer, byteOffset, byteLength }) => buffer.slice(byteOffset, byteOffset + byteLength);

/** Messages under a name of their own, as every display of a widget hears all replies. */
function talk(model, note, hear, overhear = () => {}) {
  const view = Math.random().toString(36).slice(2);
  let [owed, late] = [0, 0];
  const watch = () => {
    clearTimeout(late);
    note.hidden = true;
    if (owed) late = setTimeout(() => (note.hidden = false), PATIENCE);
  };
  const listen = (reply, [content] = []) => {
    if (reply.view !== view) return overhear(reply);
    owed--, watch();
    hear(reply, content && bytesOf(content));
  };
  model.on("msg:custom", listen);
  return {
    idle: () => !owed,
    say(kind, bytes) {
      if (!owed++) watch();
      try {
        model.send({ view, kind }, undefined, bytes ? [new Uint8Array(bytes).buffer] : []);
      } catch (error) {
        // Jupyter refuses once the kernel has restarted. No reply comes, so the note will say what to do.
        console.warn(error);
      }
    },
    end: () => (model.off("msg:custom", listen), (owed = 0), watch()),
  };
}

/** The address of the player's document. One widget fetches it for the whole tab, once its kernel has answered. */
function pageOf(model, note) {
  const pages = (window.logisticPlaygroundPages ??= {});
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
    kernel.say("knock");
  });
}

/** What the player takes for a WebSocket. */
function lineTo(model, note) {
  let [resting, open] = [0, false];
  const train = () => kernel.idle() && kernel.say("train");
  const hear = ({ opened, closed, busy, dragging }, data) => {
    clearTimeout(resting);
    if (closed !== undefined) return kernel.end(), line.onclose({ code: closed ? REFUSED : 1001, reason: closed });
    if (opened) (open = true), line.onopen();
    if (data) line.onmessage({ data });
    if (busy) dragging ? (resting = setTimeout(train, REST)) : train();
  };
  const kernel = talk(model, note, hear, ({ changed }) => changed && open && kernel.say("look"));
  const line = {
    send(bytes) {
      for (let at = 0; at < bytes.length; at += PIECE) kernel.say(at + PIECE < bytes.length ? "piece" : "request", bytes.subarray(at, at + PIECE));
    },
    close: () => (clearTimeout(resting), kernel.say("close"), kernel.end()),
  };
  kernel.say("open");
  return line;
}

function render({ model, el }) {
  const frame = Object.assign(document.createElement("iframe"), { title: "Logistic Playground" });
  const note = Object.assign(document.createElement("p"), { textContent: WAITING, role: "status", hidden: true });
  frame.style.cssText = "display: block; width: 100%; height: 100%; border: 0";
  note.style.cssText = "position: absolute; inset: auto 0 0; margin: 0; padding: 8px 16px; background: #1c2733; color: #fff; text-align: center";
  el.style.position = "relative";
  el.append(frame, note);

  let line, player;
  const themes = new MutationObserver(() => player?.setTheme(theme()));
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  // A frame loads afresh whenever its cell is moved.
  frame.onload = () => {
    line?.close();
    const { start, document: inner } = frame.contentWindow;
    const connect = () => (line = lineTo(model, note));
    player = start?.({ parent: inner.body, connect, theme: theme(), assets: Promise.resolve(), ownsPage: false });
  };
  pageOf(model, note).then((address) => (frame.src = address));
  return () => (themes.disconnect(), line?.close());
}

export default { render };
