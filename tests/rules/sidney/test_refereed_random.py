"""Random games in which the referee meddles."""

import random
from contextlib import suppress

import pytest

from referee.game import steps
from referee.game.steps import Step
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import briefly, told
from rules.events import Event
from rules.refusal import Refusal
from tests.rules.sidney.streets import RAID, RULES, Street, Table, TypedDice


def raid():
    street = Street("C12", "F12")
    street.state, _ = RULES.setup(RAID, TypedDice(""))
    return street


def meddle(game, lots, number, faces):
    """Makes one random ruling, which may be refused, and gives its events."""
    who = lots.choice([figure.id for unit in game.state.units for figure in unit.figures])
    game.mark(who, lots.choice([-3, -1, 1]), lots.choice(["fire", "fired at", "morale"]))
    unit = {"class": lots.choice("123"), "figures": 3, "weapon": "2 pistol, rifle", "bombs": 1}
    verb, options = lots.choice(
        [
            ("rule", {"who": who, "fate": "killed"}),
            ("rule", {"who": who[0], "fate": "restored"}),
            ("name", {"who": who, "names": f"Man {number}"}),
            ("unit", {"name": f"Band {number}", **unit}),
        ]
    )
    with suppress(Refusal):
        return game.referee(verb, faces, **options)
    return []


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("start", [Table, raid])
def test_every_offer_is_accepted_and_all_that_happens_can_be_stored_and_told(start, seed):
    game, lots = start(), random.Random(seed)
    rules, sidney = game.rules, PRESENTATIONS["sidney"]
    for number in range(60):
        faces = " ".join(lots.choices("123456", k=30))
        decision = rules.pending(game.state)[0]
        view = rules.view(game.state, decision.seat)
        if lots.random() < 0.4:
            events = meddle(game, lots, number, faces)
        else:
            offers = [*rules.offers(view, decision.seat), *decision.answers]
            order = (lots.choice(offers) if offers and lots.random() < 0.75 else decision.default).order
            game.state, events, _ = steps.take(
                rules, game.state, Step(seat=decision.seat, order=order), TypedDice(faces)
            )
        assert [Event.load(event.stored()) for event in events] == events
        assert rules.state_type.model_validate_json(game.state.model_dump_json()) == game.state
        assert len(told(events)) >= len(events)
        briefly(events)
        list(sidney.forces(game.state, decision.seat))
        assert 0 < len(sidney.summary.news(events, game.state, decision.seat)) <= 120
        if rules.has_board:
            assert len(game.state.occupied) == len(game.state.all_standing())
        if game.state.result:
            break
