import pytest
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
