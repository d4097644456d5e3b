// Joins the stage to a Streamlit page and to its server.

import { Channel } from "./channel.js";
import { make, setText } from "./dom.js";
import { Stage } from "./stage.js";
import { takeaways } from "./takeaways.js";

/** Milliseconds between changes of the address. Browsers drop or refuse those that come faster, as from a held key. */
const ADDRESS_REST = 120;

const here = (/** @type {string} */ name) => new URL(name, import.meta.url).href;

/** @param {HTMLElement} element @returns {Promise<unknown>} */
const loaded = (element) => new Promise((done) => (document.head.append(element), (element.onload = done)));
const assets = Promise.all([
  loaded(make("script", { src: here("plotly.js") })),
  loaded(make("link", { rel: "stylesheet", href: here("player.css") })),
]);

const page = { theme: "", token: "", sceneToken: "", version: 0, rerun: () => {} };
const address = { link: "", resting: false, moved: false };
const banner = make("p", { class: "lp-offline", role: "alert" });
const stage = new Stage((input) => channel.ask(input));
takeaways(stage);
// The address cannot bring back a visitor's own data.
addEventListener("beforeunload", (event) => stage.scene?.unsaved && event.preventDefault());

const channel = new Channel(here("../live").replace(/^http/, "ws"), {
  screen: () => ({ theme: page.theme, epoch: Math.floor(stage.clock.goal), dragging: stage.dragging }),
  async scene(scene, settled) {
    await assets;
    banner.remove();
    if (page.sceneToken !== page.token) page.version = 0;
    stage.show(scene, settled, Boolean(page.sceneToken) && page.sceneToken !== page.token);
    page.sceneToken = page.token;
    // Not through Streamlit, which would add a Back-button entry for every change.
    if (scene.link && !stage.dragging) writeAddress(scene.link);
    if (scene.page && scene.page !== page.version) page.rerun();
    page.version = scene.page ?? 0;
  },
  // After the scenes that came before it, which wait for the assets too.
  fault: (words) => void assets.then(() => warn(words)),
  lost(forgotten) {
    if (stage.scene) warn(stage.scene.words.offline);
    // Streamlit would start its next session from the link that was opened, unless told that the address has moved on.
    if (address.moved) (address.moved = false), dispatchEvent(new PopStateEvent("popstate"));
    if (forgotten) page.rerun();
  },
});

/** Left alone if it says so already, or a screen reader would repeat it. @param {string} words */
function warn(words) {
  setText(banner, words);
  if (!banner.isConnected) document.body.append(banner);
}

/** @param {string} link */
function writeAddress(link) {
  address.link = link;
  if (address.resting) return;
  const embedding = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"));
  const search = `?${[link, String(new URLSearchParams(embedding))].filter(Boolean).join("&")}`;
  if (search === location.search) return;
  history.replaceState(history.state, "", search);
  address.resting = address.moved = true;
  setTimeout(() => ((address.resting = false), writeAddress(address.link)), ADDRESS_REST);
}

/** @param {HTMLElement} element */
function themeAt(element) {
  const probe = element.appendChild(make("i", { style: "color: var(--st-background-color)" }));
  const [red, green, blue] = (getComputedStyle(probe).color.match(/[\d.]+/g) ?? []).map(Number);
  probe.remove();
  return red + green + blue < 384 ? "dark" : "light";
}

/**
 * Called whenever Streamlit mounts a panel or its theme changes.
 * @param {{data: {panel: string, token: string}, parentElement: HTMLElement, setTriggerValue: Function}} component
 */
export function mount({ data, parentElement, setTriggerValue }) {
  if (!parentElement.isConnected) return;
  const panel = stage.panel(data.panel);
  // An older player is at work here: the server has been upgraded under an open page.
  if (!page.token && document.querySelector(".lp[data-panel=main]")) return location.reload();
  if (panel.parentElement !== parentElement) parentElement.append(panel);
  stage.wake();
  if (data.panel !== "main") return;
  page.rerun = () => setTriggerValue("rerun", Date.now());
  const [before, theme] = [page.theme, themeAt(parentElement)];
  [page.theme, page.token] = [theme, data.token];
  channel.open(data.token);
  if (before && before !== theme) channel.ask({ name: "release" });
}
