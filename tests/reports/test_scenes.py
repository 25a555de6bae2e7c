"""What each game puts in its scenes."""

import io
import json

from PIL import Image, ImageSequence

from reports.card import Board
from reports.pictures.boards import scene_of
from reports.pictures.scene import LOOKS, Focus, Shot
from rules.text.orders import parse
from tests.rules.frag import boards as frag
from tests.rules.sidney import streets
from tests.rules.sniper import towns
from tests.support.harness import board_game
from tests.support.midgame import mid_game

LONG_STREET = "." * 30


def frag_scene(table, viewer=None, **focus):
    return scene_of(Board("frag", frag.RULES.view(table.state, viewer), Focus(**focus)))


def sniper_scene(table, viewer, **focus):
    return scene_of(Board("sniper", table.view(viewer), Focus(**focus)))


def test_a_fighters_whole_turn_stays_in_the_picture_until_his_next():
    table = frag.Table("1....2 ......")
    table("move east 1")
    table("fire", frag.HARMLESS)
    table("move south 1")
    table.set("Ash", points=0)
    table("done")
    pieces = frag_scene(table).pieces
    assert [trail.cells for trail in pieces.trails] == [((0, 0), (1, 0), (1, 1))]
    assert pieces.shots == (Shot("1", "2", (1, 0), (5, 0), hit=True),)
    table.set("Bolt", points=0)
    table("done")
    pieces = frag_scene(table).pieces
    assert pieces.trails == pieces.shots == ()


def test_a_frag_is_shown_with_who_did_it():
    table = frag.Table("1..2")
    table("fire", frag.FRAG)
    scene = frag_scene(table)
    assert [(fallen.label, fallen.cell) for fallen in scene.pieces.fallen] == [("Bolt", (3, 0))]
    assert scene.hits == ["Ash hit Bolt"]
    assert scene.sides[0].score.startswith("1 frag")


def test_a_path_has_the_look_of_its_team():
    table = frag.Table("1.... 2.... 3.... 4....", variant="teams")
    table.state.mover_id = "4"
    table.set("4", points=4)
    table("move east 4")
    assert [trail.look for trail in frag_scene(table).pieces.trails] == [LOOKS[1]]


def test_only_the_mover_is_shown_his_reach_chances_and_preview():
    table = frag.Table("1....2")
    table.set("Ash", points=2)
    mine = frag_scene(table, "1", preview=tuple(parse("move C1"))).overlays
    assert mine.reach == {(0, 0), (1, 0), (2, 0)}
    assert [who for who, _ in mine.chances] == ["2"]
    assert [plan.cells for plan in mine.plans] == [((0, 0), (1, 0), (2, 0))]
    assert not frag_scene(table).overlays.reach


def test_a_path_in_the_street_goes_step_by_step_and_never_through_a_wall():
    rules, state = mid_game("sidney", "siege", 4)
    scene = scene_of(Board("sidney", rules.view(state, None)))
    assert {trail.look for trail in scene.pieces.trails} >= {LOOKS[1]}
    for trail in scene.pieces.trails:
        assert trail.cells[-1] == state.spots[trail.label][:2]
        for (x, y), onward in zip(trail.cells, trail.cells[1:], strict=False):
            assert max(abs(onward[0] - x), abs(onward[1] - y)) == 1
            assert scene.terrain.at(onward) != "#"


def test_a_figure_that_is_named_is_selected_with_his_reach_and_arc():
    street = streets.Street("A10", "F10")
    overlays = scene_of(Board("sidney", streets.RULES.view(street.state, None), Focus("1a"))).overlays
    assert overlays.selected == ("1a",)
    assert (1, 9) in overlays.reach
    assert (5, 9) in overlays.arc
    assert [who for who, _ in overlays.chances] == ["2a"]


def test_a_plot_marks_just_where_the_man_gets_to_and_only_his_side_sees_his_way():
    table = towns.Table(LONG_STREET, "A1", "AD1")
    [plan] = sniper_scene(table, "red", preview=tuple(parse("move 1a T1"))).overlays.plans
    assert plan.later[-1] == (19, 0)
    table.turn("move 1a T1")
    assert plan.token.cell == table.state.hexes["1a"] == (10, 0)
    assert [trail.cells for trail in sniper_scene(table, "red").pieces.trails] == [plan.cells]
    assert sniper_scene(table, "blue").pieces.trails == sniper_scene(table, None).pieces.trails == ()


async def test_each_frame_of_a_replay_has_its_own_caption_and_time_to_read_it(alice, bob):
    await board_game(alice, bob, "sidney", scenario="raid")
    await alice("done")
    await bob("done")
    await alice("move", who="1a", to="outside")
    await alice("game concede")
    gif = Image.open(io.BytesIO((await (await alice.tries("game replay")).files())["replay.gif"]))
    frames = [(frame.info["duration"], frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    assert len(frames) >= 3
    assert min(pause for pause, _ in frames) >= 1500
    captions = {frame.crop((0, gif.height - 130, gif.width, gif.height)).tobytes() for _, frame in frames}
    assert len(captions) == len(frames)


def as_released(state, **fields):
    stored = {field: value for field, value in state.model_dump(mode="json").items() if field != "traces"}
    return type(state).model_validate_json(json.dumps({**stored, **fields, "format": 1}))


def test_shots_that_the_first_release_stored_are_still_drawn():
    shots = [[[5, 9, 1], [0, 9, 2], False], [[0, 9, 2], [5, 9, 1], True]]
    street = as_released(streets.Street("A10", "F10").state, shots=shots, old_shots=1)
    assert [shot.seat for shot in street.traces.shots] == [street.side.enemy, street.side]
    drawn = scene_of(Board("sidney", streets.RULES.view(street, None))).pieces.shots
    assert drawn == (Shot("", "", (5, 9), (0, 9), hit=False), Shot("", "", (0, 9), (5, 9), hit=True))
    town = as_released(towns.Table(LONG_STREET, "A1", "F1").state, shots=[[[0, 0], [5, 0], True]])
    drawn = scene_of(Board("sniper", towns.RULES.view(town, None))).pieces.shots
    assert drawn == (Shot("", "", (0, 0), (5, 0), hit=True),)
