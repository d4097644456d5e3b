// The published page. It replays the default run from a file until the engine, in worker.js, takes over.

import { start } from "./app.js";
import { REFUSED } from "./channel.js";
import { unzipped } from "./download.js";
import { Unpacker } from "./wire.js";

const [parent, notice] = /** @type {HTMLElement[]} */ (["main", "#notice"].map((selector) => document.querySelector(selector)));
const words = /** @type {Record<string, string>} */ (notice.dataset);
const parameters = new URLSearchParams(location.search);
const dark = matchMedia("(prefers-color-scheme: dark)");
const asked = ["dark", "light"].find((name) => parameters.getAll("embed_options").includes(`${name}_theme`));
const theme = () => (document.documentElement.dataset.theme = asked ?? (dark.matches ? "dark" : "light"));
const query = String(new URLSearchParams([...parameters].filter(([name]) => !name.startsWith("embed"))));

/** @type {Worker | undefined} */
let worker;
let [replaying, live, over] = [false, false, false];
const line = /** @type {Line} */ ({ send: (bytes) => worker?.postMessage({ bytes, trained: replaying && !live }, [bytes.buffer]) });
const { stage, setTheme } = start({ parent, connect: () => line, theme: theme(), assets: Promise.resolve(), ownsPage: true });
dark.onchange = () => setTheme(theme());

function fail() {
  if (over) return;
  [over, notice.hidden] = [true, true];
  worker?.terminate();
  const cause = live ? words.failed : self.WebAssembly ? words.notLoaded : words.noWasm;
  line.onclose?.({ code: REFUSED, reason: replaying && !live ? `${words.replayOnly} ${cause}` : cause });
}

/** Only for an address that asks for the default run: under any other, it would be the wrong picture. */
async function replay() {
  if (query && query !== String(new URLSearchParams(words.link))) return;
  stage.show(new Unpacker().unpack(await unzipped(`replay-${theme()}-${stage.narrow ? "narrow" : "wide"}.bin`)));
  [replaying, notice.hidden, notice.className, notice.textContent] = [true, true, "lp-offline", words.waiting];
  const { ask } = stage;
  stage.ask = (input) => (input && !live && !over && (notice.hidden = false), ask(input));
  // The picture moves before Python takes the line and the processor.
  for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
}

function startEngine() {
  if (!self.WebAssembly) return fail();
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = fail;
  worker.onmessage = ({ data }) => {
    if (!data) return fail();
    if (!live) [live, notice.hidden, parent.dataset.live] = [true, true, ""];
    line.onmessage?.({ data });
  };
  line.onopen?.();
}

if ("Plotly" in self) replay().catch(console.warn).then(startEngine).catch(fail);
else fail();
