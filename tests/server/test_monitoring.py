"""Health, metrics and the log."""

import asyncio
import socket
import subprocess
import sys
from unittest import mock

import pytest
from prometheus_client.parser import text_string_to_metric_families
from server.tables import play, seated

from koloda.cli import run
from koloda.server.http import monitoring
from koloda.server.ops import logs
from koloda.table.errors import StoreError


def figures(client):
    families = text_string_to_metric_families(client.http("GET", "metrics").text)
    return {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}


def test_a_well_server_says_so_to_anyone(server):
    answer = server.client().http("GET", "health", headers={"host": "cards.test"})
    assert (answer.status_code, answer.json()) == (200, {"status": "ok"})


def test_health_follows_the_database_and_asks_it_once_for_many(monkeypatch):
    store = mock.AsyncMock()
    store.check.side_effect = [StoreError(), None]

    async def ask():
        pulse = monitoring.HealthCheck(store)
        first = await asyncio.gather(*(pulse.is_well() for _ in range(50)))
        monkeypatch.setattr(monitoring, "_FRESH", -1)
        return set(first), await pulse.is_well()

    monkeypatch.setattr(monitoring, "_FRESH", 60)
    assert asyncio.run(ask()) == ({False}, True)


def test_metrics_count_play_and_name_nothing_that_a_client_chose(server):
    anna, _ = players = seated(server, "podkidnoy")
    before = figures(anna)
    play(players, moves=3)
    anna.ask("no such message")
    for path in (f"api/tables/{anna.table}/share", anna.table, "made-up.js", "api/rules/made-up"):
        anna.http("GET", path)
    after = figures(anna)
    risen = {key: value - before.get(key, 0) for key, value in after.items()}
    assert risen["koloda_message_seconds_count",] >= 4
    assert risen["koloda_message_errors_total", "malformed"] == 1
    assert risen["koloda_http_requests_total", "/api/tables/{table}/share", "200"] == 1
    assert risen["koloda_moves_total",] >= 3 and risen["koloda_commit_seconds_count",] >= 3
    assert after["koloda_connections",] > after["koloda_guests",] >= 2
    assert anna.table not in str(after) and "made-up" not in str(after)


@pytest.mark.parametrize("headers", [{"host": "cards.test"}, {"x-forwarded-for": "127.0.0.1"}])
def test_metrics_are_not_for_whoever_comes_through_a_tunnel(server, headers):
    assert server.client().http("GET", "metrics", headers=headers).status_code == 403


def test_nonsense_on_the_port_is_answered_and_not_logged(server):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"\x16\x03\x01 not HTTP\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_a_database_that_cannot_be_reached_is_named_without_its_password(monkeypatch, capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        where = f"127.0.0.1:{deaf.getsockname()[1]}/koloda"
        monkeypatch.setenv("KOLODA_DB", f"postgresql://anna:sesame@{where}?password=sesame")
        monkeypatch.setattr(logs, "start", lambda level: None)
        assert run(["serve", "--port=0"]) == 2
    said = "".join(capsys.readouterr())
    assert where in said and "sesame" not in said


MISHAPS = """if True:
    import asyncio, logging, sys, warnings
    from koloda.errors import KolodaError
    from koloda.server.ops import logs

    logs.start("info")
    log, secrets = logging.getLogger("koloda.test"), sys.argv[1:]

    def fail(*_):
        try:
            raise KolodaError("table.error.answered", card=secrets)
        except KolodaError:
            raise KeyError(*secrets, "Masha")

    async def main():
        async def task():
            raise ExceptionGroup("Masha", [OSError(28, "Masha"), ValueError(secrets)])

        asyncio.get_running_loop().call_soon(fail, "Masha")
        asyncio.create_task(task())
        await asyncio.sleep(0.01)

    asyncio.run(main())
    log.info("Quoting %s\\nand Masha", secrets)
    warnings.warn(str(secrets))
    for _ in range(1000):
        log.error("Again")
"""


def test_the_log_says_where_it_went_wrong_and_keeps_every_secret():
    hidden = ["k7qm2xw9fh3tnb5d", "0f" * 32, "10H", "QS", "Д♠", "16045690984833335023"]
    quoted = [*hidden, "postgresql://anna:p@ss/word@db.test/k", "host=db password='open sesame'"]
    command = [sys.executable, "-X", "utf8", "-c", MISHAPS, *quoted]
    log = subprocess.run(command, capture_output=True, check=True).stderr.decode()
    assert [word for word in (*hidden, "ss/word", "sesame", "Masha") if word in log] == []
    for told in ("KeyError", "in fail", "table.error.answered", "errno 28", "***@db.test/k"):
        assert told in log
    assert "UserWarning" in log and 20 <= log.count("Again") <= 40
