"""A server that starts on a release's database goes on as that release's did.

Every seat is shown what it was, "My tables" is the same, stored messages count once, records
download, waiting moves are played, and the deals are played out: see `databases.TABLES`.
"""

import itertools
import os
from contextlib import nullcontext

import pytest
from postgres import Postgres, programs

from released.conversations import patiently, replay_all, server_for_conversations, warm_up
from released.databases import restored
from released.pins import every_release, load


@every_release
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_every_table_goes_on_from_where_it_was(release, kind, tmp_path):
    if kind == "postgresql" and not (programs() or os.environ.get("CI")):
        pytest.skip("PostgreSQL is not installed")
    old, folders = load(release, kind), (tmp_path / str(number) for number in itertools.count())

    def attempt():
        folder = next(folders)
        with server_for_conversations(folder, restored(old["sql"], folder, postgres)) as server:
            warm_up(server)
            replay_all(server, old["conversations"], old["ids"])

    with Postgres() if kind == "postgresql" else nullcontext() as postgres:
        patiently(attempt)
