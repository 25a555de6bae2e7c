"""The names in a file stay as their writer spelt them."""

import pytest

from rules.files.documents import Document
from rules.odds import read_query
from tests.support.files import scenario

ARMOR_IN_A_NAME = "name,effect,copies,amount\nHeavy Armor,armour,2,2\n"


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("Heavy Armor", "Heavy Armor"),
        ("play heavy armour", "Heavy Armor"),
        ("play Armor", "Armor"),
        ("play Armour", "Armour"),
        ("armored", "Armoured vest"),
    ],
)
async def test_a_card_is_played_by_its_own_name_or_else_its_other_spelling(server, alice, typed, card):
    cards = ARMOR_IN_A_NAME + "Armor,armour,1,1\nArmour,armour,1,3\nArmoured vest,armour,1,4\n"
    lobby = await alice("game new", game="frag", mode="tabletop", tables=("cards.csv", cards.encode()))
    for label in ("Ash", "Add an empty seat", "Start"):
        await alice.press(lobby, label)
    assert "“Light Armor”" in await alice.refused("do", what="play Light Armor")
    await alice("do", what=typed)
    assert server.entries()[-1]["events"][0]["card"] == card


def test_the_odds_of_a_weapon_with_armor_in_its_name():
    cards = scenario("name,damage\nArmor piercer,7\n").cards
    asked = read_query('frag fire accuracy:2 range:3 weapon:"Armor piercer" health:2 armor:yes', {"frag": cards})
    assert (asked.shot.weapon.name, asked.shot.armour) == ("Armor piercer", 1)


def test_a_place_with_no_line_keeps_a_names_capitals():
    assert Document("sidney", "scenario", {}, "").where(("deployment", "McDuff")) == "Deployment McDuff"


@pytest.mark.parametrize("name", ["Иван", "Gun™", "ÀÉÎ", "a—b", "×2", "Ζεύς", "€5 gun", "突击队", "«Léon»"])
def test_a_name_in_a_very_short_file_is_not_taken_for_another_encoding(name):
    for encoding in ("utf-8", "utf-16-le", "cp1252"):
        for end in ("\n", "\n\n"):
            text = f"name,damage\n{name},3{end}"
            if text.encode(encoding, "replace").decode(encoding) == text:
                assert scenario(text.encode(encoding)).cards.weapons[0].name == name
