"""Turn Numba's LLVM code for one game into WebAssembly objects.

This runs as a child process, `python -m … GAME FOLDER`, with `kernels.NUMBA_SETTINGS` in force.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm
from numba import types

from koloda.bots import prepare
from koloda.engine.compiler import Compilation, compilations
from koloda.engine.precompiled import RAISED, symbol_of

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"
_FOR_THE_HOST = re.compile(r'^target (triple|datalayout).*$|"target-(cpu|features)"="[^"]*"', re.M)

# Numba's functions give a status, 0 or -2 if all went well, and their answer through a pointer.
_ENTRY = """
declare i32 @"{inner}"(ptr, ptr, {kinds})

define i64 @{symbol}({parameters}) {{
  %answer = alloca i64
  %exception = alloca ptr
  store i64 0, ptr %answer
  %status = call i32 @"{inner}"(ptr %answer, ptr %exception, {parameters})
  %bits = load i64, ptr %answer
  %high = shl i64 %bits, {spare}
  %value = ashr i64 %high, {spare}
  %gave_value = icmp eq i32 %status, 0
  %gave_none = icmp eq i32 %status, -2
  %returned = or i1 %gave_value, %gave_none
  %result = select i1 %returned, i64 %value, i64 {raised}
  ret i64 %result
}}
"""


def _entry(symbol: str, compilation: Compilation, result: Any) -> str:
    """A function of pointers and integers, as ctypes can call it."""
    answer = result.signature.return_type
    if not isinstance(answer, types.Integer | types.Boolean | types.NoneType):
        raise TypeError(f"{symbol} gives {answer}, and not a whole number")
    kinds = ["i64" if kind is int else "ptr" for kind in compilation.arguments]
    return _ENTRY.format(
        symbol=symbol,
        inner=result.fndesc.mangled_name,
        kinds=", ".join(kinds),
        parameters=", ".join(f"{kind} %a{n}" for n, kind in enumerate(kinds)),
        spare=64 - answer.bitwidth if getattr(answer, "signed", False) else 0,
        raised=RAISED,
    )


def _object(kernels: Iterable[Compilation]) -> bytes:
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )

    def parse(text: str) -> Any:
        parsed = llvm.parse_assembly(_FOR_THE_HOST.sub("", text))
        parsed.triple, parsed.data_layout = _TRIPLE, str(machine.target_data)
        return parsed

    module, symbols = parse(""), set()
    for kernel in kernels:
        symbol = symbol_of(kernel.function, kernel.game, *kernel.arguments)
        symbols.add(symbol)
        (result,) = kernel.dispatcher.overloads.values()
        module.link_in(parse(_entry(symbol, kernel, result)))
        module.link_in(parse(result.library.get_llvm_str()))
    for value in (*module.functions, *module.global_variables):
        if not (value.is_declaration or value.name in symbols or value.name.startswith("llvm.")):
            value.linkage = "internal"  # so that Numba's wrappers for Python are dropped
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    module.verify()
    return bytes(machine.emit_object(module))


def write_objects(game: str, folder: Path) -> None:
    """`GAME.o` has the rules, `GAME.search.o` the searches, and `any.o` what is for every game."""
    prepare(game)
    plain = len(compilations())
    prepare(game, "master")
    modules = defaultdict(list)
    for number, kernel in enumerate(compilations()):
        name = "any" if not kernel.game else game if number < plain else f"{game}.search"
        modules[name].append(kernel)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    for name, kernels in modules.items():
        (folder / f"{name}.o").write_bytes(_object(kernels))


if __name__ == "__main__":
    write_objects(sys.argv[1], Path(sys.argv[2]))
