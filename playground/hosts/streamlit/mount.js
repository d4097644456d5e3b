// Streamlit calls this whenever it mounts the player's place, and when its theme changes.

/** @param {HTMLElement} element */
function themeAt(element) {
  const probe = element.appendChild(document.createElement("i"));
  probe.style.color = "var(--st-background-color)";
  const [red, green, blue] = getComputedStyle(probe).color.match(/[\d.]+/g).map(Number);
  probe.remove();
  return red + green + blue < 384 ? "dark" : "light";
}

const loaded = (tag, properties) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })));

/** A WebSocket that carries long messages in pieces, as line.py explains. */
function lineTo(address, piece) {
  const socket = Object.assign(new WebSocket(address), { binaryType: "arraybuffer" });
  const [outgoing, incoming] = [[], []];
  let room = 2; // full pieces that may be on their way at once
  const flush = () => {
    while (room && outgoing.length) {
      room -= outgoing[0].length === piece;
      socket.send(outgoing.shift());
    }
  };
  const line = {
    send(bytes) {
      for (let at = 0; at <= bytes.length; at += piece) outgoing.push(bytes.subarray(at, at + piece));
      flush();
    },
  };
  socket.onopen = () => line.onopen();
  socket.onclose = (event) => line.onclose(event);
  socket.onmessage = ({ data }) => {
    if (data === "") return room++, flush();
    incoming.push(new Uint8Array(data));
    if (data.byteLength === piece) return;
    const whole = new Uint8Array((incoming.length - 1) * piece + data.byteLength);
    incoming.splice(0).forEach((bytes, at) => whole.set(bytes, at * piece));
    line.onmessage({ data: whole.buffer });
  };
  return line;
}

/** In a long outage Streamlit covers the page with a dialog. The player has a banner for that, and plays on. */
function closeConnectionError() {
  const dialog = document.querySelector('[data-testid="stDialog"]');
  if (dialog?.textContent.startsWith("Connection error")) dialog.querySelector('button[aria-label="Close"]')?.click();
}

async function begin(folder, piece, parent) {
  const here = (name) => new URL(name, folder).href;
  const assets = Promise.all([loaded("script", { src: here("plotly.js") }), loaded("link", { rel: "stylesheet", href: here("player.css") })]);
  const connect = () => lineTo(here("../live").replace(/^http/, "ws"), piece);
  // The player draws once its assets have come, so it must never hear that they have not.
  const arrived = new Promise((resolve) => assets.then(resolve, () => {}));
  const started = import(here("app.js")).then(({ start }) => start({ parent, connect, theme: themeAt(parent), assets: arrived, ownsPage: true }));
  const [player] = await Promise.all([started, assets]);
  new MutationObserver(closeConnectionError).observe(document.body, { childList: true });
  return player;
}

export default function ({ data, parentElement }) {
  const page = location.origin + location.pathname.replace(/\/?$/, "/");
  const folder = new URL(`${data.folder}/`, page).href;
  parentElement.dataset.offline = data.unreachable;
  const running = (window.logisticPlayground ??= { folder, started: begin(folder, data.piece, parentElement) });
  // The server has been upgraded under an open page.
  if (running.folder !== folder) return location.reload();
  running.started.then(
    ({ stage, setTheme }) => {
      if (!parentElement.isConnected) return;
      if (stage.root.parentElement !== parentElement) parentElement.append(stage.root);
      setTheme(themeAt(parentElement));
    },
    (fault) => {
      console.warn(fault);
      const message = Object.assign(document.createElement("p"), { className: "lp-not-loaded", textContent: data.notLoaded });
      message.setAttribute("role", "alert");
      parentElement.replaceChildren(message);
    },
  );
}
