"""The limiter's sums, on a clock that the tests turn."""

from contextlib import ExitStack

import pytest

from koloda.cli import run
from koloda.server.addresses import site_of
from koloda.server.limiter import REMEMBERED, Allowance, Limiter, TooFast
from koloda.server.limits import Limits
from koloda.table.errors import Refusal

SCHOOL, HOME = "203.0.113.5", "198.51.100.7"


class Clock:
    now = 1e6

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def limiter(clock):
    return Limiter(Limits(), clock)


def granted(limiter, work, address, tokens):
    count = 0
    for who in tokens:
        try:
            limiter.charge(work, address, who)
            count += 1
        except TooFast:
            pass
    return count


@pytest.mark.parametrize(
    ("work", "most"), [("table", 100), ("upload", 30), ("hint", 120), ("review", 6)]
)
def test_a_greedy_pupil_uses_up_only_their_own_share(limiter, work, most):
    assert granted(limiter, work, SCHOOL, ["greedy"] * 2000) == most
    assert granted(limiter, work, SCHOOL, [f"pupil {n}" for n in range(40)]) == 40


def test_new_tokens_get_an_address_no_more_than_a_crowds_share(limiter):
    assert granted(limiter, "table", SCHOOL, map(str, range(3000))) == 1000
    assert granted(limiter, "table", HOME, ["anna"]) == 1


def test_a_refusal_says_truly_when_to_come_back(limiter, clock):
    granted(limiter, "table", HOME, ["anna"] * 100)
    with pytest.raises(TooFast) as refused:
        limiter.charge("table", HOME, "anna")
    assert [refused.value.to_dict(lang)["text"] for lang in ("en", "ru")] == [
        "Too many new tables; try again in 36 seconds",
        "Слишком много новых столов; повторите через 36 секунд",
    ]
    clock.now += 35
    assert granted(limiter, "table", HOME, ["anna"]) == 0
    clock.now += 1
    assert granted(limiter, "table", HOME, ["anna"] * 5) == 1
    clock.now += 10**6
    assert granted(limiter, "table", HOME, ["anna"] * 200) == 100


def test_messages_past_a_burst_wait_their_turn(limiter):
    waits = [limiter.pace(HOME, "anna", 1) for _ in range(300)]
    assert max(waits[:250]) <= 0
    assert (waits[250], waits[299]) == pytest.approx((0.02, 1), abs=1e-3)
    assert limiter.pace(HOME, "boris", 1) <= 0


def test_the_limiter_forgets_the_quietest_first():
    allowance = Allowance(1, 60)
    for number in range(3 * REMEMBERED):
        allowance.spend(str(number), 1, 0.0)
        if number % 1000 == 0:
            allowance.spend("busy", 1, 0.0)
    assert len(allowance) == REMEMBERED
    assert allowance.wait("0", 1, 0.0) <= 0 < allowance.wait("busy", 1, 0.0)


def test_connections_are_counted_while_they_last(limiter):
    with ExitStack() as open_:
        for number in range(500):
            open_.enter_context(limiter.connection(SCHOOL, f"pupil {number // 50}"))
        with pytest.raises(Refusal, match="tabs"), limiter.connection(HOME, "pupil 0"):
            pass
        with pytest.raises(Refusal, match="crowd"), limiter.connection(SCHOOL, "late"):
            pass
    assert not limiter._connected


def test_a_players_fifth_tab_is_an_onlooker():
    limiter = Limiter(Limits(onlookers=1))
    with ExitStack() as open_:
        for who in ("anna",) * 5 + ("boris",):
            open_.enter_context(limiter.place("table", who, {"anna", "boris"}))
        for who in ("anna", "clara"):
            with pytest.raises(Refusal, match="onlookers"):
                open_.enter_context(limiter.place("table", who, {"anna", "boris"}))
    assert not limiter._at_table


@pytest.mark.parametrize(
    ("address", "site"),
    [
        ("203.0.113.5", "203.0.113.5"),
        ("::ffff:203.0.113.5", "203.0.113.5"),
        ("64:ff9b::203.0.113.5", "203.0.113.5"),
        ("2001:db8:7:ffff:1:2:3:4", "2001:db8:7::/48"),
        ("fe80::1%eth0", "fe80::/48"),
    ],
)
def test_an_ipv6_site_is_one_address(address, site):
    assert site_of(address) == site


def test_limits_are_set_by_name_or_lifted(clock):
    assert Limits.read(" Crowd = 50, tables=7,") == Limits(crowd=50, tables=7)
    lifted = Limiter(Limits.read("off,uploads=1"), clock)
    assert granted(lifted, "table", HOME, ["anna"] * 3000) == 3000
    assert max(lifted.pace(HOME, "anna", 1) for _ in range(3000)) <= 0
    assert granted(lifted, "upload", HOME, ["anna"] * 3) == 1


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("limits", "table=5", "--limits has no limit 'table'. Did you mean tables?"),
        ("limits", "crowd=0", "in --limits, crowd takes a whole number above 0, or off, not '0'"),
        ("proxy", "nginx", "--proxy takes addresses such as 127.0.0.1 or 10.0.0.0/8, not 'nginx'"),
        ("prefix", "/a/../b", "--prefix takes a plain path such as /cards, not '/a/../b'"),
        ("keep-days", "-1", "--keep-days must be a whole number from 0 to 36500, not -1"),
        ("log", "debug", "--log cannot be 'debug'. Choose from: error, warning, info."),
    ],
)
def test_a_bad_setting_is_refused_in_one_line(name, value, said, capsys, monkeypatch):
    assert run(["serve", f"--{name}", value, "--lang=en"]) == 2
    monkeypatch.setenv(f"KOLODA_{name.upper()}".replace("-", "_"), value)
    assert run(["serve", "--lang=en"]) == 2
    assert capsys.readouterr().err == f"koloda: {said}\n" * 2
