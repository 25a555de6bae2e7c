"""What Frag says: its events, its prompts, and its status and private panels."""

import pytest

from referee.computer.simulation import SeededDice
from referee.scenarios import setups
from reports.card import plain, spans_of
from reports.frag import status
from reports.wording.dispatch import told
from rules.dice.rolls import Roll
from rules.dice.throws import Throw
from rules.events import Event
from rules.frag import corrections, events
from rules.frag.tabletop.ruleset import FragTabletop
from rules.protocol import Correct
from rules.text.spans import Command, InDiscord, as_string
from tests.rules.frag.boards import FRAG, HARMLESS, RULES, WOUND, Table, ambush


def text(lines):
    return "\n".join(plain(line) for line in lines)


def said(table):
    return text(told(table.events))


def prompt(state, rules=RULES):
    [decision] = rules.pending(state)
    return as_string(decision.prompt)


def rolled(*faces, needs=None):
    throw = Throw(number=1, source="open", purpose="any", sides=6, faces=faces)
    return Roll(throws=(throw,), seat="1", rule="any", needs=needs)


def reserve_rolled(reserve, attacks=1, mover_alive=True):
    return events.ReserveRolled(
        camper="Red", mover="Blue", roll=rolled(3), reserve=reserve, points=7, attacks=attacks, mover_alive=mover_alive
    )


def played(card, effect, amount, **more):
    return events.CardPlayed(name="Red", card=card, effect=effect, amount=amount, **more)


def walked(how):
    return events.Walked(name="Blue", how=how, start="A2", end="A1", spent=1, left=7)


FIRST_LINES = [
    (events.TurnBegan(name="Blue", round=2, roll=rolled(5, 3), attacks=2), "Round 2: Blue rolls 8 to move"),
    (
        events.TurnBegan(name="Blue", round=2, roll=rolled(5, 3), attacks=2, respawned=True),
        "Round 2: Blue respawns and rolls 8 to move",
    ),
    (events.TurnEnded(name="Red", reserve=12, attacks=2), "Red camps, holding 12 points and 2 attacks."),
    (events.TurnEnded(name="Red", reserve=12, attacks=0), "Red ends the turn."),
    (events.Moved(name="Red", spent=2, left=5), "Red moves: 2 points spent, 5 left."),
    (events.Fragged(name="Blue", by="Red", frags=1), "💀 Blue falls, and will be back next turn. Red has 1 frag."),
    (
        events.Fragged(name="Blue", by="Red", frags=2, out=True),
        "💀 Blue falls, and is out of the game. Red has 2 frags.",
    ),
    (
        events.Fragged(name="Blue", dropped=("Carbine",)),
        "💀 Blue falls, and will be back next turn. Nobody scores. Dropped: Carbine.",
    ),
    (reserve_rolled(9), "Off the reserve: #1 [3] leaves 9. That is still more than 7: Red may fire again."),
    (reserve_rolled(7), "Off the reserve: #1 [3] leaves 7. That is not more than 7, so Blue goes on."),
    (
        reserve_rolled(8, attacks=0),
        "Off the reserve: #1 [3] leaves 8. That is still more than 7, but Red has no attack left, so Blue goes on.",
    ),
    (reserve_rolled(8, mover_alive=False), "Off the reserve: #1 [3] leaves 8."),
    (events.HeldUp(name="Blue", about_to="attack"), "Blue is about to attack, but a camper may shoot first."),
    (events.HeldUp(name="Blue", about_to="go_on"), "Blue is about to go on, but a camper may shoot first."),
    (
        events.HeldUp(name="Low", about_to="shoot", target="Blue"),
        "Low is about to shoot at Blue, but a camper may shoot first.",
    ),
    (events.Stopped(name="Blue", after=2, left=5), "Blue is seen 2 points into the move, and stops there with 5 left."),
    (events.Passed(name="Red", has_fired=False), "Red does not shoot."),
    (events.Passed(name="Red", has_fired=True), "Red stops shooting."),
    (
        events.ChoosesAnew(name="Blue", about_to="walk_on"),
        "Blue was about to walk on, but has not yet, and may choose again.",
    ),
    (
        events.ChoosesAnew(name="Blue", about_to="end_turn"),
        "Blue was about to end the turn, but has not yet, and may choose again.",
    ),
    (played("Carbine", "weapon", 8), "Red plays the Carbine: 8 shots."),
    (played("Power saw", "weapon", None), "Red plays the Power saw."),
    (played("Medkit", "heal", 2), "Red plays the Medkit: Health 2."),
    (played("Armour", "armour", 1), "Red plays the Armour: +1 die to defend."),
    (played("Ammo box", "refill", 4, weapon="Sniper rifle"), "Red plays the Ammo box: the Sniper rifle has 4 shots."),
    (played("Scope", "scope", 1, weapon="Sniper rifle"), "Red plays the Scope: +1 die to hit with the Sniper rifle."),
    (played("Stim", "stim", 7, roll=rolled(5)), "Red plays the Stim #1 [5]: 7 points left."),
    (events.Took(name="Red", weapon="Rail gun", health=2), "Red picks up the Rail gun"),
    (events.Took(name="Red", health=2), "Red takes the blood and heals to Health 2."),
    (events.Discarded(name="Red", card="Carbine"), "Red discards the Carbine."),
    (events.PowerUp(name="Red", roll=rolled(4, needs=4)), "Red draws a card: a power-up needs 4 or more #1 [4]"),
    (
        events.PowerUp(name="Red", roll=rolled(4, needs=4), deck="gadget"),
        "Red draws a gadget card: a power-up needs 4 or more #1 [4]",
    ),
    (events.PowerUp(name="Red", roll=rolled(3, needs=4)), "Red finds nothing: a power-up needs 4 or more #1 [3]"),
    (events.FirstPlayer(name="Blue", roll=rolled(2)), "Blue goes first #1 [2]"),
    (events.Spawned(name="Blue", square="A1", roll=rolled(1)), "Blue appears at A1 #1 [1]"),
    (walked("moves"), "Blue moves from A2 to A1: 1 point spent, 7 left."),
    (walked("jumps"), "Blue jumps from A2 to A1: 1 point spent, 7 left."),
    (walked("teleports"), "Blue teleports from A2 to A1: 1 point spent, 7 left."),
    (events.CardDrawn(name="Red", card="Stim"), "Red draws the Stim. To use it: /do what:play Stim"),
    (events.DeckEmpty(deck="weapon"), "Every weapon card is held or in play, so there is none to draw."),
    (events.HandTrimmed(name="Red", count=2), "Red discards 2 cards."),
    (events.HandTrimmed(name="Red", count=1, cards=("Stim",)), "Red discards Stim."),
    (
        events.OrderSet(name="Red", order="never_ask"),
        "Red's standing order is hold. You will not be asked whether you shoot, though /interrupt still works.",
    ),
]


@pytest.mark.parametrize(("event", "line"), FIRST_LINES, ids=[event.kind for event, _ in FIRST_LINES])
def test_an_event_leads_with_its_outcome(event, line):
    assert plain(told([event])[0]) == line


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [("hit 1 1 1", "a miss"), (HARMLESS, "a hit, no wound"), (WOUND, "1 wound, Health 1 left"), (FRAG, "fragged")],
)
def test_an_attack_leads_with_its_harm(faces, outcome):
    table = Table("1....2")
    table("fire", faces)
    assert said(table).startswith(f"Ash attacks Bolt: {outcome}\n")


def test_an_attack_shows_its_working():
    table = Table("1...............2")
    table.arm("Ash", "Sniper rifle")
    table["Ash"].weapons[1].scope = 1
    table.set("Bolt", health=1, armour=1)
    table("fire weapon:sniper", "hit 6 6 6 6 damage 1 2 2 2 defence 4 4")
    for part in (
        "Sniper rifle at range 16, which counts a third: needs 6 on 4 dice (Accuracy 3, scope +1).",
        "Damage, 4 dice: ",
        "Defence, Health 1 + armour 1: ",
        "7 ÷ 8, rounded down: 0 Health lost.",
        "Sniper rifle: 3 shots left.",
    ):
        assert part in said(table)


def test_a_campers_shot_shows_his_margin():
    table = Table("1....2")
    table.camp("Bolt", 12)
    table("move to:B1", WOUND)
    assert "Bolt interrupts Ash: 1 wound, Health 1 left" in said(table)
    assert "\nBolt's reserve of 12 is more than Ash's 7 points left." in said(table)


def test_acid_is_told_like_a_hit():
    table = Table("1~..2")
    table("move to:B1", WOUND)
    assert "Ash steps in acid: 1 wound, Health 1 left\nDamage, 2 dice: " in said(table)


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("hold", "hold. You never shoot in someone else's turn."),
        ("fire", "fire as soon as the rule allows: at 50% or better and with your best weapon."),
        ("weapon:head shot", "fire as soon as the rule allows: at 50% or better and with a head shot."),
        (
            "min_chance:0 weapon:carbine shots:1 target:Bolt",
            "fire as soon as the rule allows: at 0% or better, with the Carbine, at most 1 shot and only at Bolt.",
        ),
    ],
)
def test_a_standing_order_is_told_with_its_conditions(order, words):
    table = Table("1+2")
    table(f"camp {order}")
    assert said(table).startswith(f"Ash's standing order is {words}\n")


def test_a_released_standing_order_is_told_as_it_was():
    stored = {"kind": "frag.order_set", "name": "Ash", "order": "fire", "conditions": ["at 80% or better", "with Axe"]}
    assert "allows: at 80% or better and with Axe." in text(told([Event.load(stored)]))


def test_commands_and_buttons_are_left_for_the_front_end_to_name():
    drawn, ask, *_ = told([events.CardDrawn(name="Red", card="Stim"), events.OrderSet(name="Red", order="ask")])
    assert Command("do", "what:play Stim") in spans_of(drawn)
    assert InDiscord("you get buttons", "you are asked") in spans_of(ask)


@pytest.mark.parametrize(
    ("variant", "verdict"),
    [
        ("deathmatch", "Victory for Ash: first to 3 frags"),
        ("teams", "Victory for Ash and Crag: first to 3 frags"),
        ("last man standing", "Victory for Ash: last man standing"),
    ],
)
def test_a_victory_says_how_it_was_won(variant, verdict):
    table = Table("1.2+3", variant=variant)
    table.set("Ash", frags=2)
    table.set("Bolt", deaths=1)
    table("concede", by="Crag")
    table("fire", FRAG)
    assert said(table).endswith(verdict)


@pytest.mark.parametrize(
    ("frags", "verdict"),
    [(1, "Victory for Bolt: the most frags when time ran out"), (0, "A draw: level when time ran out")],
)
def test_the_last_round_says_who_led(frags, verdict):
    table = Table("1+2", round_limit=1)
    table.set("Bolt", frags=frags)
    table("done")
    table("done")
    assert said(table).endswith(verdict)


def test_a_correction_to_ammunition_names_the_weapon():
    table = Table("1+2")
    table.arm("Bolt", "Carbine")
    corrected = corrections.correct(table.state, Correct(who="Bolt", field="ammo", value="2"))
    assert "Bolt's Carbine: ammo set to 2" in text(told(corrected))


def test_the_board_prompts_the_mover_and_then_the_camper():
    table = Table("1.......2")
    table.camp("Bolt", 12, "order:ask")
    assert prompt(table.state) == "8 movement points and 2 attacks left."
    table("move to:B1")
    assert prompt(table.state) == (
        "Do you shoot Ash at B1? 91% to hit, at range 7. You hold 12 points to Ash's 7, and may shoot only while you "
        "hold more. “Wait” fires just before they hide, attack or finish. “Not now” skips this chance, and "
        "“Let them go” the turn."
    )


def test_the_tabletop_prompt_names_who_may_interrupt():
    rules = FragTabletop()
    state, _ = rules.setup(setups.filled(rules, rules.scenarios["tabletop"], 2), SeededDice(0))
    state.mover.points = 3
    state.fighter("2").points = 9
    state.fighter("2").attacks = 1
    assert prompt(state, rules) == "3 movement points and 2 attacks left. May /interrupt on sight: Bolt (reserve 9)."
    assert Command("interrupt") in rules.pending(state)[0].prompt


@pytest.mark.parametrize(("line", "example"), [("do what:jump", "jump B1"), ("do what:play", "play Stim")])
def test_a_refusals_example_works_in_the_position(line, example):
    table = Table("1.+2")
    table.state.hands["1"] = ["Medkit", "Stim"]
    assert table.refused(line).endswith(f"such as: {example}")
    assert table(f"do what:{example}")


def test_a_refusal_gives_no_example_when_none_would_work():
    assert Table("1+2").refused("do what:play") == "Name the card too, after “play”."


def test_a_hand_says_what_each_card_does():
    table = Table("1+2")
    table.state.hands["1"] = ["Carbine", "Stim"]
    hand, *_ = status.secrets(table.view("Ash"))
    assert plain(hand) == "Hand: Carbine (3 dice of damage, 8 shots), Stim (+1 die to move)."


def test_an_offered_attack_gives_its_odds():
    assert "Bolt, Pistol: 91% hit, 11% frag" in Table("1......2").offered("Ash")


def test_the_status_shows_a_reserve_and_then_what_a_frag_leaves():
    table = Table("1.2", variant="last man standing")
    table.arm("Bolt", "Carbine")
    table.set("Bolt", armour=1)
    table.camp("Bolt", 6)
    before = text(status.forces(table.view("Ash"), "2"))
    assert "2 lives" in before
    assert "Pistol (2 dice of damage), Carbine (3 dice of damage, 8 shots), armour" in before
    assert "Camping with 6 points and 1 attack" in before
    table("fire", f"{FRAG} 1")
    assert "Dropped: Carbine (3 dice of damage, 8 shots) at C1." in text(status.situation(table.view("Ash")))
    table("done")
    after = text(status.forces(table.view("Ash"), "2"))
    assert "1 life" in after
    assert after.endswith("Pistol (2 dice of damage)")


@pytest.mark.parametrize(
    ("reserve", "order", "note"),
    [
        (20, "order:hold", "your order was to hold."),
        (20, "min_chance:100", "your chance at B1 was 95%, under your 100%."),
        (20, "target:Crag", "your order is to shoot only Crag."),
        (20, "weapon:carbine", "Bolt has no Carbine in play, only: Pistol."),
        (3, "order:fire", "you saw Ash, but your reserve of 3 was not greater than their 7 unspent points."),
    ],
)
def test_a_camper_is_told_why_he_did_not_shoot(reserve, order, note):
    table = Table("1......2+3")
    table.camp("Bolt", reserve, order)
    table("move to:B1")
    assert text(status.secrets(table.view("Bolt"))).endswith(f"Round 1, Ash's turn: {note}")


async def test_the_published_example_is_told_in_order_and_the_camper_learns_where_he_fired(alice, bob, carol):
    await ambush(carol, alice, bob)
    await carol("referee dice", faces=f"{WOUND} reserve 3 hit 6 6 6 damage 4 4 defence 3 reserve 1")
    card = (await bob("move", to="D1")).public
    story = (
        "Blue moves from A2 to A1: 1 point spent, 7 left",
        "Red interrupts Blue: 1 wound",
        "leaves 9. That is still more than 7",
        "Red interrupts Blue: fragged",
        "leaves 8",
    )
    places = [card.index(part) for part in story]
    assert places == sorted(places)
    assert "you fired when Blue was at A1" in await alice.asks("game turn")
