"""The panel, as a player with a phone uses it."""

import random
import re

import discord
import pytest

from cogs.runtime.client import PERMISSIONS
from reports.card import plain
from reports.panel.panel import panel_for
from reports.panel.picks import Picks
from rules.frag.events import Attacked
from rules.registry import RULESETS
from rules.sniper.events import Harmed
from rules.sniper.state import Condition
from tests.rules.frag.boards import ambush
from tests.rules.frag.journal import facts
from tests.rules.sniper.towns import STREET, Table, started
from tests.support.harness import board_game, components_of, opening, text_of
from tests.support.phone import Phone, play_a_turn
from tests.support.waiting import game, said, wait

SHORT = {"frag": "round_limit:4", "sidney": "move_limit:4", "sniper": "turn_limit:4", "playsheet": "turns:4"}


@pytest.mark.parametrize(("key", "mode"), RULESETS)
async def test_a_game_is_played_to_a_result_by_taps_alone(server, alice, bob, key, mode):
    lobby = await alice("game new", game=key, mode=mode, switches=SHORT[key])
    phones, chance = {alice.id: Phone(alice), bob.id: Phone(bob)}, random.Random(1)
    for phone, label in zip(phones.values(), lobby.buttons, strict=False):
        await phone.press(label)
    await phones[alice.id].press("Start")

    async def one_panel(phone):
        assert len(phone.panels) == 1

    while pending := game(server).pending:
        phone, before = phones[int(game(server).player_of(pending[0].seat).id)], len(server.posts())
        await play_a_turn(phone, chance, one_panel)
        new = [post for post in server.posts()[before:] if "Battle report" not in text_of(post)]
        assert len(new) <= 2 and not phone.panels
    assert game(server).result
    assert "rules were replayed" in await alice.asks("audit verify")
    channel = "\n".join(map(text_of, server.posts()))
    rolls = [roll for entry in server.entries() for roll in entry["rolls"]]
    shown = [channel.index(f"#{roll['number']} [{' '.join(map(str, roll['faces']))}]") for roll in rolls]
    assert shown or key == "sniper"  # whose board seals every roll
    assert any(roll["purpose"] in ("hit", "fire") for roll in rolls) or mode == "board"


@pytest.fixture
async def street(alice, bob):
    """Sidney Street's board in its first move, with the Anarchists' panel open."""
    await board_game(alice, bob, "sidney")
    for player in (alice, bob):
        await player("done")
    phone = Phone(alice)
    await phone.open()
    return phone


@pytest.fixture
async def arena(server, alice, bob, carol):
    """Frag's board, with Blue to move and the panel open. Red is camping, but holds fire."""
    await ambush(carol, alice, bob, order="hold")
    phone = Phone(bob)
    await phone.open()
    return phone


async def test_the_panel_says_how_to_win_and_who_is_winning(street):
    assert street.text.startswith("Move 1 of 12 · Hold out, or get 3 away (0 so far)\nYou: 8 of 8 · Authorities: 12")
    kinds = [type(part).__name__ for part in street.panel.components]
    assert kinds[:3] == ["TextDisplay", "MediaGalleryComponent", "TextDisplay"]


async def test_a_frag_turn_of_a_move_and_two_shots_takes_six_taps(server, arena, carol):
    await carol("referee dice", faces="hit 1 1 1 hit 1 1 1")
    await arena.tap("Move")
    await arena.pick("Go to", "First sight of Red")
    for label in ("Confirm", "Fire", "Fire", "End turn"):
        await arena.tap(label)
    assert (arena.taps, game(server).pending[0].seat, arena.panels) == (6, "1", [])
    assert said(server, "Blue misses Red") == 1


async def test_a_unit_moves_and_fires_in_six_taps(server, street):
    await street.pick("Who", "Gang 1c")
    await street.tap("Move")
    await street.pick("Go to", "Towards the enemy")
    for label in ("Confirm", "Fire", "Confirm"):
        await street.tap(label)
    figure = game(server).state.figure("1c")
    assert (street.taps, figure.moved, figure.fired) == (6, True, True)
    assert street.chosen("Who") == "all of Gang"  # he has nothing left to do


async def test_a_squad_is_ordered_in_four_taps_and_the_plot_can_be_undone_and_cleared(server):
    _, red, _ = await started(server, "patrol")
    phone, posts = Phone(red), len(server.posts())
    await phone.open()
    await phone.pick("Who", "all of")
    await phone.tap("Move")
    await phone.pick("Go to", "The objective")
    await phone.tap("Confirm")
    assert (phone.taps, len(re.findall(r"1[a-f]: to \w+, as far as", phone.text))) == (4, 6)
    await phone.pick("Who", "1b")
    await phone.tap("Clear")
    assert "1b: no order" in phone.text and "1a: to" in phone.text
    await phone.tap("Undo")
    assert "1b: to" in phone.text
    await phone.tap("Undo")
    assert "1a-f: no order" in phone.text and "Undo" not in phone.buttons
    assert len(server.posts()) == posts


async def test_an_upper_floor_and_a_facing_are_tapped(server, street):
    await street.pick("Who", "Gang 1c")
    await street.tap("Move")
    await street.pick("Or a column", "E")
    await street.pick("and a row", "E6, on floor 3")
    await street.tap("Facing…")
    await street.pick("Facing", "north-west")
    await street.tap("Confirm")
    state = game(server).state
    assert (state.spots["1c"], state.facings["1c"]) == ((4, 5, 3), "NW")
    await street.tap("Undo")
    assert game(server).state.spots["1c"] != (4, 5, 3)


async def test_each_of_sixty_men_can_be_chosen_alone_or_in_any_group(server, alice, bob):
    await opening(alice)
    await alice("roster unit", name="Gang", side="anarchists", figures=60, weapon="pistol", **{"class": "anarchists"})
    await alice("game start")
    phone = Phone(alice)
    await phone.open()
    assert len([label for label in phone.choices("Who") if label.startswith("Gang 1")]) == 60
    await phone.pick("Who", "Several…")
    await phone.tick("1b", "1z", "1bh")
    await phone.tap("Done")
    await phone.tap("Move")
    await phone.tap("Confirm")
    assert [figure.id for figure in game(server).state.units[0].figures if figure.moved] == ["1b", "1z", "1bh"]


async def test_the_tabletop_remembers_the_firer_target_range_and_cover(server, solo, alice):
    phone = Phone(alice)
    await phone.open()
    await phone.pick("Who", "Gang 1c")
    await phone.tap("Fire")
    assert "Confirm" not in phone.buttons
    await phone.pick("At", "Detectives")
    await phone.pick("Range", "up to 6 in")
    await phone.pick("Target is", "in light cover")
    await phone.tap("Confirm")
    assert "Detectives" in text_of(server.posts()[-1])
    await alice("orders", lines="done; done")
    await server.restart()
    await phone.open()
    assert phone.chosen("Who") == "Gang 1c"
    await phone.tap("Fire")
    assert (phone.chosen("At"), phone.chosen("Target is")) == ("Detectives", "in light cover")
    assert phone.chosen("Range").endswith("up to 6 in")


async def test_a_bomb_and_all_its_questions_are_tapped_on_the_tabletop(server, solo, alice):
    phone = Phone(alice)
    await phone.open()
    await phone.tap("Fire")
    await phone.pick("With", "a petrol bomb")
    await phone.pick("Sets alight", "a new one")
    await phone.pick("Range", "up to")
    await phone.tap("Confirm")
    assert "free shots at the bomber" in phone.text
    await alice("referee dice", faces="6 6")
    await phone.tap("Pass")
    assert "Who is inside Building 1?" in phone.text
    await phone.tap("Play Anarchists")
    await phone.tap("Inside")
    assert game(server).state.inside("Building 1", "anarchists")


async def test_a_stale_panel_does_nothing_and_refreshes_itself(server, arena, bob):
    await arena.tap("Move")
    await arena.go_to("A1")
    await bob("move", to="A3")
    before = server.revisions()
    await arena.tap("Confirm")
    assert server.revisions() == before
    assert "Play has moved on" in arena.text and "7 points to move" in arena.text
    assert len(arena.panels) == 1


async def test_a_second_tap_on_a_button_fires_no_second_shot(server, arena, bob):
    await bob("move", to="A1")
    await arena.open()
    fire = next(item for item in components_of(arena.panel) if getattr(item, "label", "") == "Fire")
    await arena.tap("Fire")
    before = server.revisions()
    await bob.press_id(fire.custom_id)
    assert server.revisions() == before


async def test_a_panel_outlives_a_restart_and_its_token(server, arena):
    await arena.tap("Move")
    await arena.go_to("A1")
    await server.restart()
    await wait(server, 1)
    await arena.tap("Confirm")
    assert game(server).state.squares["2"] == (0, 0)
    await wait(server, 1)
    await arena.open()
    assert "7 points to move" in arena.text


async def test_opening_a_panel_takes_the_last_one_away(arena):
    first = arena.panel.id
    await arena.open()
    assert [panel.id == first for panel in arena.panels] == [False]


async def test_a_menu_of_a_released_panel_still_gives_its_order(server, arena, bob):
    acted, key = game(server).seat("2").acted, game(server).pending[0].key
    await bob.choose_id(f"u1:menu:1:2:{key}:{acted}:0", "move to:A1")
    assert game(server).state.squares["2"] == (0, 0)
    assert "7 points to move" in (await bob.choose_id("u1:menus:1:2", "1")).private


async def test_ending_a_turn_with_shots_unused_asks_once_but_typing_never_does(server, street, alice, bob):
    await street.tap("End turn")
    assert "Still able to fire" in street.text and game(server).pending[0].seat == "anarchists"
    await street.tap("End turn anyway")
    assert game(server).pending[0].seat == "authorities"
    card = await bob("done")
    assert "Still able to fire" in (await alice.press(card, "End turn")).private


async def test_frag_asks_only_if_the_shots_cannot_be_saved(server, arena, bob, carol):
    await bob("move", to="A1")
    await carol("referee set", who="Blue", field="points", value="0")
    await arena.open()
    await arena.tap("End turn")
    assert "cannot be saved" in arena.text
    await carol("referee set", who="Blue", field="points", value="1")
    await arena.tap("Back")
    await arena.tap("End turn")
    assert not arena.panels


async def test_handing_in_an_empty_plot_asks_once(server):
    _, red, _ = await started(server, "patrol")
    phone = Phone(red)
    await phone.open()
    await phone.tap("Hand in")
    assert "no orders" in phone.text
    await phone.tap("Hand in anyway")
    assert [decision.seat for decision in game(server).pending] == ["blue"]


@pytest.mark.parametrize("has_a_choice", [False, True])
async def test_shoot_asks_which_shot_when_there_is_a_choice(server, alice, bob, carol, has_a_choice):
    await ambush(carol, alice, bob, order="ask")
    if has_a_choice:
        state = game(server)
        red = state.state.fighter("1")
        red.weapons.append(type(red.weapons[0]).of(state.state.cards.called("Carbine")))
        server.sql("UPDATE trails SET state = ?, revision = revision + 1", state.packed())
    asked = await bob("move", to="A1")
    await alice.press(asked, "Shoot")
    phone = Phone(alice)
    assert bool(phone.panels) == has_a_choice
    if has_a_choice:
        assert [label.split(", ")[1] for label in phone.choices("Shot")] == ["Carbine", "Pistol"]
        await phone.pick("Shot", "Pistol")
        await phone.tap("Shoot")
    assert facts(server, Attacked, "shot.weapon.name") == "Pistol"


async def test_a_standing_order_and_a_card_are_tapped(server, arena, alice):
    await arena.tap("Cards…")
    await arena.pick("Do what", "Discard")
    await arena.tap("Confirm")
    assert len(game(server).state.hands["2"]) == 1
    waiting = Phone(alice)
    await waiting.open()
    await waiting.tap("Standing order")
    for title, words in (("Order", "fire"), ("Chance to hit", "80%"), ("Shots", "at most 1"), ("At", "Blue")):
        await waiting.pick(title, words)
    await waiting.tap("Confirm")
    standing = game(server).state.standing["1"]
    assert (standing.order, standing.min_chance, standing.shots, standing.target) == ("fire", 80, 1, "2")


async def test_undo_after_a_roll_asks_the_opponent(server, arena, bob, alice):
    await bob("orders", lines="move A1; fire")
    await arena.open()
    await arena.tap("Ask to undo")
    assert server.pinged(server.posts()[-1]) == {alice.id}


async def test_with_no_files_or_embeds_a_turn_is_still_tapped(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="hold")
    server.grant(PERMISSIONS & ~discord.Permissions(attach_files=True, embed_links=True))
    await server.env.settle()
    phone, before = Phone(bob), len(server.posts())
    await phone.open()
    await phone.tap("Move")
    assert "@2" in phone.text and not phone.panel.attachments
    await phone.go_to("B1")
    for label in ("Confirm", "Fire", "End turn"):
        await phone.tap(label)
    card, hand_over = server.posts()[before:]
    assert "Blue moves" in card.content and not card.embeds
    assert hand_over.content.startswith(f"<@{alice.id}>, your move in Frag") and "@2" in text_of(hand_over)


async def test_looking_and_previewing_change_nothing_and_roll_nothing(server, street):
    before = server.revisions(), len(server.posts())
    for label in ("Fire", "Back", "Suggest", "Back", "Status", "Back", "Move"):
        await street.tap(label)
    await street.pick("Go to", "Outside")
    assert (server.revisions(), len(server.posts())) == before


async def test_the_news_tells_of_the_dead_before_later_misses(server, alice, bob, carol):
    await carol("game new", game="sidney", mode="tabletop")
    await alice("game join", seat="Anarchists")
    await bob("game join", seat="Authorities")
    await carol("game start")
    for who, face in zip(("1a", "1b", "1c", "1d"), (6, 6, 1, 1), strict=True):
        await carol("referee dice", faces=f"hit {face}")
        await alice("fire", who=who, target="2", range="2")
    await alice("done")
    phone = Phone(bob)
    await phone.open()
    assert (phone.text.count("shot down"), phone.text.count("missed")) == (2, 0)


async def test_a_paused_games_panel_says_so_and_offers_no_order(server, arena, carol):
    await carol("referee pause")
    await arena.tap("End turn")
    assert "did nothing" in arena.text and "The game is paused" in arena.text and "moved on" not in arena.text
    await arena.open()
    assert "The game is paused" in arena.text and arena.buttons == ["Status", "Refresh"]
    await carol("referee resume")
    await arena.tap("Refresh")
    assert "paused" not in arena.text and "Move" in arena.buttons


async def test_an_undo_says_in_words_what_it_takes_back(server, arena, alice):
    await arena.tap("Cards…")
    await arena.pick("Do what", "Discard")
    await arena.tap("Confirm")
    await arena.tap("Undo")
    for text in (arena.text, text_of(server.posts()[-1])):
        assert "Taken back: “Blue discards" in text and not re.search(r"(?<!Up to )entry", text)
    await arena.player("orders", lines="move A1; fire")
    await arena.open()
    await arena.tap("Ask to undo")
    assert server.posts()[-1].content == f"<@{alice.id}>, bob asks to take back Blue's move and shooting."


async def test_an_undone_plot_is_told_in_words_and_to_nobody_else(server, alice, bob):
    await board_game(alice, bob, "sniper")
    await alice("move", who="1a", to="objective")
    phone, before = Phone(alice), len(server.posts())
    await phone.open()
    await phone.tap("Undo")
    assert "Taken back from your plot · 1a: move to objective" in phone.text and len(server.posts()) == before
    await alice("orders", lines="camp 1a; camp 1b; camp 1c")
    await alice("move", who="1d", to="objective")
    assert "Your plot is now · 1a, 1b, 1c: watch" in (await alice("game undo")).private


async def test_the_news_puts_your_own_dead_before_the_enemys(server, alice, bob):
    await board_game(alice, bob, "sniper")
    table, fallen = Table(STREET, "A1, A2", "F1, F2, F3"), ("1a", "2a", "2b")
    for who in fallen:
        table.set(who, condition=Condition.INCAPACITATED)
    fought = game(server)
    fought.state = table.state
    news = [Harmed(who=who, condition=Condition.INCAPACITATED) for who in fallen]
    lines = [plain(line) for line in panel_for(fought, "red", Picks(), news, []).lines]
    assert [line.split()[0] for line in lines if "is down" in line] == ["1a", "2b"]
