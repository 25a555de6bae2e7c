"""Cards from the players' own file: those that change a stat, and those played as text."""

import pytest

from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.steps import Step
from referee.scenarios.setups import filled
from reports.card import plain
from reports.frag import status
from rules.files.documents import read_document
from rules.files.merging import with_tables
from rules.frag.board import decks
from rules.frag.computer.player import veteran
from rules.frag.events import Boosted, TextPlayed, WoreOff
from rules.refusal import Refusal
from rules.rulings import Marker
from rules.scenario import revised
from tests.rules.frag.boards import RULES, RealTable, Table
from tests.support.contract import play_at_random

SHEET = """name,effect,copies,amount,turns,text
Steady hand,Accuracy,2,+2,2 turns,
Boots,speed,2,1,1,
Eye on you,accuracy,2,-2,1,
Glue,speed,2,−4,,
Body armor,health,2,2,1,
Card shark,health,2,-3,1,
Lag,text,4,,,"Cancel one attack, *now*."
"""


def cards_from(sheet):
    return with_tables(RULES, RULES.scenarios["foundry"], read_document(sheet.encode())).cards


CARDS = cards_from(SHEET)


def board(drawing="1.....2"):
    table = Table(drawing, cards=CARDS)
    table.state.hands = {"1": [card.name for card in CARDS.gadgets[:5]], "2": ["Lag", "Boots"]}
    return table


@pytest.fixture(params=["board", "tabletop"])
def table(request):
    return board() if request.param == "board" else RealTable(cards=CARDS)


def end_turn(table):
    table.state.mover.points = 0
    table("done")


def shown(table, who):
    return "\n".join(map(plain, status.forces(table.view(who), table[who].id)))


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("X,speed,0,,", "other than 0"),
        ("X,heal,-1,,", "1 or more"),
        ("X,heal,1,2,", "cannot have turns"),
        ("X,text,,,", "needs its text"),
        ("X,speed,1,,Run", "only if its effect is text"),
        ("X,text,,," + "y" * 301, "300"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused_with_its_line(row, reason):
    with pytest.raises(Refusal, match=f"Line 2.*{reason}"):
        cards_from(f"name,effect,amount,turns,text\n{row}")


def test_accuracy_counts_from_this_turn_and_wears_off_as_a_turn_begins(table):
    table("do play steady hand")
    assert table.said == "Ash plays the Steady hand: Accuracy +2 for 2 turns, now 5."
    assert table["Ash"].attacks == 3
    assert "Steady hand: Accuracy +2 for 1 more turn" in shown(table, "Ash")
    table("fire" if table.rules.has_board else "fire range:6", "hit 1 1 1 1 1")
    assert "on 5 dice" in table.said
    for _ in range(3):
        end_turn(table)
    assert "Accuracy +2 until next turn" in shown(table, "Ash")
    end_turn(table)
    assert "The Steady hand on Ash wears off: Accuracy 3." in table.said
    assert table["Ash"].attacks == 2


def test_speed_counts_from_the_next_movement_roll(table):
    table("do play boots")
    dice = []
    for _ in range(2):
        end_turn(table)
        end_turn(table)
        dice.append(len(table.events[-1].roll.faces))
    assert dice == [3, 2]


def test_a_card_on_an_enemy_counts_the_enemys_turns(table):
    table("do play eye on you on bolt")
    end_turn(table)
    assert (table["Bolt"].accuracy, table["Bolt"].attacks) == (1, 1)
    end_turn(table)
    end_turn(table)
    assert (table["Bolt"].accuracy, table["Bolt"].attacks) == (3, 2)


def test_a_card_with_no_turns_lasts_until_a_frag(table):
    table("do play glue on 2")
    for _ in range(4):
        end_turn(table)
    assert table["Bolt"].speed == 1
    table.referee("rule", who="Bolt", fate="killed")
    assert "The Glue on Bolt wears off." in table.said and table["Bolt"].speed == 2


@pytest.mark.parametrize(("wounds", "left"), [(0, 2), (2, 2), (3, 1)])
def test_extra_health_is_lost_first(table, wounds, left):
    table("do play body armor")
    assert "Health 4 of 4" in shown(table, "Ash")
    table["Ash"].health -= wounds
    end_turn(table)
    end_turn(table)
    assert f"Health {left} of 2" in shown(table, "Ash")


@pytest.mark.parametrize("health", [1, 2])
def test_a_card_never_frags_and_gives_back_only_what_it_took(health):
    table = RealTable(cards=CARDS)
    table.set("Bolt", health=health)
    table("do card shark on Bolt")
    assert table["Bolt"].health == 1
    for _ in range(3):
        end_turn(table)
    assert table["Bolt"].health == health


def test_cards_in_effect_are_limited_and_wait_for_ones_own_turn():
    table = RealTable(cards=CARDS)
    for card in CARDS.gadgets[:5]:
        table(f"do play {card.name}")
    assert "already" in table.refused("do play boots")
    assert "5 cards in effect" in table.refused("do play card shark")
    assert "It is Ash's turn" in table.refused("do play boots", by="Bolt")


def test_a_card_in_effect_is_not_among_the_discards():
    table = board()
    table("do play boots")
    decks.draw(table.state, table["Ash"], "gadget", SeededDice(0))
    assert "Boots" not in table.state.decks["gadget"] + table.state.hands["1"]


@pytest.mark.parametrize("asked", [False, True])
def test_a_card_of_text_out_of_turn_changes_nothing_else(table, asked):
    table("move B1" if table.rules.has_board else "move points:1")
    if asked:
        table.camp("Bolt", 12, "ask")
        table("done")
    before = table.state.model_dump(exclude={"hands"})
    assert 'do 2 "play Lag"' in table.offered("Bolt").values()
    table("do play lag", by="Bolt")
    assert table.said.startswith("Bolt plays the Lag: “Cancel one attack, *now*.”")
    assert table.state.model_dump(exclude={"hands"}) == before


def test_on_the_board_a_card_of_text_comes_from_the_hand():
    table = board()
    table.referee("rule", who="Bolt", fate="killed")
    table("do play lag", by="Bolt")
    assert table.refused("do play lag", by="Bolt") == "You hold no Lag. Your hand: Boots."
    assert "from your hand" in table.refused("do card Insta-spawn")


def test_on_the_tabletop_any_words_can_be_a_card():
    table = RealTable(3)
    assert table.advice("do play Insta-spawn") == "do what:card …"
    table("do card Insta-spawn on my armor", by="Bolt")
    assert table.events == [TextPlayed(name="Bolt", text="Insta-spawn on my armor")]
    assert table("do car") == ["CardPlayed"]
    assert "Say what the card is" in table.refused("do card")
    assert "at most 300" in table.refused("do card " + "y" * 301)
    table("concede", by="Crag")
    assert "out of the game" in table.refused("do card Lag", by="Crag")


@pytest.mark.parametrize("rules", [RULES, RealTable.rules])
def test_random_play_with_such_cards_keeps_the_contract(rules):
    scenario = revised(next(iter(rules.scenarios.values())), cards=CARDS, round_limit=12)
    games = (play_at_random(rules, filled(rules, scenario, 4), seed, check_every=25) for seed in range(2))
    seen = {type(event) for game in games for _, events, _ in game for event in events}
    assert {Boosted, WoreOff, TextPlayed} <= seen


def test_the_veteran_plays_such_cards_under_markers_and_is_never_refused():
    scenario = filled(RULES, revised(RULES.scenarios["airlock"], cards=CARDS, round_limit=8), 3)
    dice, seen = SeededDice(1), set()
    state, _ = RULES.setup(scenario, dice)
    state.hands["1"] += [card.name for card in CARDS.gadgets]
    kinds = (("1", "fire", -7), ("2", "fired at", -9), ("3", "melee", -9), ("3", "fire", 9))
    state.markers = tuple(Marker(who=(who,), called=who, label="x", amount=n, on=on) for who, on, n in kinds)
    while not state.result:
        [decision] = RULES.pending(state)
        for order in veteran(RULES.view(state, decision.seat), decision):
            state, events, _ = steps.take(RULES, state, Step(seat=decision.seat, order=order), dice)
            seen |= {event.stat for event in events if isinstance(event, Boosted)}
            if state.result or state.mover_id != decision.seat:
                break
    assert seen == {"health", "speed", "accuracy"}
