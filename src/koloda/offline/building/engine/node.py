"""Run Pyodide under Node."""

from pathlib import Path

from koloda.offline.building.engine.cache import Files, read_files, work_folder, write_files
from koloda.offline.building.engine.sources import PACKAGE
from koloda.offline.building.engine.tools import program, run

LOADER = PACKAGE / "web" / "offline" / "engine.js"
COMPILER = Path(__file__).with_name("bytecode.mjs")
_RUNNER = Path(__file__).with_name("script.mjs")


def as_bytecode(sources: Files, pyodide: Files, *, optimize: int) -> Files:
    """With a `.pyc` in place of each `.py`. The host's Python cannot write Pyodide's bytecode."""
    with work_folder() as folder:
        write_files(folder / "pyodide", pyodide)
        write_files(folder / "files", sources)
        arguments = (folder / "pyodide", folder / "files", str(optimize))
        run(program("node"), COMPILER, *arguments, failure="building.node_failed")
        files = read_files(folder / "files")
    return {name: data for name, data in files.items() if not name.endswith(".py")}


def run_script(
    engine: Path, script: Path, *arguments: str, failure: str = "building.node_failed"
) -> str:
    """What a Python script prints in the engine that was built in this folder."""
    with work_folder() as folder:
        loader = folder / "engine.mjs"  # Node 20 takes a `.js` for a module only in a package
        loader.write_bytes(LOADER.read_bytes())
        command = (program("node"), _RUNNER, loader, engine.resolve(), script)
        return run(*command, *arguments, failure=failure)
