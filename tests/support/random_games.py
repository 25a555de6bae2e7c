"""Random games written down as a journal would hold them, but with no proof."""

import random

from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.steps import Step
from referee.journal import key_order
from referee.scenarios.setups import filled
from tests.support.contract import offered


class NotedDice(SeededDice):
    def __init__(self, seed):
        super().__init__(seed)
        self.noted = []

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        throws = super().throw(purpose, count, sides, sealed=sealed)
        self.noted += [throw.model_dump(mode="json") for throw in throws if throw.faces]
        return throws


def random_game(rules, scenario, seed):
    chooser, dice, entries, secrets = random.Random(seed), NotedDice(seed), [], {}

    def note(kind, action, events):
        n = len(entries) + 1
        open_rolls = [throw for throw in dice.noted if throw["source"] == "open"]
        events = [event.stored() for event in events]
        body = {"n": n, "kind": kind, "rules_version": rules.version, "action": action}
        entries.append({**body, "rolls": open_rolls, "events": events})
        secrets[str(n)] = {"rolls": [throw for throw in dice.noted if throw["source"] == "sealed"]}
        dice.noted = []

    scenario = filled(rules, scenario, seats=3)
    state, events = rules.setup(scenario, dice)
    written = scenario.model_dump(mode="json")
    note("start", {"scenario": written, "key_order": key_order.order_of(written)}, events)
    while pending := rules.pending(state):
        decision = chooser.choice(pending)
        orders = offered(rules, state, decision.seat)
        verb = chooser.choice(sorted({order.verb for order in orders}))
        step = Step(seat=decision.seat, order=chooser.choice([order for order in orders if order.verb == verb]))
        state, events, action = steps.take(rules, state, step, dice)
        note("order", {"steps": [step.model_dump(mode="json")]}, [] if action.edit else events)
    return {"format": 1, "game": rules.game, "mode": rules.mode, "entries": entries, "secrets": secrets}
