// The live playground: a stage joined to an engine. Each host calls `start`.

import { Channel } from "./channel.js";
import { make, save, setText } from "./dom.js";
import { Keeper } from "./keeper.js";
import { offerPictures } from "./pictures.js";
import { Stage } from "./stage.js";

/** Milliseconds between changes of the address. Browsers drop or refuse those that come faster, as from a held key. */
const ADDRESS_REST = 120;
/** Milliseconds without a change, after which a scene that holds only some epochs is asked for whole. */
const REST = 250;
/** Seconds of playback that such a scene must cover. */
const AHEAD = 0.7;

/** @returns {(link: string) => void} */
function addressWriter() {
  let [latest, resting] = ["", false];
  return function write(link) {
    latest = link;
    if (resting) return;
    const embedding = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"));
    const search = `?${[link, String(new URLSearchParams(embedding))].filter(Boolean).join("&")}`;
    if (search === location.search) return;
    resting = true;
    setTimeout(() => ((resting = false), latest === link || write(latest)), ADDRESS_REST);
    // Replaced, so that no change adds a Back-button entry.
    history.replaceState(history.state, "", search);
  };
}

/**
 * @param {object} host
 * @param {HTMLElement} host.parent
 * @param {() => Line} host.connect
 * @param {string} host.theme
 * @param {Promise<unknown>} host.assets settles once Plotly and the styles have loaded
 * @param {boolean} host.ownsPage whether the address, the tab's storage and the whole keyboard are this playground's
 */
export function start({ parent, connect, theme, assets, ownsPage }) {
  const keeper = new Keeper(ownsPage ? `playground ${location.pathname} ` : null, (lasting) =>
    channel.ask({ name: "stored", value: JSON.stringify(lasting) }),
  );
  const stage = new Stage((input) => (channel.ask(input), input?.file && keeper.note(true)), ownsPage);
  const banner = make("p", { class: "lp-offline", role: "alert" });
  const writeAddress = addressWriter();
  let [opened, greeted, filling] = [false, false, 0];
  parent.append(stage.root);
  offerPictures(stage);

  const channel = new Channel(connect, {
    hello() {
      greeted = true;
      return keeper.hello(opened ? null : ownsPage ? location.search : "");
    },
    screen() {
      const { clock, dragging, narrow } = stage;
      const ahead = 1 + Math.ceil(clock.playing ? AHEAD * clock.rate * clock.speed : 0);
      return { theme, epoch: Math.floor(clock.goal), ahead, ended: clock.mayReplay, dragging, narrow };
    },
    async scene(scene, answered, settled) {
      const [fresh, again] = [greeted, greeted && opened];
      [opened, greeted] = [true, false];
      keeper.follow(scene, answered);
      if (fresh || answered.some((input) => input.file)) keeper.note(channel.sending);
      // Apart from the drawing, as an older Safari throws if it has had too many.
      if (ownsPage && scene.keep) queueMicrotask(() => writeAddress(scene.link));
      if (scene.download) save(new Blob([scene.download.content], { type: scene.download.mime }), scene.download.name);
      clearTimeout(filling);
      if (scene.span) filling = setTimeout(() => stage.dragging || channel.ask(null), REST);
      await assets;
      banner.remove();
      if (again) stage.clock.forget();
      stage.show(scene, settled);
    },
    lost(reason) {
      // Left alone if it says so already, or a screen reader would repeat it.
      setText(banner, reason || (stage.scene?.words.offline ?? parent.dataset.offline ?? ""));
      if (!banner.isConnected) stage.root.after(banner);
    },
  });
  channel.open();
  if (ownsPage) {
    addEventListener("beforeunload", (event) => {
      const unstored = keeper.refused && Object.keys(stage.scene?.keep ?? {}).length > 1;
      if (stage.scene?.unsaved || channel.sending || unstored) event.preventDefault();
    });
  }
  return {
    stage,
    /** @param {string} now */
    setTheme(now) {
      if (now !== theme) (theme = now), channel.ask({ name: "release" });
    },
  };
}
