import koloda
from koloda.turns import needless_move, turns


class First:
    def choose(self, view):
        return view.legal_moves()[0]


class Eager(First):
    interject = First.choose


def position():
    return koloda.setup("podkidnoy", hands=["7H 7C AD", "8H 8C 9D"], trump="S", leader=0)


def played(game, bots):
    for seat, move in turns(game, bots):
        game.play(move, seat)
    return list(game.moves)


def test_the_loop_ends_at_a_persons_turn():
    assert played(position(), [None, First()]) == []
    assert played(position(), [First(), None]) == [(0, "7C")]


def test_a_move_out_of_turn_comes_before_the_seat_to_move():
    assert played(position(), [Eager(), None]) == [(0, "7C"), (0, "7H")]
    assert played(position(), [Eager(), First()])[:3] == [(0, "7C"), (0, "7H"), (1, "8C")]


def test_the_caller_may_play_a_persons_moves_in_between():
    game = position()
    loop = turns(game, [First(), None])
    game.play(next(loop)[1])
    game.play("8C")
    assert next(loop) == (0, "7H")


def test_a_pass_is_needless_only_with_nothing_to_throw_in():
    game = position()
    for move, needless in (("7C", None), ("8C", None), ("7H", None), ("8H", "pass")):
        game.play(move)
        assert needless_move(game.view(game.turn)) == needless
