// The site's own files. The large ones are stored zipped, as a static host may not compress them.

const fetchFile = fetch; // worker.js replaces it

/** @param {string} name */
export async function download(name) {
  const response = await fetchFile(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/** @param {string} name */
export async function unzipped(name) {
  return new Response((await download(name)).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
