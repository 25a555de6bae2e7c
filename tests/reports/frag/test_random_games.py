"""What seeded random games of Frag show, in both modes and every variant."""

import re
from functools import cache

import pytest

from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.steps import Step
from referee.scenarios.setups import filled
from reports.card import Faces, marked, plain, spans_of
from reports.frag.presentation import FRAG
from reports.wording.dispatch import brief, briefly, told
from rules.events import Event, rolls_in
from rules.frag.tactics import TACTICS
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.scenario import revised
from rules.text.orders import parse
from rules.text.spans import as_string
from tests.support.contract import play_at_random
from tests.support.reworded import ROOT

GAMES = [
    ("board", "deathmatch", 6),
    ("board", "teams", 4),
    ("board", "last man standing", 3),
    ("tabletop", "deathmatch", 2),
    ("tabletop", "teams", 5),
    ("tabletop", "last man standing", 6),
]
GENDERED = re.compile(r"\b(he|him|his|himself|she|her|hers|herself)\b", re.IGNORECASE)
DICE_CODE = re.compile(r"\b(\d+d6?|d6)\b")
OFTEN_REFUSED = (
    *("done", "move to:2", "move to:A1", 'move "nearest enemy"', "do what:jump", "do what:drop pistol", "do what:xyz"),
    *("fire target:1", "fire target:2 range:99", "interrupt", "interrupt range:3", "camp target:1"),
)


@cache
def played(mode, variant, fighters):
    """Gives the rules, and each order's events with the state after them."""
    rules = RULESETS["frag", mode]
    scenario = rules.scenarios["airlock" if mode == "board" else "tabletop"]
    scenario = filled(rules, revised(scenario, variant=variant, round_limit=12), fighters)
    state, events = rules.setup(scenario, SeededDice(0))
    later = play_at_random(rules, scenario, seed=0, check_every=1000)
    return rules, [(events, state), *((events, after) for _, events, after in later)]


def public(events):
    return [event for event in events if event.audience is None]


def refusals(rules, state, seat):
    for line in OFTEN_REFUSED:
        try:
            steps.take(rules, state, Step(seat=seat, order=parse(line)[0]), SeededDice(0))
        except Refusal as refusal:
            yield str(refusal)


def everything_shown(rules, history):
    for number, (events, state) in enumerate(history):
        yield from map(plain, [*told(events), *briefly(events)])
        for decision in rules.pending(state):
            yield as_string(decision.prompt)
            yield from (offer.label for offer in (decision.default, *decision.answers))
            yield from (str(offer.order) for offer in decision.answers)
        for seat in (fighter.id for fighter in state.fighters):
            view = rules.view(state, seat)
            yield FRAG.summary.news(public(events), rules.view(state, None), seat)
            yield from map(plain, [*FRAG.situation(view), *FRAG.forces(view, seat)])
            if rules.has_board:
                yield from map(plain, FRAG.secrets(view))
            if number % 10 == 0 and not state.result:
                yield from (offer.label for offer in rules.offers(view, seat))
                yield from refusals(rules, state, seat)


@pytest.mark.parametrize(("mode", "variant", "fighters"), GAMES)
def test_an_event_is_told_briefly_in_one_line_with_every_throw(mode, variant, fighters):
    _, history = played(mode, variant, fighters)
    for event in (event for events, _ in history for event in public(events)):
        [line] = brief(event)
        spans = spans_of(line)
        shown = [throw for span in spans if isinstance(span, Faces) for throw in span.throws]
        assert shown == [throw for roll in rolls_in(event.stored()) for throw in roll.throws]
        assert sum(len(plain(span)) for span in spans if not isinstance(span, Faces)) <= 80, plain(line)


def test_the_games_have_every_kind_of_event_that_holds_a_roll():
    seen = {type(event) for game in GAMES for events, _ in played(*game)[1] for event in events}
    frags_own = [kind for name, kind in Event.kinds.items() if name.startswith("frag.")]
    assert {kind for kind in frags_own if kind.model_fields.keys() & {"roll", "damage"}} <= seen


@pytest.mark.parametrize(("mode", "variant", "fighters"), GAMES)
def test_a_summary_fits_a_phone(mode, variant, fighters):
    rules, history = played(mode, variant, fighters)
    for events, state in history:
        onlooker = rules.view(state, None)
        for seat in (None, *(fighter.id for fighter in state.fighters)):
            view = rules.view(state, seat)
            assert 0 < len(FRAG.summary.headline(view, seat)) <= 45
            assert 0 < len(FRAG.summary.score(view, seat)) <= 45
            assert seat is None or 0 < len(FRAG.summary.news(public(events), onlooker, seat)) <= 120


@pytest.mark.parametrize(("mode", "variant", "fighters"), GAMES)
def test_a_game_shows_no_gendered_pronoun_and_no_dice_code(mode, variant, fighters):
    shown = set(everything_shown(*played(mode, variant, fighters)))
    assert [text for text in shown if GENDERED.search(text) or DICE_CODE.search(text)] == []


def test_the_rules_and_help_have_no_gendered_pronoun_and_no_dice_code():
    texts = [*(ROOT / "docs/rules/frag.md").read_text(encoding="utf-8").splitlines(), *TACTICS.printed_rules]
    texts += [plain(marked(line)) for lines in FRAG.orders_help.values() for line in lines]
    assert [text for text in texts if GENDERED.search(text) or DICE_CODE.search(text)] == []
