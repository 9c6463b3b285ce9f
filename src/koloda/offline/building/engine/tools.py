"""The programs that a build runs."""

import importlib.util
import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from koloda.errors import KolodaError

OLDEST_NODE = 20
_QUOTED_LINES = 12


def run(
    *command: str | Path,
    failure: str,
    folder: Path | None = None,
    settings: Mapping[str, str] | None = None,
    **params: object,
) -> str:
    """Its output. If it fails, the phrase `failure` is raised, with its last words as `details`."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, **(settings or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise KolodaError(failure, details=error, **params) from error
    if done.returncode:
        lines = (done.stderr.strip() or done.stdout.strip()).splitlines()[-_QUOTED_LINES:]
        raise KolodaError(failure, details="\n".join(line[:300] for line in lines), **params)
    return done.stdout


def program(name: str) -> str:
    """Where `node` or `npm` is."""
    if found := shutil.which(name):
        return found
    raise KolodaError("building.no_node", program=name, version=OLDEST_NODE)


def check_tools() -> None:
    """Say what is missing before any time is spent."""
    if not importlib.util.find_spec("ziglang"):
        raise KolodaError("building.no_extra")
    version = run(program("node"), "--version", failure="building.node_failed").strip()
    if (major := re.match(r"v(\d+)", version)) and int(major[1]) < OLDEST_NODE:
        raise KolodaError("building.old_node", found=version, version=OLDEST_NODE)
