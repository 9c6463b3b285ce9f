"""What the shipped source can ask for, found by reading it. A rehearsal takes only some paths."""

import ast
from collections.abc import Iterator

from koloda.errors import KolodaError
from koloda.offline.building.engine.cache import Files

# Each takes an entry point as its first argument; `call` is a method of `Decision`.
_ASKS_FOR_A_KERNEL = {"compile_kernel", "kernel_for", "call", "Playouts"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def _trees(sources: Files) -> Iterator[ast.Module]:
    return (ast.parse(data) for name, data in sources.items() if name.endswith(".py"))


def _last_name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def check_kernels(sources: Files, modules: Files) -> None:
    """Refuse a build in which some entry point was compiled for no game."""
    defined, asked = set(), set()
    for tree in _trees(sources):
        defined |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and _last_name(node.func) in _ASKS_FOR_A_KERNEL:
                asked |= set(map(_last_name, node.args[:1]))
    exported = b"".join(modules.values())
    # `Playouts.kernel` is a field that shares its name with the decorator.
    wanted = sorted(asked & defined - {"kernel"})
    if missing := [name for name in wanted if f"_{name}_".encode() not in exported]:
        raise KolodaError("building.missing_kernel", names=missing)


def late_imports(sources: Files) -> list[str]:
    """The modules that are imported only once some function is called."""
    found = set()
    for tree in _trees(sources):
        for function in (node for node in ast.walk(tree) if isinstance(node, _FUNCTIONS)):
            for node in ast.walk(function):
                if isinstance(node, ast.Import):
                    found |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    found.add(node.module)
    return sorted(found)
