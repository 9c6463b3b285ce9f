"""Climb, a game that exists only in the tests, to show that a game is a folder.

    Server(tmp_path, env=sixth.environment())

It is `games/climb/` here. Only a process started with this environment can see it.
"""

import os
from pathlib import Path

NAME = "climb"


def environment():
    """Variables to add to a subprocess's. They make Python run `startup/sitecustomize.py`."""
    paths = [str(Path(__file__).parent / "startup"), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
