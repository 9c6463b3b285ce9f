"""Build the engine for a browser: Pyodide, Koloda's bytecode, and its kernels as WebAssembly."""

from koloda.offline.building.engine.assembly import Manifest, build_engine

__all__ = ["Manifest", "build_engine"]
