"""Earlier releases, to measure against. They come from this repository's history."""

import importlib
import io
import re
import shutil
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

import platformdirs

from koloda.engine.transport import pack_view

MASTER_OF = "ed6ecf9"


def source_of(commit):
    """It is kept, so that its kernels are compiled only once."""
    git = ["git", "-C", str(Path(__file__).parent.parent)]
    name = subprocess.check_output([*git, "rev-parse", commit], text=True).strip()
    folder = Path(platformdirs.user_cache_dir("koloda", False)) / "commits" / name
    if not folder.exists():
        packed = subprocess.check_output([*git, "archive", "--format=zip", name, "src"])
        zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    return folder / "src"


@cache
def released():
    """The package of `MASTER_OF`, renamed so that it can be imported beside this one."""
    source = source_of(MASTER_OF)
    copy = source.with_name("renamed") / "released"
    if not copy.exists():
        shutil.copytree(source / "koloda", copy)
        for path in copy.rglob("*.py"):
            path.write_bytes(re.sub(rb"\bkoloda\b", b"released", path.read_bytes()))
    sys.path.append(str(copy.parent))
    importlib.import_module("released.engine.transport")
    return sys.modules["released"]


def as_released(view):
    old = released()
    return old.engine.transport.unpack_view(old.rules(view.rules.name), pack_view(view))


class ReleasedMaster:
    def __init__(self, seed=0):
        self.bot = released().bot("master", seed)

    def choose(self, view):
        moves = view.legal_moves()
        return moves[0] if len(moves) == 1 else str(self.bot.choose(as_released(view)))

    def interject(self, view):
        can_matter = view.rules.name == "prostoy" or view.options["transfer"]
        move = self.bot.interject(as_released(view)) if can_matter else None
        return move and str(move)
