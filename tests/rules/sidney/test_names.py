"""Figures with names of their own."""

import pytest

from referee.journal.verify import verify
from reports.card import plain
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import briefly, told
from rules.orders import Order
from rules.refusal import Refusal
from rules.sidney.events import Moved
from tests.rules.sidney.conftest import Siege
from tests.rules.sidney.streets import RULES, SIEGE, Street, Table, TypedDice
from tests.support.harness import exported, opening
from tests.support.phone import Phone
from tests.support.traces import forget, traces

SIDNEY = PRESENTATIONS["sidney"]


def text(lines):
    return "\n".join(map(plain, lines))


def named(who, names, scenario=SIEGE):
    return RULES.enlist(scenario, Order.of("name", who=who, names=names)).scenario


@pytest.fixture
def table():
    table = Table()
    table.referee("name", who="Gang", names="Fritz, Joseph, Peter the Painter")
    table.referee("name", who="2a", names="Bentley")
    return table


def test_names_given_in_the_lobby_reach_the_roster_and_the_game():
    scenario = named("Fritz,1b-c", "-, , Peter", named("Gang", "Fritz, Joseph"))
    assert "Joseph (1b), Peter (1c)" in text(SIDNEY.roster(scenario, "anarchists"))
    state, _ = RULES.setup(scenario, TypedDice(""))
    assert [figure.name for figure in state.figures(["1a", "1b", "1c", "1d"])] == [None, "Joseph", "Peter", None]


def test_a_replaced_unit_keeps_as_many_names_as_it_has_figures():
    smaller = Order.of("unit", name="Gang", figures=1, weapon="rifle", **{"class": "anarchists"})
    assert RULES.enlist(named("Gang", "Fritz, Joseph"), smaller).scenario.units[0].names == ("Fritz",)


@pytest.mark.parametrize(
    ("who", "names", "reason"),
    [
        ("1a-b", "A, B, C", "3 names for 2 figures"),
        ("1a-b", "Fritz, fritz", "already a unit or figure"),
        ("1a", "Guards", "already a unit or figure"),
        ("1a", "2b", "mistaken for an id"),
        ("1a", "x" * 41, "at most 40"),
        ("1a", ",", "with commas between"),
        ("1a,2a", "A, B", "one unit at a time"),
        ("1z", "A", "There is no"),
    ],
)
def test_a_bad_name_is_refused_before_and_during_a_game(who, names, reason):
    with pytest.raises(Refusal, match=reason):
        named(who, names)
    with pytest.raises(Refusal, match=reason):
        Table().referee("name", who=who, names=names)


def test_a_name_works_wherever_an_id_does(table):
    assert table("move Peter the Painter up").one(Moved).ids == ("1c",)
    moved = table("move Fritz, Joseph,1d-e Rising Sun").one(Moved)
    assert (moved.ids, moved.to) == (("1a", "1b", "1d", "1e"), "Rising Sun")
    fired = table("fire fri Bentley range:6").shot
    assert (fired.firer, fired.target) == ("1a", "2a")
    assert table.referee("rule", who="Joseph", fate="killed").losses[0].figures == ("1b",)
    assert "Fritz (1a) has fired" in table.refused("fire Fritz 2 range:6")


def test_a_name_is_shown_with_its_id(table):
    happened = table("fire Fritz,1d 2 range:6", "6 6")
    assert "Fritz (1a) and Gang 1d fired on Constables: 2 hits (Bentley (2a) and 2b fell)" in text(told(happened))
    assert "Fritz (1a) and 1d: Pistols at 6 in" in text(told(happened))
    assert "shot down Bentley (2a) and Constables 2b" in text(briefly(happened))
    assert SIDNEY.summary.news(happened, table.state, "authorities").startswith("You lost Bentley (2a) and 2b.")
    assert "Bentley (2a) fell" in text(SIDNEY.forces(table.state, "authorities"))
    table("move 1a-b")
    assert "Could not make that move: Fritz (1a) and Joseph (1b)." in text(told(table("move 1a-d")))


def test_a_march_names_its_figures():
    street = Street("C12 D12", "K12")
    assert text(told(street.referee("name", who="1b", names="Fritz"))) == "Gang named Fritz (1b)."
    assert "Fritz (1b) at E12" in text(told(street("move Fritz E12")))


def test_many_long_names_do_not_crowd_the_losses_out_of_a_ping(table):
    table.referee("name", who="4", names=", ".join(letter * 40 for letter in "abcdefgh"))
    happened = table.referee("rule", "6 " * 7, who="4a-g", fate="killed")
    assert "(4f) and Guards 4g" in text(told(happened))
    assert SIDNEY.summary.news(happened, table.state, "authorities").startswith("You lost 7 of Guards.")


@pytest.mark.parametrize(
    ("filename", "content"),
    [
        (
            "forces.csv",
            'name,class,figures,weapon,names\nGang,1,3,"1 rifle, 2 pistol","Fritz, -, Peter"\nCops,3,2,rifle,',
        ),
        (
            "forces.toml",
            'game = "sidney"\nunits = [{ name = "Gang", class = 1, figures = 3, weapon = "Rifle, 2 Pistols", '
            'names = ["Fritz", "", "Peter"] }, { name = "Cops", class = 3, figures = 2, weapon = "rifle" }]',
        ),
    ],
)
async def test_a_file_arms_and_names_figures(alice, filename, content):
    await alice("game new", game="sidney", mode="tabletop", file=(filename, content.encode()))
    await alice("game start")
    gang = [(figure.name, figure.weapon) for figure in Siege(alice).figures("Gang")]
    assert gang == [("Fritz", "rifle"), (None, "pistol"), ("Peter", "pistol")]


async def test_a_sheet_may_still_head_its_units_with_names(alice):
    sheet = b"names,class,figures,weapon\nLetts,1,3,pistol\nCops,3,2,rifle"
    await alice("game new", game="sidney", mode="tabletop", file=("forces.csv", sheet))
    await alice("game start")
    assert [unit.name for unit in Siege(alice).state.units] == ["Letts", "Cops"]


async def test_a_named_figure_fires_from_the_panel_with_a_modifier(alice):
    await opening(alice)
    gang = {"name": "Gang", "side": "anarchists", "class": "1", "figures": 2, "weapon": "pistol", "names": "Fritz"}
    await alice("roster unit", **gang)
    await alice("game start")
    phone = Phone(alice)
    await phone.open()
    await phone.pick("Who", "Fritz (1a)")
    await phone.tap("Fire")
    await phone.pick("Range", "up to 6")
    await phone.pick("Modifier", "−1")
    assert "1 shot, 33% to hit. With a ruling −1." in phone.text
    fired = (await Siege(alice).record(phone.tap("Confirm"))).shot
    assert (fired.firer, fired.roll.needs) == ("1a", 5)


async def test_a_figure_loses_the_name_of_someone_who_is_forgotten_and_the_game_replays(server, alice):
    zelda = server.player("Zelda")
    await opening(alice)
    await zelda("game join", seat="Anarchists")
    gang = {"name": "Gang", "side": "anarchists", "class": "1", "figures": 3, "weapon": "pistol", "names": "Zelda, Max"}
    await zelda("roster unit", **gang)
    await alice("game start")
    await zelda("orders", lines="move Zelda,Max up; move 1; fire Zelda 2 range:6; done")
    await alice("fire", who="4", target="Zelda", range="6")
    await forget(zelda)
    assert traces(server, "zelda") == []
    await alice("game concede")
    assert verify(await exported(alice)).not_replayed is None
