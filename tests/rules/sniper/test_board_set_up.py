"""The secret set-up."""

import random
from itertools import islice

import pytest

from referee.computer.simulation import SeededDice, play_out
from referee.game import steps
from referee.game.steps import Step
from referee.journal.verify import verify
from reports.card import plain
from reports.sniper import status, summary
from rules.grids.cells import name
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.scenario import revised
from rules.sniper.computer.player import veteran
from rules.sniper.forces import Side
from tests.rules.frag.test_board_secrecy import in_full
from tests.rules.sniper.test_board_secrecy import COMPLETIONS, LOOKS, TRIES, shown
from tests.rules.sniper.towns import RULES, SPLIT, STREET, Table
from tests.support.contract import play_at_random
from tests.support.harness import exported, serving
from tests.support.phone import Phone, all_known_to
from tests.support.waiting import game

ZONES = {"red": ["A1-F1"], "blue": ["A3-F3"]}


def setting_up(drawing=SPLIT, seed=0, **options):
    options = {"zones": ZONES, "secret_setup": True, **options}
    return Table(drawing, "A1, B1", "A3, B3", dice=SeededDice(seed), **options)


def secret(scenario):
    return revised(RULES.scenarios[scenario], secret_setup=True)


def take(state, seat, order):
    return steps.take(RULES, state, Step(seat=seat, order=order), SeededDice(0))


@pytest.mark.parametrize("scenario", RULES.scenarios.values(), ids=RULES.scenarios)
def test_each_built_in_scenario_offers_it_and_has_it_off(scenario):
    assert scenario.lobby_switches == {"secret_setup": "Secret set-up"}
    assert not scenario.secret_setup


def test_a_move_sets_a_man_down_and_the_rest_stay_where_the_dice_put_them():
    table = setting_up()
    others = table.at("2a", "2b")
    assert [decision.key for decision in RULES.pending(table.state)] == ["setup", "setup"]
    assert take(table.state, "red", Order.of("move", who="1a", to="D1")).action.edit
    table.turn("move 1a D1 face:W; move 1b D1")
    assert (table.at("1a"), table.state.facings["1a"]) == ("D1", "W")
    assert table.at("1b") in ("C1", "E1")
    assert table.at("2a", "2b") == others
    assert [event.turn for event in table.told("TurnBegan")] == [1]
    assert len({setting_up(seed=seed).at("2a", "2b") for seed in range(8)}) > 4


def test_a_man_who_is_not_placed_makes_way_and_comes_back_when_the_other_is_cleared():
    table = setting_up()
    before = table.at("1a", "1b")
    table.order("red", f"move 1a {table.at('1b')}")
    assert table.at("1a") == before.split()[1] != table.at("1b")
    table.order("red", "do 1a clear")
    assert table.at("1a", "1b") == before


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move 1a G1", "G1 is outside your zone, which is A1-F1"),
        ("move 1a A2", "A2 is a wall"),
        ("move 1a B1 C1", "one hex"),
        ("move 1a 2a", "has not been seen"),
        ("camp 1a", "still setting up"),
        ("melee who:1a", "target:2a"),
        ("done; move 1a C1", "handed in your set-up"),
    ],
)
def test_what_cannot_be_done_in_the_set_up(line, reason):
    assert reason in setting_up().refused("red", line)


def test_a_referee_changes_no_man_until_it_is_over():
    for order in (Order.of("set", who="2a", field="prone", value="yes"), Order.of("rule", who="2a", fate="killed")):
        with pytest.raises(Refusal, match="not on the board yet"):
            take(setting_up().state, REFEREE, order)


def test_the_box_makes_the_same_set_up_again_and_an_undo_keeps_it():
    table = setting_up()
    table.order("red", "move 1 E1 face:NW")
    box, placed = table.box("red"), table.state.placed
    table.order("red", f"move 1b A1\n{box}")
    assert table.state.placed == placed
    earlier = table.state
    table.order("red", "done")
    table.order("blue", "move 2a F3")
    table.state = RULES.rewound(earlier, table.state)
    assert (table.state.finished, table.at("2a")) == ([], "F3")


def test_nobody_is_seen_until_both_have_handed_in_and_then_only_if_he_is_in_sight():
    table = setting_up(STREET)
    table.order("red", "done")
    assert set(table.view("red").hexes) == {"1a", "1b"}
    before = table.state
    table.order("blue", "done")
    assert table.view("red").in_sight == ["1a", "1b", "2a", "2b"]
    assert RULES.reveals(before, table.state)

    hidden = setting_up()
    hidden.turn()
    hidden.turn("camp 1")
    view = hidden.view("red")
    assert (set(view.hexes), view.last_seen, hidden.view(None).hexes) == ({"1a", "1b"}, {}, {})
    assert "2a unseen" in " ".join(map(plain, status.forces(view, "blue")))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"zones": {}}, "needs zones for both sides"),
        ({"zones": {**ZONES, "blue": ["F1-F3"]}}, "F1 is in both"),
        ({"zones": {**ZONES, "blue": ["A2-F2"]}}, "at least two open hexes"),
        ({"zones": {**ZONES, "blue": ["A3"]}}, "two corners"),
    ],
)
def test_zones_that_will_not_do(options, reason):
    with pytest.raises(ValueError, match=reason):
        setting_up(**options)


def test_a_side_too_large_for_its_zone_cannot_start():
    crowd = Order.of("squad", name="Crowd", side="blue", men=20)
    with pytest.raises(Refusal, match="Crew has 25 men, and its zone has room for 15"):
        RULES.enlist(secret("ambush"), crowd).scenario.check_ready()


class Scattering(SeededDice):
    """Throws the same for one side whatever the seed, and keeps what it was asked for."""

    def __init__(self, varied, seed):
        super().__init__(0)
        self.varied, self.other, self.asked = varied, SeededDice(seed), []

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        assert sealed
        self.asked.append((purpose, count, sides))
        usual = super().throw(purpose, count, sides, sealed=sealed)
        return self.other.throw(purpose, count, sides, sealed=sealed) if len(self.asked) == self.varied else usual


def known_during_set_up(scenario, side, seed):
    """Gives all that a side and an onlooker get while the enemy sets up at random, and where the enemy ends up."""
    chooser, dice = random.Random(seed), Scattering(list(Side).index(side.enemy) + 1, seed)
    state, events = RULES.setup(scenario, dice)
    for sharer in list(state.sharing):
        state, more, _ = take(state, sharer, Order.of("done"))
        events += more
    man, enemy = state.able(side)[0].id, state.able(side.enemy)[0].id
    lines = f"move {man} objective; move {man} {enemy}; fire {man} {enemy}; camp {man}"
    for who in state.able(side.enemy)[:seed]:
        cell = chooser.choice(sorted(scenario.zone(side.enemy)))
        state = take(state, side.enemy, Order.of("move", who=who.id, to=name(cell))).state
    state, more, _ = take(state, side.enemy, Order.of("done"))
    known = [dice.asked, [event for event in events + more if side in (event.audience or Side)]]
    known.append(veteran(RULES.view(state, side), RULES.pending(state)[0]))
    for viewer in (side, None):
        view = RULES.view(state, viewer)
        known += [shown(state, viewer, lines), summary.headline(view, viewer), summary.score(view, viewer)]
    return known, state.hexes


@pytest.mark.parametrize(("scenario", "side"), [("patrol", Side.BLUE), ("block", Side.RED), ("ambush", Side.BLUE)])
def test_nothing_known_to_the_enemy_or_an_onlooker_depends_on_a_set_up(scenario, side):
    (one, hexes), (other, other_hexes) = (known_during_set_up(secret(scenario), side, seed) for seed in (1, 4))
    assert hexes != other_hexes
    assert one == other


async def in_secret(server):
    referee, red, blue = map(server.player, ("referee", "red", "blue"))
    lobby = await referee("game new", game="sniper", mode="board", scenario="block", switches="secret_setup:on")
    await red.press(lobby, "Join Red")
    await blue.press(lobby, "Join Blue")
    await referee("game start")
    return red, blue


async def received(database, garrison):
    """What Red and an onlooker get up to turn 2, with the garrison in its back rooms, and then Blue's own panel."""
    async with serving(database) as server:
        red, blue = await in_secret(server)
        onlooker, answers, words = server.player("onlooker"), [], []
        await blue("orders", lines=f"{garrison}; done")
        answers.append(await red("move", who="1", to="A3"))
        for _ in range(2):
            for person in (red, onlooker):
                answers += [await person.tries("orders", lines=line) for line in TRIES[1:5]]
                answers += [await person.tries(command) for command in LOOKS]
                words += [await person.completions(command, option) for command, option in COMPLETIONS]
            answers.append(await red("done"))
        await blue("done")
        messages = [*server.posts(), *(message for answer in answers for message, _ in answer.parts)]
        return [*[await in_full(message) for message in messages], words], await all_known_to(blue)


async def test_nothing_sent_to_the_enemy_or_an_onlooker_depends_on_a_set_up(tmp_path):
    one, own = await received(tmp_path / "1.db", "move 2 T6")
    other, other_own = await received(tmp_path / "2.db", "move 2a-b S5 face:E; move 2c-e T7")
    assert own != other_own
    for first, second in zip(one, other, strict=True):
        assert first == second


async def test_a_set_up_by_taps_can_be_undone_and_cleared_and_replays(server):
    red, blue = await in_secret(server)
    phone = Phone(red)
    await phone.open()
    await phone.pick("Who", "1a")
    for cell in ("B2", "A9"):
        await phone.tap("Place")
        await phone.go_to(cell)
        assert f"1a at {cell}" in phone.text
        await phone.tap("Confirm")
        await phone.pick("Who", "1a")
    await phone.tap("Undo")
    assert name(game(server).state.hexes["1a"]) == "B2"
    await phone.pick("Who", "1a")
    await phone.tap("Clear")
    assert game(server).state.placed == {}
    await phone.tap("Hand in")
    assert "You have placed nobody" in phone.text
    await phone.tap("Back")
    await phone.tap("Suggest")
    await phone.tap("Confirm")
    await blue("done")
    await phone.open()
    assert "Move" in phone.buttons
    await blue("game concede")
    assert verify(await exported(blue)).not_replayed is None


@pytest.mark.parametrize("scenario", RULES.scenarios)
def test_random_play_keeps_the_contract(scenario):
    played = list(islice(play_at_random(RULES, secret(scenario), 2, check_every=2), 40))
    assert any(before.placed for before, _, _ in played)
    assert not played[-1][2].setting_up


def test_the_veteran_garrisons_the_objective_and_sets_up_differently_each_game():
    set_ups = set()
    for seed in range(4):
        state, _ = RULES.setup(secret("block"), SeededDice(seed))
        for order in veteran(RULES.view(state, "blue"), RULES.pending(state)[1]):
            state = take(state, "blue", order).state
        garrison = tuple(state.hexes[man.id] for man in state.able("blue"))
        assert set(garrison) <= state.scenario.objective_hexes
        set_ups.add(garrison)
    assert len(set_ups) > 2


def test_veterans_finish_a_game_with_no_order_refused():
    outcome = play_out("sniper", secret("ambush"), ["veteran"] * 2, "1")
    assert outcome.result
    assert not outcome.refused


@pytest.mark.parametrize("make", [setting_up, lambda: Table(STREET, "A1, B1", "Z1")])
def test_the_veteran_names_a_man_in_every_order_and_clears_only_by_name(make):
    table = make()
    table.order("red", "move 1b D1")
    *orders, done = veteran(table.view("red"), RULES.pending(table.state)[0])
    assert (orders[0], done) == (Order.of("do", who="1b", what="clear"), Order.of("done"))
    assert {order.get("who") for order in orders} == {"1a", "1b"}
