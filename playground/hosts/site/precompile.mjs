// node precompile.mjs PYODIDE FOLDER: runs precompile.py in Pyodide, on the packages and data in that folder.

const [address, root] = process.argv.slice(2);
const python = await (await import(address)).loadPyodide();
python.mountNodeFS("/site", root);
try {
  python.runPython(`
import sys
sys.path.append("/site/packages")
from playground.hosts.site.precompile import main
main("/site")`);
} catch ({ message }) {
  console.error(message);
  process.exitCode = 1;
}
