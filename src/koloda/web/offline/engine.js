// Start Python, with Koloda in it, from the files that `build_engine` wrote. This runs in a module
// worker and under Node, and imports nothing statically, so that it can be copied anywhere.

/**
 * @typedef {object} Manifest
 * @property {string[]} base
 * @property {Record<string, Record<string, string[]>>} games by game and level, beyond the base
 * @property {Record<string, number>} sizes
 * @property {object} pyodide
 * @property {string} stdlib
 *
 * @typedef {object} Source
 * @property {URL | string} [folder] of the engine's files, ending in a slash
 * @property {(name: string) => Promise<Response>} [fetchFile]
 * @property {(loaded: number, total: number) => void} [onProgress] in bytes
 */

const INTERPRETER = "interpreter.pack"; // the other packs are archives of files

// A module whose one function is `i8x16.popcnt(i8x16.splat(0))`.
const WITH_VECTORS = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15,
  253, 98, 11,
]);

class UnsupportedBrowserError extends Error {
  name = "UnsupportedBrowserError";
}

class DownloadError extends Error {
  name = "DownloadError";
}

function checkBrowser() {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(WITH_VECTORS)) {
    throw new UnsupportedBrowserError("WebAssembly with SIMD is missing");
  }
  if (typeof DecompressionStream !== "function") {
    throw new UnsupportedBrowserError("DecompressionStream is missing");
  }
}

/**
 * Code that arrives whole and does not compile is too new for this browser.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} get
 */
async function download(name, get) {
  try {
    return await get();
  } catch (cause) {
    const tooNew =
      cause instanceof WebAssembly.CompileError ||
      (cause instanceof SyntaxError && name.endsWith(".mjs"));
    throw new (tooNew ? UnsupportedBrowserError : DownloadError)(`${name}: ${cause}`, { cause });
  }
}

/**
 * Write the files of a tar archive into Emscripten's file system, without copying them.
 * @param {any} files
 * @param {Uint8Array} archive
 */
function unpack(files, archive) {
  const decoder = new TextDecoder();
  const text = (/** @type {number} */ at, /** @type {number} */ length) =>
    decoder.decode(archive.subarray(at, at + length)).split("\0")[0];
  const folders = new Set();
  for (let at = 0; archive[at]; ) {
    const path = ["", text(at + 345, 155), text(at, 100)].join("/").replace("//", "/");
    const size = Number.parseInt(text(at + 124, 12), 8);
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) files.mkdirTree(folder);
    folders.add(folder);
    files.writeFile(path, archive.subarray(at + 512, at + 512 + size), { canOwn: true });
    at += 512 + Math.ceil(size / 512) * 512;
  }
}

/**
 * Pyodide's own loader wants its WebAssembly uncompressed, and hangs if that fails. So it is given
 * a stub, and the real module goes in through Emscripten's hook.
 * @param {URL} folder
 * @param {Manifest} manifest
 * @param {Promise<WebAssembly.Module>} interpreter
 * @param {Promise<Uint8Array[]>} archives
 */
async function startPyodide(folder, manifest, interpreter, archives) {
  const script = (/** @type {string} */ name) =>
    download(name, () => import(new URL(name, folder).href));
  const [{ loadPyodide }, { default: create }, module, files] = await Promise.all([
    script("pyodide.mjs"),
    script("pyodide.asm.mjs"),
    interpreter,
    archives,
  ]);
  const indexURL = folder.protocol === "file:" ? await nodePath(folder) : folder.href;
  const failure = Symbol("failure"); // Pyodide's marker for a call into JavaScript that threw
  return new Promise((resolve, reject) => {
    const instantiateWasm = (/** @type {any} */ imports, /** @type {Function} */ done) => {
      imports.env.Jsv_GetError_import = () => failure;
      imports.env.JsvError_Check = (/** @type {unknown} */ value) => value === failure;
      WebAssembly.instantiate(module, imports)
        .then((instance) => done(instance, module))
        .catch(reject);
      return {};
    };
    loadPyodide({
      indexURL,
      stdLibURL: `${indexURL}pyodide.asm.wasm`,
      packageBaseUrl: indexURL,
      env: { PYTHONPATH: manifest.stdlib },
      lockFileContents: { info: manifest.pyodide, packages: {} },
      createPyodideModule: (/** @type {object} */ settings) =>
        create(Object.assign(settings, { instantiateWasm })),
      fsInit: async (/** @type {any} */ system) => {
        for (const archive of files) unpack(system, archive);
      },
    }).then(resolve, reject);
  });
}

/** @param {URL} url */
async function nodePath(url) {
  const builtIn = "node:url";
  return (await import(builtIn)).fileURLToPath(url);
}

/**
 * Every game can be played at once against the levels that do not search. The rest, and the coach,
 * which needs "master", work once `load(game, level)` is done.
 * @param {Source} source
 */
export async function startEngine(source = {}) {
  checkBrowser();
  const folder = new URL(source.folder ?? new URL("../engine/", import.meta.url));
  const { fetchFile = (name) => fetch(new URL(name, folder)), onProgress } = source;

  /** @param {string} name */
  async function respond(name) {
    const response = await fetchFile(name);
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    return response;
  }

  /** @type {Manifest} */
  const manifest = await download("engine.json", async () => (await respond("engine.json")).json());

  /** @param {string[]} names packs whose bytes count towards one total */
  function opener(names) {
    const total = names.reduce((sum, name) => sum + manifest.sizes[name], 0);
    let loaded = 0;
    if (total) onProgress?.(loaded, total);
    return async (/** @type {string} */ name) => {
      const counter = new TransformStream({
        transform(chunk, out) {
          loaded += chunk.length;
          onProgress?.(loaded, total);
          out.enqueue(chunk);
        },
      });
      const body = /** @type {ReadableStream} */ ((await respond(name)).body);
      const unzipped = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
      return new Uint8Array(await new Response(unzipped).arrayBuffer());
    };
  }

  const packs = manifest.base.filter((name) => name.endsWith(".pack"));
  const open = opener(packs);
  const interpreter = download(INTERPRETER, async () =>
    WebAssembly.compile(await open(INTERPRETER)),
  );
  const archives = packs
    .filter((name) => name !== INTERPRETER)
    .map((name) => download(name, () => open(name)));
  const pyodide = await startPyodide(folder, manifest, interpreter, Promise.all(archives));

  /** @type {Map<string, Promise<void>>} */
  const loads = new Map();

  /**
   * @param {string} game
   * @param {string} [level]
   */
  async function load(game, level = "casual") {
    const names = manifest.games[game]?.[level];
    if (!Array.isArray(names)) throw new RangeError(`The engine has no ${level} for ${game}`);
    const missing = names.filter((name) => !loads.has(name));
    const openMissing = opener(missing);
    for (const name of missing) {
      const done = download(name, () => openMissing(name)).then((archive) =>
        unpack(pyodide.FS, archive),
      );
      loads.set(name, done);
      done.catch(() => loads.delete(name)); // so that it can be tried again
    }
    await Promise.all(names.map((name) => loads.get(name)));
  }

  return { pyodide, load };
}
