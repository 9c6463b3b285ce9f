import hashlib
import json
import re
from pathlib import Path

import pytest
from table.bench import Bench, as_json

import koloda
from koloda.cli import run
from koloda.table.views.history import proof_in

SECRET, ANNAS, BORISS = "5e" * 32, "a1" * 32, "b2" * 32
COMMITMENT = hashlib.sha256(bytes.fromhex(SECRET)).hexdigest()


def shuffling(game="podkidnoy", **asked):
    table = Bench(game, **asked)
    table.send("anna", "deal")
    return table


def finished(game="podkidnoy", **asked):
    table = shuffling(game, **asked)
    table.send("boris", "entropy", commitment=COMMITMENT, value=BORISS)
    table.send("anna", "entropy", commitment=COMMITMENT, value=ANNAS)
    table.wait()
    table.send("anna", "give_up")
    return table


def test_the_commitment_is_shown_first_and_the_deal_waits_two_seconds_for_the_silent():
    table = shuffling()
    deal = table.seen_by("anna")["deal"]
    assert (deal["commitment"], deal["wants_entropy"], deal["view"]) == (COMMITMENT, True, None)
    table.send("anna", "entropy", commitment=COMMITMENT, value=ANNAS)
    assert table.step.delay == 2
    table.send("boris", "entropy", commitment=COMMITMENT, value=BORISS)
    assert table.step.delay == 0


def test_only_a_player_contributes_and_only_once_to_the_commitment_shown():
    table = shuffling()
    assert table.refusal("eva", "entropy", commitment=COMMITMENT, value=ANNAS)[0] == "forbidden"
    assert table.refusal("anna", "entropy", commitment=SECRET, value=ANNAS)[0] == "outdated"
    table.send("anna", "entropy", commitment=COMMITMENT, value=ANNAS)
    assert table.refusal("anna", "entropy", commitment=COMMITMENT, value=BORISS)[0] == "outdated"
    table.wait()
    assert table.refusal("boris", "entropy", commitment=COMMITMENT, value=BORISS)[0] == "outdated"


def documented_method():
    page = (Path(__file__).parents[2] / "docs/fair-deal.md").read_text(encoding="utf-8")
    documented = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), documented)
    return documented


@pytest.mark.parametrize("game", koloda.GAMES)
def test_the_documented_method_gives_the_deck_and_the_hands(game):
    documented = documented_method()
    seed = hashlib.sha256(bytes.fromhex(SECRET + ANNAS + BORISS)).hexdigest()

    deal = finished(game, players=3).seen_by("boris")["deal"]
    proof, dealer = deal["proof"], deal["view"]["dealer"]
    assert (proof["contributions"], proof["seed"]) == ([ANNAS, BORISS, ""], seed)
    assert list(proof["deck"]) == next(documented["shuffles"](int(seed, 16), proof["cards"]))
    assert dealer == int.from_bytes(hashlib.sha256(bytes.fromhex(seed) + b"dealer").digest()) % 3
    dealt = [e for e in deal["opening"] if e["kind"] == "deal" and e["seat"] == 1]
    for card in filter(None, dealt[0]["cards"]):
        assert (dealer + 1 + proof["deck"].index(card)) % 3 == 1


def redealt_table():
    """At which the first hands were thrown in, and Anna has given up."""
    table = Bench("podkidnoy", people=1, players=6, options={"redeal": True, "jokers": True})
    while not table.game or table.game.events()[0].kind != "redeal":
        table.deal()
        table.send("anna", "give_up")
    return table


def test_the_documented_method_follows_jokers_and_redeals():
    shuffles = documented_method()
    tables = [(seed, 2 + seed % 5, {"jokers": True, "redeal": True}) for seed in range(200)]
    games = [koloda.new("podkidnoy", n, seed=seed, **options) for seed, n, options in tables]
    assert any(game.events()[0].kind == "redeal" for game in games)
    assert [shuffles["podkidnoy_deck"](seed, 36, n, **options) for seed, n, options in tables] == [
        list(game.deck) for game in games
    ]


def test_a_redeal_outlasts_a_restart_and_is_in_both_proofs_and_verified(tmp_path, capsys):
    table = redealt_table()
    deal = table.seen_by("anna")["deal"]
    assert deal["opening"][0]["kind"] == "redeal"  # from the stored deal alone, as a restart is
    assert koloda.load(table.record).events()[0].kind == "redeal"
    proof = deal["proof"]
    assert (proof["cards"], len(proof["deck"]), proof["options"]["redeal"]) == (36, 38, True)
    assert as_json(proof_in(table.record)) == proof

    code, said, _ = verify(tmp_path, capsys, table.record)
    assert (code, "The cards were dealt again" in said) == (0, True)
    first = koloda.new("podkidnoy", 6, seed=table.game.seed, jokers=True).deck
    kept = re.sub(r'deck = ".*"', f'deck = "{" ".join(first)}"', table.record)
    for forged in (kept, table.record.replace("redeal = true\n", "")):
        code, said, _ = verify(tmp_path, capsys, forged, "--json")
        assert (code, json.loads(said)["checks"]["deck"]) == (1, False)


def verify(tmp_path, capsys, record, *more):
    (tmp_path / "game.toml").write_text(record, encoding="utf-8")
    code = run(["verify", str(tmp_path / "game.toml"), "--lang", "en", *more])
    return code, *capsys.readouterr()


def test_verify_passes_a_tables_record(tmp_path, capsys):
    code, said, _ = verify(tmp_path, capsys, finished().record)
    assert (code, COMMITMENT in said) == (0, True)
    assert said.splitlines()[-1].startswith("The deal was fair")


@pytest.mark.parametrize(
    ("pattern", "forged", "broken"),
    [
        (COMMITMENT, "00" * 32, ["commitment"]),
        (SECRET, "00" * 32, ["commitment", "seed", "deck"]),
        (BORISS, "", ["seed", "deck"]),
        (r'deck = "(\w+) (\w+)', r'deck = "\2 \1', ["deck"]),
        (r'seed = "\w+"', "seed = 1", ["seed"]),
    ],
)
def test_verify_names_what_was_forged(tmp_path, capsys, pattern, forged, broken):
    code, said, _ = verify(tmp_path, capsys, re.sub(pattern, forged, finished().record), "--json")
    report = json.loads(said)
    assert (code, report["fair"]) == (1, False)
    assert [name for name, holds in report["checks"].items() if not holds] == broken


@pytest.mark.parametrize(
    "notes",
    ["", "[notes]\nfair_deal = 1", '[notes.fair_deal]\nmethod = 1\ncontributions = [0, ""]'],
)
def test_verify_refuses_a_record_without_a_whole_proof(tmp_path, capsys, notes):
    code, said, complaint = verify(tmp_path, capsys, koloda.new("durak", seed=1).record() + notes)
    assert (code, said, len(complaint.splitlines())) == (2, "", 1)
