// node bytecode.mjs PYODIDE FILES OPTIMIZE: beside each FILES/**/x.py write x.pyc, for Pyodide.

import { pathToFileURL } from "node:url";

const [indexURL, root, optimize] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/files", root);
pyodide.runPython(`
import marshal, pathlib
from importlib.util import MAGIC_NUMBER

for path in sorted(pathlib.Path("/files").rglob("*.py")):
    code = compile(path.read_bytes(), str(path).removeprefix("/files"), "exec", optimize=${optimize})
    path.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
