"""What Umpire 0.1 stored as words loads as codes."""

import pytest

from rules.events import Event
from rules.facts import same_facts
from rules.sniper.events import DeedDone, Skipped
from rules.sniper.men import Item
from rules.sniper.missions import Deed, Stage
from rules.sniper.tables import Weapon
from rules.sniper.tabletop.state import Doing


@pytest.mark.parametrize(
    ("deed", "stored", "detail"),
    [
        (Deed.FB, "fixed bayonet", Stage.BAYONET_FIXED),
        (Deed.FB, "knife", Item.KNIFE),
        (Deed.RELOAD, "half done", Stage.HALF_RELOADED),
        (Deed.RELOAD, "rocket launcher", Weapon.RL),
        (Deed.DROP, "flamethrower", Weapon.FT),
        (Deed.DRAW_PISTOL, "pistol", Weapon.HG),
        (Deed.PRONE, "", None),
    ],
)
def test_a_deeds_detail(deed, stored, detail):
    loaded = Event.load({"kind": "sniper.deed_done", "who": "1a", "deed": deed.value, "detail": stored})
    assert loaded == DeedDone(who="1a", deed=deed, detail=detail)


@pytest.mark.parametrize(
    ("stored", "mission"),
    [
        ("opportunity fire", "opportunity_fire"),
        ("hand-to-hand", "melee"),
        ("FB tool", "deed"),
        ("reload", "deed"),
        ("move", "move"),
    ],
)
def test_a_mans_mission_on_the_tabletop(stored, mission):
    assert Doing.model_validate({"mission": stored}).mission == mission


def test_who_was_left_out_is_checked_only_where_it_was_recorded():
    stored = {"kind": "sniper.skipped", "reasons": ["1a is killed."]}
    replayed = Skipped(reasons=("1a is dead.",), ids=("1a",))
    assert same_facts(Event.load(stored), replayed)
    assert not same_facts(Event.load({**stored, "ids": ["1b"]}), replayed)
