"""Recovery between battles."""

import pytest

from rules.dice.throws import Throw
from rules.sniper.campaign import SniperCarryOver
from rules.sniper.men import Condition
from tests.rules.sniper.towns import STREET, Table


class Always:
    def __init__(self, face):
        self.face = face

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        return [Throw(number=1, source="open", purpose=purpose, sides=sides, faces=(self.face,) * count)]


@pytest.mark.parametrize(
    ("condition", "face", "codes", "name", "wounded"),
    [
        (Condition.WOUNDED, 3, ["fit_again"], "Smith", False),
        (Condition.WOUNDED, 2, ["still_wounded"], "Smith", True),
        (Condition.INCAPACITATED, 5, ["returns_wounded"], "Smith", True),
        (Condition.INCAPACITATED, 4, ["invalided_out", "replacements"], "Brandt", False),
        (Condition.KILLED, 6, ["replacements"], "Brandt", False),
    ],
)
def test_a_hurt_man_rolls_to_recover_and_a_lost_one_is_replaced(condition, face, codes, name, wounded):
    table = Table(STREET, "A1", "Z1")
    table.set("1a", name="Smith", condition=condition)
    kept, events = SniperCarryOver().after(table.state, "red", "Alice", {}, Always(face))
    assert [event.code for event in events] == codes
    assert [man["veteran"] for man in kept["men"]] == [{"name": name, "kills": 0, "wounded": wounded}]
