"""Write a release's fixtures, by running its code:

    python tests/released/write.py CHECKOUT [PART ...]

They go to `fixtures/VERSION`, and are never written again: a later release gets a folder of its
own, and the tests hold all of them. `tests/serving.py` must be able to start that checkout's
server. Those of 0.1.0 are from commit ed6ecf9.
"""

import os
import sys
import tempfile
from pathlib import Path


def main(checkout, *chosen):
    os.environ["PYTHONPATH"] = source = str(Path(checkout, "src").resolve())
    sys.path[:1] = [source, str(Path(__file__).parent.parent)]

    import koloda
    from released import commands, databases, files, library, pins, play, routes, scripts, storage

    assert Path(koloda.__file__).is_relative_to(source), f"there is no Koloda in {source}"
    parts = {
        "names": lambda _: library.names(),
        "members": lambda _: library.members(),
        "play": lambda _: play.everything(),
        "flags": lambda _: commands.flags(),
        "answers": commands.answers,
        "routes": routes.everything,
        "conversations": scripts.everything,
        "sqlite": databases.in_sqlite,
        "postgresql": databases.in_postgresql,
        "records": files.records,
        "saves": files.saves,
        "storage": storage.kept,
    }
    for name in chosen or parts:
        with tempfile.TemporaryDirectory() as folder:
            pins.save(koloda.__version__, name, parts[name](Path(folder)))
        print("wrote", name)


if __name__ == "__main__":
    main(*sys.argv[1:])
