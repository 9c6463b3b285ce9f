"""Tell what is new in each state of a table."""

from koloda.engine.game import View
from koloda.terminal.console.screen import Screen
from koloda.terminal.remote.state import Deal, State
from koloda.terminal.render.house_rules import unusual_rules
from koloda.terminal.render.narration import narrate
from koloda.terminal.render.score import show_result, show_score

_MOST_TOLD = 30  # moves; after a longer break or a fast-forward, only the last few are


class Narrator:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._seats = ""
        self._deal: int | None = None
        self._told = 0  # the first move not yet told
        self._ended = False
        self._away: set[str] = set()
        self._notices: list[str] = []

    def note(self, state: State) -> None:
        """Of every state, since several may come between two reports."""
        self._notices += state.notices

    def report(self, state: State) -> None:
        deal = state.deal
        if deal and not (deal.number == self._deal and self._ended) and (view := deal.view):
            self._tell(deal, view)
            if deal.over:
                self._end(state, deal, view)
        while self._notices:
            self._screen.line(self._notices.pop(0), "yellow", indent=2)
        if state.between_deals:
            self._tell_seats(state)

    def _tell(self, deal: Deal, view: View) -> None:
        screen = self._screen
        if deal.number != self._deal:
            self._deal, self._told, self._ended = deal.number, 0, False
            screen.heading(screen.words("terminal.deal", game=deal.rules, number=deal.number))
            if chosen := unusual_rules(deal.rules, view.players, view.options, screen.lang):
                screen.line(chosen, indent=2)
            if not deal.playing:
                screen.line(screen.words("terminal.join.watching"), "dim", indent=2)
        if view.move - self._told > _MOST_TOLD:
            screen.line("…", "dim", indent=2)
            self._told = view.move - view.players + 1
        narrate(
            screen, deal.rules, view.events(self._told), deal.names, view.seat, bots=deal.bot_moves
        )
        self._told = view.move + 1
        away = {name for name, tags in zip(deal.names, deal.tags, strict=True) if "away" in tags}
        for name in sorted(away ^ self._away):
            key = "terminal.join.away" if name in away else "terminal.join.returned"
            screen.line(screen.words(key, name=name), "dim", indent=2)
        self._away = away

    def _end(self, state: State, deal: Deal, view: View) -> None:
        self._ended = True
        if view.result is None:
            self._screen.line()
            self._screen.line(deal.headline, "bold")
        else:
            show_result(self._screen, view, deal.names)
        self.show_score(state)

    def show_score(self, state: State) -> None:
        show_score(self._screen, state.score, self._names(state))

    def _names(self, state: State) -> list[str]:
        empty = self._screen.words("terminal.join.open")
        return [empty if seat.kind == "open" else seat.name for seat in state.seats]

    def _tell_seats(self, state: State) -> None:
        company = self._screen.words(
            "terminal.join.company", game=state.rules, names=self._names(state)
        )
        if company != self._seats:
            self._seats = company
            self._screen.line(company)
