"""What must hold of any plot, in a crowded yard where men are always in each other's way."""

import random

import pytest

from rules.grids.cells import name
from rules.refusal import Refusal
from tests.rules.sniper.towns import Script, Table

YARD = "........ .#=+#.%. ........ .%.#=#.. ........"
CELLS = [name((x, y)) for y, row in enumerate(YARD.split()) for x, mark in enumerate(row) if mark != "#"]


def forces(chooser):
    men = [f"{cell} {chooser.choice(['R', 'MP', 'MG', 'unarmed'])}" for cell in chooser.sample(CELLS, 8)]
    return ", ".join(men[:4]), ", ".join(men[4:])


def some_orders(chooser):
    """With {us} and {them} for the squads' numbers."""
    for _ in range(8):
        who, (here, there) = "{us}" + chooser.choice(["", *"abcdabcd"]), chooser.sample(CELLS, 2)
        deed = chooser.choice(["prone", "stand", "drop", "FB", "FB tool", "PB", "draw pistol", "pick up", "reload"])
        moves = [f"move {who} {there}", f"move {who} {here} {there} face:W", f"move who:{who} face:E"]
        yield chooser.choice(
            [
                *moves,
                moves[0],
                f"do {who} {deed}",
                f"camp {who} range:4",
                f"fire {who} {{them}}",
                f"melee {who} {{them}}",
            ]
        )


def plot(table, seat, lines):
    us, them = ("1", "2") if seat == "red" else ("2", "1")
    for line in lines:
        try:
            table.order(seat, line.format(us=us, them=them))
        except Refusal:
            continue


def same_for_everyone(chooser):
    """Dice that cannot favour whoever rolls first."""
    faces = {
        "hit": chooser.choice(["12", "34", "66"]),
        "effect": chooser.choice("1456"),
        "melee": chooser.choice("2345"),
    }
    return lambda: Script(**{purpose: f"{face} " * 50 for purpose, face in faces.items()})


def standing(table, side):
    state = table.state
    return [(table.at(m.id), state.facings[m.id], m.model_dump(exclude={"id"})) for m in state.men_of(side)]


@pytest.mark.parametrize("seed", range(25))
def test_changing_colours_listing_and_who_hands_in_first_changes_nothing(seed):
    chooser = random.Random(seed)
    first, second = forces(chooser)
    table, mirror = Table(YARD, first, second), Table(YARD, second, first)
    mirror.state.facings = {f"{3 - int(who[0])}{who[1]}": way for who, way in table.state.facings.items()}
    for _ in range(4):
        ours, theirs, dice = list(some_orders(chooser)), list(some_orders(chooser)), same_for_everyone(chooser)
        for game, seats in ((table, ("red", "blue")), (mirror, ("blue", "red"))):
            for seat, lines in chooser.sample(list(zip(seats, (ours, theirs), strict=True)), 2):
                plot(game, seat, lines)
                game.order(seat, "done", dice())
        assert standing(table, "red") == standing(mirror, "blue")
        assert standing(table, "blue") == standing(mirror, "red")
        able = [table.at(man.id) for side in ("red", "blue") for man in table.state.able(side)]
        assert len(set(able)) == len(able)
        if table.state.result:
            break


@pytest.mark.parametrize("seed", range(25))
def test_the_box_plots_the_same_again(seed):
    chooser = random.Random(seed)
    table = Table(YARD, *forces(chooser))
    for _ in range(3):
        for seat in ("red", "blue"):
            plot(table, seat, some_orders(chooser))
            before = table.view(seat).plots
            table.order(seat, table.box(seat))
            assert table.view(seat).plots == before
            table.order(seat, "done")


def test_the_order_in_which_men_are_listed_wins_no_race():
    ends = set()
    for red in ("A1, C1", "C1, A1"):
        for blue in ("G1, I1", "I1, G1"):
            table = Table("." * 9, red, blue)
            near, far = ("1b", "1a") if red[0] == "A" else ("1a", "1b")
            enemy = "2a" if blue[0] == "G" else "2b"
            table.turn(f"move {far} H1; move {near} I1", f"move {enemy} A1")
            ends.add(table.at(far, near, enemy))
    assert ends == {"E1 D1 F1"}
