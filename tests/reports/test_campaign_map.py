"""What a campaign's map shows, as a picture and as text."""

import io
import random
from dataclasses import replace
from itertools import combinations
from typing import get_args

import pytest
from PIL import Image, ImageChops, ImageColor

from reports.card import PHONE_WIDTH, CampaignMap
from reports.pictures import art, boards
from reports.pictures.campaign import layout, signs
from reports.pictures.campaign.curves import cross, xy
from reports.pictures.campaign.painter import MapPainter
from reports.pictures.campaign.style import STREET_PLAN
from reports.pictures.geometry import box_around, overlap
from rules.campaigns.forces import Kit
from rules.campaigns.plan import Area, Establishment, Plan, Scenery, Side
from rules.campaigns.theatre import Theatre

RED, BLUE = (look.colour for look in STREET_PLAN.looks)
LADDER = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 4), (3, 4), (3, 5), (4, 5)]
LATTICE = [(n, n + 3) for n in range(9)] + [(n, n + 1) for n in range(12) if n % 3 < 2]


def campaign(links=LADDER, places=(1, 4), game="sidney", area=lambda n: {}):
    """Makes a map whose homes are its first and last areas. Even forces are the first side's."""
    count = max(map(max, links)) + 1
    areas = tuple(
        Area(
            **{"name": f"Place {n}", "value": 1, "scenario": "any", **area(n)},
            links=tuple(a + b - n for a, b in links if n in (a, b)),
        )
        for n in range(count)
    )
    forces = tuple(Establishment(name="", kit=Kit(weapons=()), side=n % 2, area=at) for n, at in enumerate(places))
    sides = (Side(name="Gang", home=0, goal=(3,)), Side(name="Police", home=count - 1))
    plan = Plan(game=game, sides=sides, areas=areas, forces=forces)
    return CampaignMap(plan, Theatre.at_the_start(plan), [(f"Band {n + 1}", 6) for n in range(len(places))], "Turn 2")


def painted(shown):
    painter = MapPainter(shown, STREET_PLAN)
    painter.paint()
    return painter


def share_of(colour, painter, box):
    part = painter.image.crop(box)
    counts = {found: count for count, found in part.getcolors(part.width * part.height)}
    return counts.get(ImageColor.getrgb(colour), 0) / (part.width * part.height)


def opened(shown):
    return Image.open(io.BytesIO(boards.as_picture(shown).data)).convert("RGB")


def test_ground_is_tinted_by_its_holder():
    shown = campaign()

    def warmth(holder):
        shown.theatre.holders[2] = holder
        painter = painted(shown)
        around = painter.image.crop(box_around(xy(painter.geography.centres[2]), *xy(layout.PLOT)))
        red, _, blue = around.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
        return red - blue

    assert warmth(0) - 10 > warmth(None) > warmth(1) + 10


@pytest.mark.parametrize(("holder", "is_front"), [(1, True), (0, False), (None, False)])
def test_the_front_runs_only_between_enemies(holder, is_front):
    shown = campaign()
    shown.theatre.holders[3] = holder
    painter = painted(shown)
    border = [point for point in painter.geography.borders[1, 3] if overlap((0, 0, *painter.image.size), xy(point) * 2)]
    black = [share_of(art.INK, painter, box_around(xy(point), 2, 2)) == 1 for point in border]
    assert (sum(black) > len(black) / 2) is is_front


def test_a_counter_is_in_its_sides_colour_and_shows_its_strength():
    shown = campaign()
    painter = painted(shown)
    assert share_of(RED, painter, painter.boxes["force", 0]) > 0.15
    assert share_of(BLUE, painter, painter.boxes["force", 1]) > 0.15
    weaker = painted(replace(shown, forces=[("Band 1", 6), ("Band 2", 3)]))
    changed = ImageChops.difference(painter.image, weaker.image).getbbox()
    assert [sign for sign, box in painter.boxes.items() if overlap(box, changed)] == [("force", 1)]


def test_swords_mark_a_battle():
    painter = painted(replace(campaign(places=(3, 3)), battles=[3]))
    assert share_of(art.RED, painter, painter.boxes["battle", 3]) > 0.05


@pytest.mark.parametrize(("force", "colour", "start", "end"), [(0, RED, 1, 3), (1, BLUE, 3, 1)])
def test_an_arrow_follows_the_road_in_its_sides_colour_and_has_a_direction(force, colour, start, end):
    plain, marching = painted(campaign()), painted(replace(campaign(), arrows=[(force, start, end)]))
    road = plain.geography.road(start, end)
    boxes = [box_around(xy(point), 40, 40) for point in road]
    gained = [share_of(colour, marching, box) - share_of(colour, plain, box) for box in boxes]
    assert max(gained) > 0.3
    returning = painted(replace(campaign(), arrows=[(force, end, start)]))
    assert ImageChops.difference(marching.image, returning.image).getbbox()


def test_the_chosen_forces_ways_are_lit_but_not_the_enemys_home():
    painter = painted(replace(campaign(places=(3, 5)), chosen=0))
    lit = [area for area in range(6) if share_of(art.GOLD, painter, painter.boxes["name", area]) > 0.3]
    assert lit == [1, 4]


@pytest.mark.parametrize("small", [False, True])
@pytest.mark.parametrize("name", ["W" * 40, "東京" * 20, "Большая Дмитровка и Кузнецкий мост, угол"])
@pytest.mark.parametrize("at", [None, (50, 50)])
def test_nothing_overlaps_or_is_cropped_on_the_most_crowded_map(name, at, small):
    shown = campaign(LATTICE, places=[4] * 12, area=lambda n: {"name": name, "at": at})
    painter = painted(replace(shown, battles=[4], small=small))
    assert len(painter.boxes) == 12 + 12 + 1
    assert not [pair for pair in combinations(painter.boxes.values(), 2) if overlap(*pair)]
    width, height = painter.image.size
    assert all(box[0] > 0 and box[1] > 0 and box[2] < width and box[3] < height for box in painter.boxes.values())


@pytest.mark.parametrize("seed", range(14))
def test_any_map_has_its_plots_apart(seed):
    dice, count = random.Random(seed), 6 + seed % 7
    links = [(dice.randrange(n), n) for n in range(1, count)]
    shown = campaign(links, area=lambda n: {"at": (dice.randrange(101), dice.randrange(101)) if seed < 7 else None})
    plots = [box_around(xy(centre), *xy(layout.PLOT)) for centre in layout.centres(shown.plan.areas, (0, count - 1))]
    assert not [pair for pair in combinations(plots, 2) if overlap(*pair)]


@pytest.mark.parametrize("links", [LADDER, LATTICE])
def test_a_map_without_positions_has_its_homes_at_opposite_ends_and_no_crossed_roads(links):
    centres = painted(campaign(links)).geography.centres
    assert abs(centres[0] - centres[-1]) > 0.9 * max(abs(a - b) for a, b in combinations(centres, 2))
    assert not any(cross(*(centres[area] for area in one + other)) for one, other in combinations(links, 2))


def test_areas_stand_where_their_positions_say():
    centres = painted(campaign(area=lambda n: {"at": (90 - 40 * (n // 2), 20 + 60 * (n % 2))})).geography.centres
    assert centres[0].real > centres[2].real > centres[4].real
    assert centres[0].imag == centres[2].imag < centres[1].imag


def test_a_river_runs_under_every_bridge_and_dock_and_otherwise_there_is_none():
    wet = {1: "bridge", 4: "docks"}
    land = painted(campaign(area=lambda n: {"scenery": wet.get(n, "farm")})).geography
    assert [n for n, centre in enumerate(land.centres) if min(abs(p - centre) for p in land.river) < 40] == [1, 4]
    assert not painted(campaign()).geography.river


def test_every_scenery_word_has_a_drawing_of_its_own():
    words = get_args(Scenery)
    assert len({art.sprite(f"campaign/{word}", 48).tobytes() for word in words}) == len(words)


def test_a_name_is_made_smaller_before_it_is_cut_and_then_the_key_has_it():
    name = "The Saint Katharine Dock Bonded Store"
    assert signs.lettered(name)[0] == name
    assert signs.lettered("W" * 40)[0].endswith("…")
    assert opened(campaign(area=lambda n: {"name": "W" * 40})).height > opened(campaign()).height


def test_each_game_has_its_own_look():
    assert ImageChops.difference(opened(campaign(game="sidney")), opened(campaign(game="sniper"))).getbbox()


def test_a_panels_map_is_no_taller_than_a_panels_board():
    width, height = opened(replace(campaign(LATTICE), small=True)).size
    assert height <= 680
    assert width >= 1.2 * height


@pytest.mark.parametrize("game", ["sidney", "sniper"])
def test_a_picture_is_light_and_the_same_after_others_have_been_drawn(game):
    shown = campaign(LATTICE, game=game, area=lambda n: {"scenery": get_args(Scenery)[n % 11]})
    first = boards.as_picture(shown).data
    boards.as_picture(replace(shown, battles=[1], chosen=0))
    assert boards.as_picture(shown).data == first
    assert len(first) < 250_000


def test_the_alt_text_says_who_is_where():
    alt = boards.as_picture(replace(campaign(), battles=[4], arrows=[(0, 1, 3)])).alt
    assert "Turn 2. Gang: 0 points; Police: 0 points. Battle at Place 4." in alt
    assert "Place 1 (worth 1), held by Gang: 1 Band 1, 6 men, for Place 3." in alt
    assert "Place 3 (worth 1, goal of Gang), held by nobody." in alt


def test_the_text_lists_areas_under_their_holders_within_a_phones_width():
    text = str(boards.as_text(campaign(area=lambda n: {"name": "W" * 40} if n == 2 else {})))
    assert "Police: 0 points\nE Place 4 (worth 1)\n  roads to C D F\n  2 Band 2, 6 men\n" in text
    assert text.count("W") == 40
    assert max(map(len, text.splitlines())) <= PHONE_WIDTH
