"""Who is entered: their names, and how each one's bots are made."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from koloda.bots import Bot, bot, prepare, read_level
from koloda.bots.loading import checked, find_bot, is_level, name_of_bot, seeded, users_code
from koloda.bots.simple import RandomBot
from koloda.engine.game import Game, View
from koloda.engine.origin import Origin
from koloda.engine.position import read_list
from koloda.engine.rules import Settings
from koloda.errors import KolodaError

Entry = str | Callable[..., Bot]
Maker = Callable[[int], Bot]


def read_entries(bots: object) -> dict[str, Entry]:
    """By name. A name that is entered again gets a number."""
    if isinstance(bots, Mapping):
        named = [(str(name), entry) for name, entry in bots.items()]
    else:
        named = [(name_of_bot(entry), entry) for entry in read_list("bots", bots)]
    if len(named) < 2:
        raise KolodaError("arena.error.few")
    entries: dict[str, Entry] = {}
    for name, entry in named:
        if not (isinstance(entry, str) or callable(entry)):
            raise KolodaError("arena.error.entry", name=name)
        own, number = name, 1
        while own in entries:
            number += 1
            own = f"{name}#{number}"
        entries[own] = read_level(entry) if is_level(entry) else entry
    return entries


@contextmanager
def _entering(name: str) -> Iterator[None]:
    try:
        yield
    except KolodaError as error:
        raise error.within("arena.error.entering", name=name) from error


def maker_of(name: str, entry: Entry) -> Maker:
    with _entering(name):
        found = find_bot(entry) if isinstance(entry, str) else entry
    if not callable(found):
        raise KolodaError("arena.error.entry", name=name)
    return seeded(found)


def warm_up(name: str, make: Maker, settings: Settings) -> None:
    """Have a bot move early, midway and late in a game, so that it compiles off the clock."""
    with _entering(name), users_code():
        player = make(0)
    checked(player, name)
    if isinstance(player, RandomBot):
        prepare(settings.rules.name, player.level)
    game, stand_in = Game(Origin(settings, 0)), bot("casual", 0)
    views: list[View] = []
    while game.turn is not None:
        views.append(game.view(game.turn))
        game.play(stand_in.choose(views[-1]))
    views = [view for view in views if len(view.legal_moves()) > 1] or views
    for at in sorted({0, len(views) // 2, len(views) - 1}) if views else ():
        with suppress(Exception, SystemExit):  # in a real game it will be a forfeit
            make(0).choose(views[at])
