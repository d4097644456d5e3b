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
  new Promise((onload) => document.head.append(Object.assign(document.createElement(tag), properties, { onload })));

async function begin(folder, parent) {
  const here = (name) => new URL(name, folder).href;
  const assets = Promise.all([loaded("script", { src: here("plotly.js") }), loaded("link", { rel: "stylesheet", href: here("player.css") })]);
  const connect = () => Object.assign(new WebSocket(here("../live").replace(/^http/, "ws")), { binaryType: "arraybuffer" });
  const { start } = await import(here("app.js"));
  return start({ parent, connect, theme: themeAt(parent), assets, ownsPage: true });
}

export default function ({ data, parentElement }) {
  const page = location.origin + location.pathname.replace(/\/index\.html$/, "").replace(/\/?$/, "/");
  const folder = new URL(`${data.folder}/`, page).href;
  parentElement.dataset.offline = data.unreachable;
  const running = (window.logisticPlayground ??= { folder, started: begin(folder, parentElement) });
  // The server has been upgraded under an open page.
  if (running.folder !== folder) return location.reload();
  running.started.then(({ stage, setTheme }) => {
    if (!parentElement.isConnected) return;
    if (stage.root.parentElement !== parentElement) parentElement.append(stage.root);
    setTheme(themeAt(parentElement));
  });
}
