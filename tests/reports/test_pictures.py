"""What is drawn, checked on the pixels."""

import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageColor

from reports.card import Board
from reports.pictures import art, boards, frame, renderer
from reports.pictures.geometry import box_around, overlap
from reports.pictures.ground import ground
from reports.pictures.lettering import readable, words
from reports.pictures.pieces import PiecePainter
from reports.pictures.scene import (
    LOOKS,
    Fallen,
    Focus,
    Overlays,
    Pieces,
    Place,
    Plan,
    Prop,
    Scene,
    Shot,
    Side,
    Terrain,
    Token,
    Trail,
)
from rules.protocol import ALL_SEEING
from rules.registry import RULESETS
from rules.sidney.state import Fate
from tests.support.midgame import mid_game

BUILT_IN = [(rules.game, name) for rules in RULESETS.values() if rules.has_board for name in rules.scenarios]
RED, BLUE = Token("1a", (1, 2), LOOKS[0]), Token("2a", (8, 2), LOOKS[1])
FIELD = Scene(Terrain("stepney", ("." * 10,) * 6), "Move 1", "Win", (Side("Red", LOOKS[0], "1"),), Pieces((RED, BLUE)))


def painted(scene):
    grid = renderer.grid_for(scene)
    painter = PiecePainter(ground(scene.terrain, grid), scene, grid)
    painter.paint()
    return painter


def share_of(colour, image, box):
    pixels = image.crop(box).getcolors(10**6)
    return sum(n for n, rgb in pixels if rgb == ImageColor.getrgb(colour)) / sum(n for n, _ in pixels)


def changes(scene, cell):
    """Says whether a scene differs from the bare field in the middle of a cell."""
    before, after = painted(FIELD), painted(scene)
    box = box_around(after.grid.centre(cell), after.grid.size / 2, after.grid.size / 2)
    return ImageChops.difference(before.image.crop(box), after.image.crop(box)).getbbox() is not None


@pytest.fixture(scope="module", params=BUILT_IN, ids="-".join)
def battle(request):
    game, scenario = request.param
    rules, state = mid_game(game, scenario, 5)
    return boards.scene_of(Board(game, rules.view(state, ALL_SEEING), Focus(whole=True)))


def test_every_figure_is_drawn_where_he_stands_in_his_sides_colour(battle):
    painter = painted(battle)
    assert len(battle.pieces.tokens) >= 2
    for token, place in painter.places.items():
        assert place == painter.grid.centre(token.cell) or token.floor > 1
        assert share_of(token.look.colour, painter.image, box_around(place, painter.size, painter.size)) > 0.12


def test_every_name_is_written_whole_and_clear_of_tokens_and_of_other_names(battle):
    painter = painted(battle)
    written = painter.labels.written
    names = {place.name for place in battle.places} | {token.name for token in battle.pieces.tokens if token.name}
    assert names <= {text for text, _ in written}
    tokens = [box_around(place, painter.size, painter.size) for place in painter.places.values()]
    for index, (_, box) in enumerate(written):
        assert min(box) >= 0 and box[2] <= painter.image.width and box[3] <= painter.image.height
        assert not any(overlap(box, other) for other in (*tokens, *(box for _, box in written[:index])))


@pytest.mark.parametrize(
    "pieces",
    [
        {"fallen": (Fallen("2b", (4, 2), LOOKS[1]),)},
        {"props": (Prop("fire", (4, 2)),)},
        {"props": (Prop("blood", (4, 2)),)},
        {"trails": (Trail("1a", ((5, 2), (4, 2), (3, 2), (2, 2), (1, 2)), LOOKS[0]),)},
        {"shots": (Shot("1a", "2a", (1, 2), (8, 2), hit=False),)},
    ],
)
def test_what_happened_is_drawn_where_it_happened(pieces):
    scene = replace(FIELD, pieces=replace(FIELD.pieces, **pieces))
    assert changes(scene, (4, 2))
    assert not changes(scene, (4, 4))


@pytest.mark.parametrize(
    "overlays",
    [
        Overlays(reach=frozenset({(4, 2)})),
        Overlays(arc=frozenset({(4, 2)})),
        Overlays(danger=frozenset({(4, 2)})),
        Overlays(pins=((4, 2),)),
        Overlays(plans=(Plan(replace(RED, cell=(4, 2)), ((1, 2), (4, 2))),)),
    ],
)
def test_an_overlay_marks_its_own_cells(overlays):
    scene = replace(FIELD, overlays=overlays)
    assert changes(scene, (4, 2))
    assert not changes(scene, (4, 4))


def test_fog_covers_only_what_is_unseen():
    scene = replace(FIELD, seen=frozenset({(4, 4)}))
    assert changes(scene, (4, 2))
    assert not changes(scene, (4, 4))


@pytest.mark.parametrize("hit", [True, False])
def test_only_a_hit_is_red_and_spelt_out(hit):
    scene = replace(FIELD, pieces=replace(FIELD.pieces, shots=(Shot("1a", "2a", (1, 2), (8, 2), hit),)))
    painter = painted(scene)
    assert (share_of(art.RED, painter.image, box_around(painter.grid.centre((4, 2)), 40, 4)) > 0.9) is hit
    assert scene.hits == (["1a hit 2a"] if hit else [])


def test_whoever_steps_where_another_has_just_fallen_does_not_look_hit():
    shot, fallen = Shot("1a", "2a", (4, 2), RED.cell, hit=True), Fallen("2a", RED.cell, LOOKS[1], just_now=True)
    painter = painted(replace(FIELD, pieces=Pieces((RED,), (fallen,), shots=(shot,))))
    cross = box_around(painter.falls[RED.cell], painter.size * 0.6, painter.size * 0.6)
    assert not overlap(cross, box_around(painter.places[RED], painter.size, painter.size))
    assert share_of(LOOKS[1].colour, painter.image, cross) > 0.1


def test_the_strip_shows_every_colour_that_a_sides_tokens_have():
    rules, state = mid_game("sidney", "siege", 0)
    for figure in state.unit("4").figures:
        figure.fate, state.spots[figure.id] = Fate.STANDING, state.spots["1a"]
        state.facings[figure.id] = state.facings["1a"]
    scene = boards.scene_of(Board("sidney", rules.view(state, ALL_SEEING), Focus()))
    strip = frame.strip(scene.turn, scene.goal, scene.sides, 900)
    colours = {token.look.colour for token in scene.pieces.tokens}
    assert len(colours) == 3 and all(share_of(colour, strip, strip.getbbox()) for colour in colours)


def test_figures_on_two_floors_of_one_square_both_show():
    painter = painted(replace(FIELD, pieces=Pieces((RED, replace(BLUE, cell=RED.cell, floor=2)))))
    (_, below), (_, above) = painter.places.values()
    assert below - above > painter.size * 0.7


def test_on_a_huge_map_the_picture_crops_to_tokens_that_a_phone_can_read():
    near = Pieces((replace(RED, cell=(60, 70)), replace(BLUE, cell=(75, 74))))
    scene = replace(FIELD, terrain=Terrain("arena", ("." * 100,) * 100), pieces=near)
    painter = painted(scene)
    assert all(painter.grid.window.holds(token.cell) for token in near.tokens)
    assert painter.size * 400 / renderer.picture(scene).width >= 20


@pytest.mark.parametrize("text", ["Café", "Łódź", "Αθήνα", "Москва", "<b>&amp;"])
def test_latin_greek_and_cyrillic_are_drawn_as_they_are(text):
    assert readable(text) == text
    assert len({words(letter, 30, art.INK).tobytes() for letter in f"{text}?"}) == len(set(text)) + 1


@pytest.mark.parametrize(("text", "spelt"), [("東京", "DongJing"), ("Cafe\u0301", "Café"), ("שלום", "slvm")])
def test_other_scripts_are_spelt_in_latin_letters(text, spelt):
    assert readable(text) == spelt


def test_a_long_name_in_a_corner_is_not_cropped():
    painter = painted(replace(FIELD, places=(Place("The Worshipful Company of Brewers", (0, 0)),)))
    [(_, box)] = painter.labels.written
    assert min(box) >= 0


@pytest.mark.parametrize(("game", "scenario"), [("frag", "foundry"), ("sidney", "siege"), ("sniper", "patrol")])
def test_the_file_is_small_and_its_description_and_text_form_name_every_figure(game, scenario):
    rules, state = mid_game(game, scenario, 5)
    board = Board(game, rules.view(state, ALL_SEEING))
    file, text = boards.as_picture(board), str(boards.as_text(board))
    assert len(file.data) <= 200_000
    assert Image.open(io.BytesIO(file.data)).format == "PNG"
    for token in boards.scene_of(board).pieces.tokens:
        assert token.label in file.alt and token.label in text
