"""The computer players, in set positions and in whole games."""

import pytest

from referee.computer import simulation
from rules.sidney.board.aiming import apart, in_arc
from rules.sidney.board.street import OPENINGS
from rules.sidney.computer import plans
from rules.sidney.state import Fate
from rules.sidney.tactics import TACTICS
from tests.rules.sidney.streets import RAID, RULES, SIEGE, Street, TypedDice


def turn(street, level="veteran", faces=""):
    """Plays one side's turn, failing on any refusal, and gives its order lines. `faces` start each order's dice."""
    decision, lines = RULES.pending(street.state)[0], []
    while [d.key for d in RULES.pending(street.state) if d.seat == decision.seat] == [decision.key]:
        for order in TACTICS.players[level](RULES.view(street.state, decision.seat), decision):
            lines.append(str(order))
            street(lines[-1], faces)
    return lines


def test_an_anarchist_takes_a_window_to_fire_on_the_street():
    street = Street("F7 G7 H7", "F12:S")
    lines = turn(street)
    ground = street.state.street
    assert any(ground.mark(street.state.spots[who]) in OPENINGS for who in ("1a", "1b", "1c"))
    assert {figure.building for figure in street.state.standing("anarchists")} == {"Number 100"}
    assert lines[-2:] == ["fire who:1", "done"]


def test_anarchists_break_out_when_the_way_is_clear_and_leave_in_one_order():
    street = Street("T11 T12 U11", "A1")
    street.state.have_fired = ["anarchists", "authorities"]
    assert turn(street) == ["move 1 off"]
    assert street.state.result.code == "three_escaped"


@pytest.mark.parametrize("level", ["veteran", "hider"])
def test_a_burning_house_is_left_in_time_from_the_top_floor(level):
    street = Street("H8/4 G8/4", "X18")
    street.set("Number 100", smoke=1)
    for _ in range(7):
        turn(street, level)
        street("done")
    assert street.fates("1") == [Fate.STANDING] * 2
    assert "Number 100" not in {figure.building for figure in street.state.standing("anarchists")}


@pytest.mark.parametrize(("move", "burning"), [(2, {"Number 100"}), (9, set())])
def test_the_house_is_bombed_only_while_the_fire_has_time_to_work(move, burning):
    street = Street("E7/4", "J7:W", turn="authorities")
    street.state.figure("2a").bomb, street.state.round = True, move
    turn(street, faces="6")
    assert street.state.burning == burning


def test_soldiers_keep_out_of_pistol_shot_while_a_fire_does_their_work():
    street = Street("D9:S F9:S H9:S I7:E", "X18", "R10 R11 R12", turn="authorities")
    street.set("Number 100", smoke=1)
    for _ in range(3):
        turn(street)
        street("done")
        spots = street.state.spots_of(street.state.unit("3").standing)
        assert min(apart(spot, enemy) for spot in spots for enemy in street.state.held_by("anarchists")) > 3**2


def test_police_by_the_exits_do_not_leave_a_lone_runner_to_bomb_the_house():
    street = Street("M10 F7/2 G7/2", "S7:W T7:W", "A18", turn="authorities")
    street.state.figure("2b").bomb = True
    turn(street)
    assert all(in_arc(street.state.spots[who], street.state.facings[who], (18, 9, 1)) for who in ("2a", "2b"))


@pytest.mark.parametrize(("move", "headed_off"), [(2, True), (11, False)])
def test_a_man_in_the_open_is_headed_off_only_while_there_is_time(move, headed_off):
    street = Street("B11", "X18", turn="authorities")
    street.state.round = move
    assert (plans.besiege(street.state).watch != (street.state.spots["1a"],)) is headed_off


def test_the_veteran_takes_all_the_snipers_that_he_may():
    state, _ = RULES.setup(SIEGE, TypedDice(""))
    orders = {d.seat: TACTICS.players["veteran"](RULES.view(state, d.seat), d) for d in RULES.pending(state)}
    assert list(map(str, orders["anarchists"])) == ["done"]
    assert list(map(str, orders["authorities"])) == ["do 4a-d snipers", "done"]


def test_soldiers_hunt_down_a_man_who_hides_at_the_stairhead():
    street = Street("E6/4", "X18", "F11 G11 H11", turn="authorities")
    for _ in range(6):
        if not street.state.result:
            turn(street, faces="6")
        if not street.state.result:
            street("done")
    assert street.state.result.code == "no_anarchist_left"


def test_the_hider_climbs_and_the_runner_runs():
    hider, runner = Street("F7 G7 H7", "A18"), Street("F7 G7 H7", "A18")
    turn(hider, "hider")
    turn(runner, "runner")
    assert {figure.floor for figure in hider.state.standing("anarchists")} == {2}
    assert {figure.building for figure in runner.state.standing("anarchists")} == {None}


def test_thinking_leaves_the_view_as_it_was():
    street = Street("F7 G7 H7", "F12:S")
    before = street.state.model_dump()
    orders = TACTICS.players["veteran"](RULES.view(street.state, "anarchists"), RULES.pending(street.state)[0])
    assert orders[0].verb == "move"
    assert street.state.model_dump() == before


@pytest.mark.parametrize("scenario", [SIEGE, RAID], ids=["siege", "raid"])
def test_veterans_finish_a_game_with_no_order_refused(scenario):
    outcome = simulation.play_out("sidney", scenario, ["veteran", "veteran"], "1")
    assert outcome.result
    assert outcome.refused == 0
    assert {"pistol at long range", "to hit: hard cover"} <= outcome.printed_rules
