"""What Frag's panel says and offers."""

from rules.frag.board.offers import worth_going_to
from tests.rules.frag.boards import Table, ambush
from tests.support.phone import Phone


def pins(table):
    view = table.view("Ash")
    return [label for label, _ in worth_going_to(view, view.mover)]


def test_pins_say_which_way_they_lead():
    table = Table(".W..1...W.G.G. .############. 2.............")
    table.set("Ash", points=2)
    assert pins(table) == [
        "Towards Bolt",
        "Towards a weapon (west)",
        "Towards a weapon (east)",
        "Towards a gadget (east)",
        "Towards a gadget (further east)",
    ]
    table.set("Ash", points=4)
    assert "Weapon (west)" in pins(table)


async def test_back_forgets_a_target_that_was_not_saved(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="fire")
    phone = Phone(alice)
    await phone.open()
    await phone.tap("Standing order")
    await phone.pick("At", "Blue")
    await phone.tap("Back")
    await phone.tap("Standing order")
    assert phone.chosen("At") == "anyone"
