// node script.mjs ENGINE_JS FOLDER SCRIPT [ARGUMENT…]: run a Python script in a built engine.
// Its `async def main(load, *arguments)` is given the engine's `load`.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [loader, folder, script, ...rest] = process.argv.slice(2);
try {
  const { startEngine } = await import(pathToFileURL(loader).href);
  const { pyodide, load } = await startEngine({
    folder: pathToFileURL(join(folder, "/")),
    fetchFile: async (name) => new Response(await readFile(join(folder, name))),
  });
  const globals = pyodide.toPy({ __name__: "script" });
  pyodide.runPython(await readFile(script, "utf8"), { globals, filename: script });
  await globals.get("main")(load, ...rest);
} catch (error) {
  console.error(error.message ?? error); // Node would print a megabyte of Pyodide's source
  process.exitCode = 1;
}
