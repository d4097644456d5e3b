// Starts Python, and passes bytes between the page and worker.py.

import { download, unzipped } from "./download.js";

const fail = (fault) => (console.warn(fault), postMessage(null));

/** The engine is synchronous, and a worker may wait. */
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

/** @param {ArrayBuffer} archive a frame of scene/wire.py, whose header gives each file's name and size */
function install(archive, FS, folder) {
  let at = 4 + new DataView(archive).getUint32(0, true);
  for (const [name, size] of JSON.parse(new TextDecoder().decode(archive.slice(4, at)))) {
    FS.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${folder}/${name}`, new Uint8Array(archive, at, size), { canOwn: true });
    at += size;
  }
}

async function startPython() {
  const [wasm, stdlib, packages] = [unzipped("pyodide.bin"), download("stdlib.zip"), unzipped("packages.bin")];
  // Left to fetch and compile by itself, Pyodide needs the host to know WebAssembly's type, and hangs on a failure.
  for (const file of [wasm, stdlib, packages]) file.catch(fail);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([import("./pyodide.js"), import("./pyodide.asm.js")]);
  self.fetch = (address) => (String(address).endsWith(".wasm") ? wasm : stdlib);
  WebAssembly.instantiateStreaming = async (bytes, imports) => WebAssembly.instantiate(await bytes, imports).catch(fail);
  const indexURL = new URL(".", location.href).href;
  const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: await (await lock).json() });
  install(await packages, python.FS, python.pyimport("site").getsitepackages()[0]);
  return python.pyimport("playground.hosts.site.worker").Worker(fetchNow);
}

const lock = download("pyodide-lock.json");
const started = startPython();
let timer = 0;

function reply(scene) {
  if (!scene) return;
  const { buffer } = scene.toJs();
  scene.destroy();
  postMessage(buffer, [buffer]);
}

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
