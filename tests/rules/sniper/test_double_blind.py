"""A referee's hidden moves on the board, and secret watches on the tabletop."""

import pytest

from reports.card import plain
from reports.sniper import status
from rules.orders import Order
from rules.protocol import ALL_SEEING, REFEREE
from tests.rules.sniper.games import on_the_board, on_the_tabletop
from tests.rules.sniper.towns import SPLIT


def streets():
    """Red's 1b and Blue's 2c see each other at the east end, where the streets meet."""
    return on_the_board(SPLIT, "A1, AD2", "A3, B3, AD3")


def hidden():
    return on_the_board(SPLIT, "C1", "A3, B3")


def test_a_hidden_move_is_an_edit_that_only_the_mans_own_side_can_tell():
    game = hidden()
    game.give("blue", "move 2a F3; camp 2b")
    before = [game.view(viewer) for viewer in ("red", None)]
    assert game.referee("place", who="2a", to="K3", face="west") == "2a is at K3, facing west."
    assert game.action.edit
    game.referee("place", who="2b", to="L3")
    assert [game.view(viewer) for viewer in ("red", None)] == before
    assert game.view("blue").hexes["2a"] == (10, 2)
    assert list(game.state.plots) == ["2b"]


def test_a_man_who_is_only_turned_keeps_his_route():
    game = hidden()
    game.give("blue", "move 2a F3")
    game.referee("place", who="2a", face="W")
    assert (game.state.facings["2a"], list(game.state.plots)) == ("W", ["2a"])


@pytest.mark.parametrize(
    ("begin", "who", "to", "reason"),
    [
        (streets, "2c", "K3", "An enemy can see 2c"),
        (hidden, "2a", "K1", "An enemy can see K1"),
        (hidden, "2a", "B3", "B3 is taken"),
        (hidden, "2a", "B2", "B2 is a wall"),
    ],
)
def test_a_move_that_cannot_be_hidden_is_refused(begin, who, to, reason):
    said = begin().refused(REFEREE, Order.of("place", who=who, to=to))
    assert reason in said
    assert "referee set" in said


def test_a_hidden_move_is_the_referees_and_of_one_man_on_his_feet():
    game = hidden()
    assert "Only the referee" in game.refused("blue", Order.of("place", who="2a", to="K3"))
    assert "Name one man" in game.refused(REFEREE, Order.of("place", who="2", to="K3"))
    game.referee("rule", who="2a", fate="killed")
    assert "where 2a fell" in game.refused(REFEREE, Order.of("place", who="2a", to="K3"))


def test_a_players_undo_leaves_a_hidden_move_in_place():
    game = hidden()
    earlier = game.state
    game.give("red", "done")
    game.referee("place", who="2a", to="K3")
    back = game.rules.rewound(earlier, game.state)
    assert (back.finished, back.hexes["2a"], earlier.hexes["2a"]) == ([], (10, 2), (0, 2))


def known_to_others(game):
    known = [[event for event in game.events if not event.audience], game.rules.pending(game.state)]
    for viewer in ("blue", REFEREE, None):
        view = game.view(viewer)
        known += [view.model_dump(), [plain(line) for line in status.forces(view, "red")]]
    return [*known, list(game.rules.offers(game.view("blue"), "blue"))]


@pytest.mark.parametrize("panic", ["66 66", "11 66"])
def test_to_everyone_else_a_watch_is_a_panic_check_with_no_mission_stated(panic):
    watching, waiting = on_the_tabletop(), on_the_tabletop()
    watching.give("red", "camp 1a-b", panic=panic)
    assert watching.action.secret
    assert [event.audience for event in watching.events] == [("red",), None]
    waiting.give("red", "morale 1a-b", panic=panic)
    assert all(watching.view(viewer).man("1b").watching for viewer in ("red", ALL_SEEING))
    assert known_to_others(watching) == known_to_others(waiting)
    for seat, line in (("red", "done"), ("blue", "done"), ("blue", "move 2a"), (REFEREE, "morale 1")):
        for game in (watching, waiting):
            game.give(seat, line)
        assert known_to_others(watching) == known_to_others(waiting)


def test_a_watcher_is_known_once_he_fires_and_those_left_out_are_not():
    game = on_the_tabletop()
    game.give("red", "camp 1a-b")
    game.give("red", "move 1b-c")
    assert (game.events[-1].ids, game.events[-1].audience) == (("1b",), ("red",))
    game.give("blue", "move 2a")
    game.give("red", "interrupt who:1a,1d range:5")
    assert (game.events[-1].ids, game.events[-1].audience) == (("1d",), ("red",))
    assert [man.id for man in game.view("blue").everyone if man.watching] == ["1a"]


def test_version_1_announced_a_watch():
    game = on_the_tabletop(version=1)
    game.give("red", "camp 1a")
    assert [event.audience for event in game.events] == [None, None]
    assert not game.events[1].called
    assert game.view("blue").man("1a").watching
