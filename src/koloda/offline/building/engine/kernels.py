"""Compile a game's kernels to WebAssembly modules that Pyodide can load."""

import sys
from importlib.metadata import version

from koloda.engine.parts import PER_GAME_MODULES
from koloda.engine.sources import sources_hash
from koloda.games import rules
from koloda.locales import Phrase
from koloda.offline.building.engine.cache import Files, cached, digest, work_folder
from koloda.offline.building.engine.downloads import Report
from koloda.offline.building.engine.tools import run

_CHILD = f"{__package__}.retargeting"

# Nothing is optimised for the host, so the code is the same whatever its processor.
NUMBA_SETTINGS = {
    "NUMBA_OPT": "0",
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_DISABLE_JIT": "0",
    "PYTHONHASHSEED": "0",
}
_LINK = (
    *("wasm-ld", "--shared", "--experimental-pic", "--export-dynamic", "--strip-all"),
    "--unresolved-symbols=import-dynamic",  # the C library is Pyodide's
)


def kernel_modules(game: str, report: Report) -> Files:
    """By the names that `engine.precompiled` looks for."""

    def build() -> Files:
        report(Phrase("building.compiling", game=rules(game)))
        with work_folder() as folder:
            # An empty cache, since Numba keeps no LLVM code with what it loads from one.
            settings = NUMBA_SETTINGS | {"KOLODA_CACHE_DIR": str(folder / "cache")}
            command = (sys.executable, "-P", "-m", _CHILD, game, folder)
            run(*command, settings=settings, failure="building.compiler_failed", game=rules(game))
            for path in sorted(folder.glob("*.o")):
                run(
                    *(sys.executable, "-m", "ziglang", *_LINK),
                    *("-o", f"{path.stem}.so", path.name),
                    folder=folder,
                    failure="building.compiler_failed",
                    game=rules(game),
                )
            return {path.name: path.read_bytes() for path in sorted(folder.glob("*.so"))}

    own = [f"koloda.games.{game}.{part}" for part in (*PER_GAME_MODULES, "adapter", "bots")]
    tools = [*map(version, ("numba", "llvmlite", "ziglang")), repr(NUMBA_SETTINGS), *_LINK]
    return cached(game, digest(sources_hash([_CHILD, *own]), *tools), build)
