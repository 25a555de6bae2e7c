"""Power-ups, hands, decks, what the fragged leave, and winning."""

import pytest

from tests.rules.frag.boards import FRAG, Table


def test_a_power_up_draws_on_a_four_and_is_tried_once_a_turn():
    table = Table("1WG.+2")
    assert table("move to:D1", "power-up 3 4") == ["Walked", "PowerUp", "Walked", "PowerUp", "CardDrawn", "Walked"]
    [card] = table.view("Ash").hand
    assert card in [gadget.name for gadget in table.state.cards.gadgets]
    assert table("move to:A1") == ["Walked"]
    table("done")
    table("done")
    assert "CardDrawn" in table("move to:B1", "power-up 6")


def test_an_oversize_hand_loses_its_oldest_unless_he_chooses():
    table = Table("1+2")
    table.state.hands["1"] = ["Stim", "Scope", "Medkit", "Armour", "Carbine", "Autocannon", "Power saw"]
    table("do what:discard carbine")
    table("done")
    assert table.view("Ash").hand == ["Scope", "Medkit", "Armour", "Autocannon", "Power saw"]
    assert [(event.cards, event.audience) for event in table.events[:2]] == [((), None), (("Stim",), ("1",))]


def test_cards_are_played_free_from_the_hand_in_ones_own_turn():
    table = Table("1+2")
    table.state.hands = {"1": ["Carbine", "Autocannon", "Scattergun", "Stim"], "2": ["Armour"]}
    assert "You hold no Armour" in table.refused("do what:play armour")
    assert "Ash's turn" in table.refused("do what:play armour", by="Bolt")
    table("do what:play carbine")
    table("do what:play autocannon")
    table("do what:play stim", "stim 3")
    assert (table["Ash"].points, table["Ash"].attacks, table.view("Ash").hand) == (11, 2, ["Scattergun"])


@pytest.mark.parametrize(
    ("card", "line"),
    [("Carbine", "fire weapon:carbine"), ("Sniper rifle", "fire weapon:head shot"), ("Power saw", "melee Bolt")],
)
def test_a_weapon_still_in_the_hand_says_how_to_play_it(card, line):
    table = Table("12")
    table.state.hands["1"] = [card]
    table(table.advice(line))
    table(line)
    assert table.events[0].shot.weapon.name == card


def test_by_tapping_he_chooses_the_weapon_for_a_gadget():
    table = Table("1+2")
    table.arm("Ash", "Carbine", "Autocannon")
    table["Ash"].weapons[1].ammo, table["Ash"].weapons[2].ammo = 0, 2
    table.state.hands["1"] = ["Ammo box"]
    offered = table.offered("Ash")
    assert "Play Ammo box on Pistol" not in offered
    table(offered["Play Ammo box on Carbine"])
    assert [weapon.ammo for weapon in table["Ash"].weapons] == [None, 8, 2]


def test_blood_underfoot_is_taken_by_tapping_and_not_by_moving():
    table = Table("1.2.+3")
    table("fire", FRAG)
    table("move to:nearest blood")
    assert "Take blood" not in table.offered("Ash")
    table.set("Ash", health=1)
    assert "standing on blood" in table.refused("move to:nearest blood")
    table(table.offered("Ash")["Take blood"])
    assert table["Ash"].health == 2


def test_the_advice_for_making_room_works_when_he_holds_a_second_copy():
    table = Table("1+2")
    table.arm("Ash", "Carbine", "Autocannon")
    table.state.hands["1"] = ["Autocannon"]
    table(table.advice("do what:play autocannon"))
    assert table("do what:play autocannon") == ["CardPlayed"]


def test_an_empty_deck_is_remade_from_its_discards_and_with_none_nothing_is_drawn():
    table = Table("1WW+2")
    table.state.hands["2"] = [card.name for card in table.state.cards.weapons for _ in range(card.copies)]
    table.state.hands["2"].remove("Carbine")
    table.arm("Ash", "Carbine")
    assert "DeckEmpty" in table("move to:B1", "power-up 6")
    table("do what:drop carbine")
    table("move to:C1", "power-up 6")
    assert table.view("Ash").hand == ["Carbine"]


def test_the_fragged_drop_weapons_lose_gadgets_keep_their_hand_and_leave_blood():
    table = Table("1.2. ....")
    table.arm("Bolt", "Carbine")
    table.set("Bolt", armour=1)
    table.set("Ash", health=1)
    table.state.hands["2"] = ["Stim"]
    table("fire", f"{FRAG} 1")
    assert (table["Ash"].frags, table["Bolt"].armour, table.view("Bolt").hand) == (1, 0, ["Stim"])
    assert table("move to:D1") == ["Walked", "Took", "Took", "Walked"]
    assert (table["Ash"].health, table["Ash"].weapons[-1].name) == (2, "Carbine")
    table.set("Ash", health=1)
    assert table("move to:C1") == ["Walked"]


def test_an_occupied_respawn_square_gives_way_to_the_next():
    table = Table("1.2.3.4")
    table("fire target:Bolt", FRAG)
    table("move to:C1")
    table.set("Ash", points=0)
    table("done")
    assert (table.at("Bolt"), table["Bolt"].health) == ("A1", 2)


def test_last_man_standing_gives_two_lives():
    table = Table("1.2", variant="last man standing")
    table.set("Bolt", deaths=1)
    table("fire", FRAG)
    assert (table.state.result.winners, table.state.result.code) == (("1",), "last_man_standing")


def test_a_teams_frags_add_up():
    table = Table("3.1.2.4", variant="teams")
    table.set("Crag", frags=2)
    assert "team-mate" in table.refused("fire target:Crag")
    table("fire", FRAG)
    assert table.state.result.winners == ("1", "3")


def test_after_the_last_round_the_most_frags_wins():
    table = Table("1+2", round_limit=1)
    table.set("Bolt", frags=1)
    table("done")
    assert table.state.result is None
    table("done")
    assert (table.state.result.winners, table.state.result.code) == (("2",), "most_frags")


def test_level_frags_after_the_last_round_are_a_draw():
    table = Table("1+2", round_limit=1)
    table("done")
    table("done")
    assert (table.state.result.winners, table.state.result.code) == ((), "level_on_frags")


def test_a_concession_ends_the_game_once_one_side_is_left():
    table = Table("1+2+3")
    table("concede", by="Bolt")
    assert table.state.result is None
    table("concede", by="Ash")
    assert (table.state.result.winners, table.state.result.code) == (("3",), "conceded")
