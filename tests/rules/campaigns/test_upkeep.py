"""Losses, recovery and replacements."""

import pytest

from rules.campaigns.armies import Fate, Harm
from tests.rules.campaigns.valley import VALLEY, Always, Field, plan_of


def news(mentions):
    return [mention.news for mention in mentions]


def after(field, harm, face=1, kills=0):
    """Takes in a battle in which only Able's first man fought."""
    man = field["Able"].men[0]
    return field.upkeep.after_battle(field["Able"], [(man, Fate(man.name, harm, kills, "MG"))], 7, Always(face))


def test_men_have_the_names_given_and_otherwise_names_of_their_own():
    field = Field(plan_of(VALLEY.replace('name = "Able"', 'name = "Able"\nnames = "Tom, , Abbot"')))
    assert [man.name for man in field["Able"].men[:4]] == ["Tom", "Dunne", "Abbot", "Farrow"]
    assert len({man.name for force in field.forces for man in force.men}) == 24


@pytest.mark.parametrize(
    ("harm", "face", "told", "wounded"),
    [(Harm.NONE, 1, [], False), (Harm.WOUNDED, 1, ["wounded"], True), (Harm.DOWN, 5, ["pulled_through"], True)],
)
def test_a_survivor_keeps_his_kills_his_weapon_and_any_wound(harm, face, told, wounded):
    field = Field()
    assert news(after(field, harm, face, kills=2)) == told
    man = field["Able"].men[0]
    assert (man.name, man.kills, man.weapon, man.battles, man.wounded) == ("Abbot", 2, "MG", 1, wounded)


@pytest.mark.parametrize(
    ("harm", "loss"), [(Harm.KILLED, "killed"), (Harm.CAPTURED, "captured"), (Harm.DOWN, "invalided")]
)
def test_a_lost_man_joins_the_fallen_and_no_recruit_takes_his_name(harm, loss):
    field = Field()
    assert news(after(field, harm, face=4, kills=3)) == [loss]
    [fallen] = field["Able"].fallen
    assert (fallen.name, fallen.loss, fallen.kills, fallen.battle) == ("Abbot", loss, 3, 7)
    [recruit] = field.upkeep.rest(field["Able"], at_home=False)
    assert recruit.name not in ("Abbot", *(man.name for man in field["Baker"].men))


def test_a_third_kill_makes_a_veteran_once():
    field = Field()
    assert [news(after(field, Harm.NONE, kills=kills)) for kills in (2, 3, 4)] == [[], ["veteran"], []]


@pytest.mark.parametrize(("at_home", "strength"), [(False, 5), (True, 6)])
def test_rest_heals_and_replaces_half_of_the_missing_or_at_home_all(at_home, strength):
    field = Field()
    able = field["Able"]
    del able.men[3:]
    able.men[0].wounded = True
    assert news(field.upkeep.rest(able, at_home=at_home)) == ["fit", *["recruit"] * (strength - 3)]
    assert (len(able.men), able.wounded) == (strength, [])


@pytest.mark.parametrize(("left", "then"), [(0, 3), (2, 3), (4, 4)])
def test_a_beaten_force_is_made_up_to_half_strength(left, then):
    field = Field()
    del field["Able"].men[left:]
    field.upkeep.keep_in_being(field["Able"])
    assert len(field["Able"].men) == then


@pytest.mark.parametrize(
    ("harm", "face", "told", "wounded"),
    [
        (Harm.WOUNDED, 3, ["fit"], 0),
        (Harm.WOUNDED, 2, ["still_wounded"], 1),
        (Harm.DOWN, 5, ["pulled_through"], 1),
        (Harm.DOWN, 4, ["invalided", "recruit"], 0),
    ],
)
def test_in_a_league_a_hurt_man_rolls_once_and_a_lost_one_is_replaced(harm, face, told, wounded):
    field = Field()
    mentions = field.upkeep.between_league_battles(field["Able"], after(field, harm, face), Always(face))
    assert (news(mentions), len(field["Able"].wounded)) == (told, wounded)


def test_when_the_names_run_out_they_come_round_with_numbers():
    field, names = Field(), set()
    for _ in range(130):
        after(field, Harm.KILLED)
        names |= {mention.name for mention in field.upkeep.rest(field["Able"], at_home=True)}
    assert len(names) == 130
    assert "Abbot 2" in names
