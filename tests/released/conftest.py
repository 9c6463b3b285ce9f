import pytest

from released.conversations import server_for_conversations, warm_up


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with server_for_conversations(tmp_path_factory.mktemp("server")) as running:
        warm_up(running)
        yield running
