import time

import pytest

from koloda.offline.building.engine import build_engine


@pytest.fixture(scope="session")
def engine_folder(tmp_path_factory, request):
    """A built engine. The first worker to ask builds it, which also fills the cache for a site."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if hasattr(request.config, "workerinput") else own
    folder, outcome = shared / "engine", shared / "engine.outcome"
    try:
        folder.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 1200
        while not outcome.exists():
            assert time.monotonic() < deadline, "the worker that builds the engine has gone"
            time.sleep(0.2)
        assert (folder / "engine.json").exists(), "another worker failed to build the engine"
        return folder
    try:
        build_engine(folder, print)
    finally:
        outcome.touch()
    return folder
