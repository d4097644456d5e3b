// Starts Python, and passes bytes between the page and worker.py.

import { download, unzipped } from "./download.js";

/** @typedef {{toJs(): Uint8Array, destroy(): void}} Bytes Python's, as Pyodide hands them over */
/** @typedef {{busy: boolean, rest: number, answer(bytes: Uint8Array, trained: boolean): Bytes, work(): Bytes | undefined}} Python worker.py's Worker */

const fail = (/** @type {unknown} */ fault) => (console.warn(fault), postMessage(null));

/** The engine is synchronous, and a worker may wait. @param {string} name */
function fetchNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", name, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return false;
  }
  return request.status === 200 && request.response;
}

/** @param {ArrayBuffer} archive a frame of scene/wire.py, whose header gives each file's name and size @param {any} FS @param {string} folder */
function install(archive, FS, folder) {
  let at = 4 + new DataView(archive).getUint32(0, true);
  for (const [name, size] of JSON.parse(new TextDecoder().decode(archive.slice(4, at)))) {
    FS.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${folder}/${name}`, new Uint8Array(archive, at, size), { canOwn: true });
    at += size;
  }
}

/** @returns {Promise<Python>} */
async function startPython() {
  const [wasm, stdlib, packages, lock] = [unzipped("pyodide.bin"), download("stdlib.zip"), unzipped("packages.bin"), download("pyodide-lock.json")];
  for (const file of [wasm, stdlib, packages, lock]) file.catch(fail);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["./pyodide.js", "./pyodide.asm.js"].map((name) => import(name)));
  // Left to fetch and compile by itself, Pyodide needs the host to know WebAssembly's type, and hangs on a failure.
  Object.assign(self, { fetch: (/** @type {URL} */ address) => (String(address).endsWith(".wasm") ? wasm : stdlib) });
  /** @param {Promise<ArrayBuffer>} bytes @param {WebAssembly.Imports} imports */
  const instantiateStreaming = async (bytes, imports) => WebAssembly.instantiate(await bytes, imports).catch(fail);
  Object.assign(WebAssembly, { instantiateStreaming });
  const indexURL = new URL(".", location.href).href;
  const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: await (await lock).json() });
  install(await packages, python.FS, python.pyimport("site").getsitepackages()[0]);
  return python.pyimport("playground.hosts.site.worker").Worker(fetchNow);
}

const started = startPython();
let timer = 0;

/** @param {Bytes | undefined} scene */
function reply(scene) {
  if (!scene) return;
  const { buffer } = scene.toJs();
  scene.destroy();
  postMessage(buffer, { transfer: [buffer] });
}

/** @param {Python} worker */
function work(worker) {
  if (!worker.busy) return;
  timer = setTimeout(work, 0, worker); // set first, so that a timer's least delay passes while Python works
  reply(worker.work());
}

onmessage = async ({ data: { bytes, trained } }) => {
  const worker = await started;
  clearTimeout(timer);
  reply(worker.answer(bytes, trained));
  timer = setTimeout(work, 1000 * worker.rest, worker);
};
onerror = (fault) => (clearTimeout(timer), fail(fault), true);
onunhandledrejection = (event) => (event.preventDefault(), fail(event.reason));
