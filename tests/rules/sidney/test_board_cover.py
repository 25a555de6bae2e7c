"""Moves to cover. In a drawing, `G` is one of the Gang, `P` a policeman, and `*` the place called Post."""

import pytest

from rules.scenario import revised
from rules.sidney import events
from rules.sidney.board import actions, moving
from rules.sidney.board.aiming import nearest_seen
from rules.sidney.board.street import spot_name
from rules.sidney.firing import Cover
from rules.sidney.forces import Side
from tests.rules.sidney.streets import RAID, RULES, SIEGE, Played, TypedDice
from tests.support.contract import play_at_random


class Drawn(Played):
    """The Gang's first turn in a drawn position. `post` is for a place that a figure or a cart hides."""

    def __init__(self, drawing, post=None, rules=RULES, buildings=()):
        rows = drawing.split()
        marks = {spot_name((x, y, 1)): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        gang, police, posts = ([square for square in marks if marks[square] == mark] for mark in "GP*")
        self.ground = "\n".join(rows).translate(str.maketrans("GP*", "..."))
        everywhere = [f"A1-{list(marks)[-1]}"]
        scenario = revised(
            SIEGE,
            map=self.ground,
            buildings=buildings,
            places={"Post": post or posts[0]} if post or posts else {},
            zones=dict.fromkeys(Side, everywhere),
            deployment={"Gang": " ".join(gang), "Police": " ".join(police)},
            units=[
                {"name": "Gang", "class": "anarchists", "weapon": "pistol", "figures": len(gang)},
                {"name": "Police", "class": "police", "weapon": "rifle", "figures": len(police)},
            ],
        )
        self.rules = rules
        self.state, _ = rules.setup(scenario, TypedDice(""))
        self.state.deploying = []

    @property
    def drawing(self):
        rows = [list(row) for row in self.ground.split()]
        for figure in self.state.all_standing():
            x, y, _ = self.state.spots[figure.id]
            rows[y][x] = self.state.unit(figure.id).name[0]
        return ["".join(row) for row in rows]

    @property
    def short(self):
        return self.events.one(events.Marched).short


ON_THE_WRONG_SIDE = """
    ..........
    ...-*G...P
    ..........
"""
BEHIND_THE_WALL = """
    ..........
    ..G-.....P
    ..........
"""


@pytest.mark.parametrize("deploying", [[], list(Side)], ids=["in play", "deploying"])
@pytest.mark.parametrize("to", ["Post", "cover"])
def test_a_figure_sent_to_cover_goes_to_the_side_away_from_the_enemy(to, deploying):
    street = Drawn(ON_THE_WRONG_SIDE)
    street.state.deploying = list(deploying)
    street(f"move 1 {to}")
    assert (street.drawing, street.short) == (BEHIND_THE_WALL.split(), "")


def test_the_enemy_then_shoots_at_hard_cover():
    street = Drawn(ON_THE_WRONG_SIDE)
    [fired] = street("move 1 Post; done; fire 2").one(events.Volley).shots
    assert fired.shot.cover is Cover.HARD


@pytest.mark.parametrize("to", ["Post", "cover"])
def test_version_1_took_the_nearest_side(to):
    street = Drawn(ON_THE_WRONG_SIDE, rules=RULES.as_of(1))
    street(f"move 1 {to}")
    assert street.drawing[1] == "...-G....P"


def test_a_square_is_taken_as_it_is_typed():
    street = Drawn(ON_THE_WRONG_SIDE)
    street("move 1 E2")
    assert street.drawing[1] == "...-G....P"


@pytest.mark.parametrize("deploying", [[], list(Side)], ids=["in play", "deploying"])
@pytest.mark.parametrize("to", ["Post", "cover"])
def test_whoever_is_well_placed_stays_and_keeps_his_move(to, deploying):
    street = Drawn("""
        ..G-*....P
        ...-G.....
    """)
    street.state.deploying = list(deploying)
    street(f"move 1 {to}")
    assert street.drawing == ["..G-.....P", "..G-......"]
    assert (street.state.spots["1a"], street.state.figure("1a").moved) == ((2, 0, 1), False)


def test_an_order_that_finds_everyone_in_cover_is_refused():
    assert "in cover there already" in Drawn(BEHIND_THE_WALL).refused("move 1 cover")


@pytest.mark.parametrize("deploying", [[], list(Side)], ids=["in play", "deploying"])
def test_those_with_no_room_fall_short_and_keep_off_the_enemys_side(deploying):
    street = Drawn("""
        ......G.....
        ....-*G....P
        ......G.....
    """)
    street.state.deploying = list(deploying)
    street("move 1 Post")
    assert street.drawing[1][3:] == "G-......P"
    assert all("G" not in row[4:] for row in street.drawing)
    behind_the_wall = next(who for who, spot in street.state.spots.items() if spot == (3, 1, 1))
    assert set(street.state.pick(street.short)) == {"1a", "1b", "1c"} - {behind_the_wall}


@pytest.mark.parametrize("to", ["Post", "cover"])
def test_reaching_only_the_enemys_side_is_falling_short(to):
    street = Drawn("""
        .-*....G....P
    """)
    street(f"move 1 {to}")
    assert (street.drawing, street.short) == ([".-G.........P"], "1a")


def test_whoever_can_get_no_nearer_is_reported_and_keeps_his_move_and_facing():
    street = Drawn("""
        G..-*G...P
    """)
    street.set("1a", facing="S")
    street.set("1", markers=1)  # so 1a may not go forward to the wall
    street("move 1 Post")
    assert street.drawing == ["G.G-.....P"]
    assert (street.short, street.state.figure("1a").moved, street.state.facings["1a"]) == ("1a", False, "S")


def test_an_order_that_brings_nobody_nearer_to_cover_is_refused_and_not_offered():
    street = Drawn("""
        .GG-*....P
    """)
    view = RULES.view(street.state, None)
    assert "Post" not in [offer.order.get("to") for offer in RULES.offers(view, "anarchists")]
    assert "no free cover that 1a can get nearer to" in street.refused("move 1 Post")


def test_a_cart_shelters_a_man_on_it_and_one_behind_it():
    street = Drawn(
        """
        .....G....
        ...%.....P
        .....G....
        """,
        post="D2",
    )
    street("move 1 Post")
    assert (street.drawing[1], street.short) == ("..GG.....P", "")


def test_a_wall_with_the_enemy_on_both_sides_is_refused_as_cover():
    street = Drawn("""
        #####
        P.-*P
        ###G#
    """)
    assert "no cover from the enemy at Post. To go there anyway, use to:D2" in street.refused("move 1 Post")


def test_a_room_is_no_cover_where_the_enemy_sees_in():
    street = Drawn(
        """
        #####....
        #G..=...P
        #####....
        """,
        buildings=[{"name": "Hut", "area": "A1-E3"}],
    )
    street("move 1 cover")
    assert street.drawing[1] == "#...G...P"


@pytest.mark.parametrize("scenario", [SIEGE, RAID], ids=["siege", "raid"])
def test_in_random_games_nobody_arrives_in_cover_open_to_the_nearest_enemy_who_sees_him(scenario):
    street, seen_in_cover = scenario.street, 0
    for _, _, state in play_at_random(RULES, scenario, seed=2, check_every=1000):
        if state.deploying or state.result:
            continue
        scene, view = moving.Scene(state), RULES.view(state, None)
        who = tuple(figure.id for figure in state.standing(state.side))
        for to in ("cover", *scenario.places):
            action = actions.read_move(view, who, to, None)
            if not (who and action.takes_cover and moving.moves_anyone(scene, action)):
                continue
            for _, spot, arrived in moving.plan(scene, action):
                enemy, seen = nearest_seen(street, spot, scene.enemies)
                if arrived and seen:
                    assert street.trace(enemy, spot).cover is not Cover.NONE
                    seen_in_cover += 1
    assert seen_in_cover > 50
