import os

import pytest
from postgres import Postgres, programs
from serving import Server


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), pace="instant", seed=1) as server:
        yield server


@pytest.fixture
def server(running):
    """One server for all the tests that leave it running. None may make it log a complaint."""
    printed = running.output
    yield running
    running.hang_up()
    assert running.output == printed


@pytest.fixture(scope="session")
def postgres():
    if not (programs() or os.environ.get("CI")):
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """What `--db` would be, for an empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "koloda.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def running_club(request, tmp_path_factory):
    db = request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else None
    folder, limits = tmp_path_factory.mktemp("club"), ("--limits", "off,guesses=10")
    with Server(folder, *limits, pace="instant", seed=1, lazy=True, db=db) as server:
        yield server


@pytest.fixture
def club(running_club):
    """Like `server`, on each kind of database, and with no limit but that on wrong codes."""
    printed = running_club.output
    yield running_club
    running_club.hang_up()
    assert running_club.output == printed
