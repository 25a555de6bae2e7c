"""What the first release stored still loads, and still matches what the rules give now."""

import pytest

from rules.events import Event
from rules.facts import same_facts
from rules.sidney.state import Fate
from tests.rules.sidney.streets import Street, Table


@pytest.mark.parametrize(
    ("lines", "faces", "spelling"),
    [("", "", "free shots"), ("; interrupt 2a range:6", "6", "where he fell"), ("; done", "6", "who is inside")],
)
def test_a_state_with_an_open_question_loads(lines, faces, spelling):
    table = Table()
    table(f"fire 1 weapon:bomb range:4 building:Pub{lines}", faces)
    stored = table.state.model_dump(mode="json") | {"format": 1}
    stored["question"]["kind"] = spelling
    assert table.rules.state_type.model_validate(stored) == table.state


def test_a_figure_still_to_arrive_loads():
    stored = Table().state.model_dump(mode="json") | {"format": 1}
    stored["units"][3]["figures"][0]["fate"] = "still to arrive"
    assert Table.rules.state_type.model_validate(stored).figure("4a").fate is Fate.DUE


@pytest.mark.parametrize(("way", "spelling"), [("enemy", "the enemy"), ("off", "an exit")])
def test_a_goal_that_was_stored_as_a_phrase_matches_its_code(way, spelling):
    street = Street("A10", "X18")
    street.state.have_fired = ["anarchists", "authorities"]
    [marched] = street(f"move 1 {way}")
    assert same_facts(Event.load(marched.stored() | {"to": spelling}), marched)
    assert not same_facts(Event.load(marched.stored() | {"to": "Yard"}), marched)


def test_a_corrected_position_matches_the_one_on_record():
    recorded = {"kind": "corrected", "who": "Police", "field": "position", "value": "B10, still facing W"}
    assert same_facts([Event.load(recorded)], Street("A10", "F10").set("2a", position="b10"))


def test_the_figures_in_a_new_record_cannot_be_swapped():
    [surrendered] = Table()("do 1a surrender")
    assert same_facts(Event.load(surrendered.stored() | {"who": "anyone"}), surrendered)
    assert not same_facts(Event.load(surrendered.stored() | {"ids": ["1b"]}), surrendered)
