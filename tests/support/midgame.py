"""Seeded games between veterans, stopped part of the way through."""

import random

from referee.computer import deciding
from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.steps import Step
from rules.registry import ruleset


def mid_game(game, scenario, decisions, *, fighters=4, seed="0"):
    """Gives the rules, and the state after some decisions. `scenario` is a built-in one's name, or one itself."""
    rules, dice = ruleset(game, "board"), SeededDice(seed)
    if isinstance(scenario, str):
        scenario = rules.scenarios[scenario]
    while len(scenario.seats) < fighters and (recruits := rules.recruits(scenario)):
        scenario = rules.enlist(scenario, recruits[0].order).scenario
    players = {seat.id: deciding.player(rules, "veteran", random.Random(seed)) for seat in scenario.seats}
    states = [rules.setup(scenario, dice)[0]]
    for _ in range(decisions):
        for decision in rules.pending(states[0])[:1]:

            def give(order, seat=decision.seat):
                states[0] = steps.take(rules, states[0], Step(seat=seat, order=order), dice)[0]

            deciding.decide(rules, players[decision.seat], decision, lambda: states[0], give)
    return rules, states[0]
