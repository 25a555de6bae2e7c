"""A whole map campaign between computers, with no journal: for measuring its balance."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from referee.computer import deciding
from referee.computer.simulation import SeededDice, fight
from rules.campaigns import computer, fielding
from rules.campaigns.armies import Armies, Party
from rules.campaigns.forces import Force
from rules.campaigns.plan import SIDES, Plan
from rules.campaigns.reading import read_plan
from rules.campaigns.theatre import (
    HOLD,
    REST,
    Clash,
    Intent,
    Theatre,
    Victory,
    clashes,
    march,
    settle,
    side_of,
    victory,
)
from rules.campaigns.upkeep import Upkeep
from rules.files.documents import read_document
from rules.refusal import Refusal
from rules.registry import CARRY_OVER, TITLES, ruleset_preferring
from rules.text.names import match

VETERAN, RANDOM, STILL = LEVELS = ("veteran", "random", "still")


@dataclass(frozen=True)
class Fought:
    scenario: str
    winner: int | None
    finished: bool
    refused: int


@dataclass(frozen=True)
class Outcome:
    victory: Victory
    turns: int
    battles: tuple[Fought, ...]


def built_in_plan(game: str, typed: str) -> Plan:
    """Reads one of a game's own map campaigns, or with no name its first."""
    files: Sequence[Path] = _armies(game).campaign_files
    if not files:
        raise Refusal(f"{TITLES[game]} has no built-in campaign. Give the path of your own file after --campaign.")
    plans = {file.stem: plan_from(game, file.read_bytes(), file.stem) for file in files}
    names = [(name, plan) for key, plan in plans.items() for name in (key, plan.name)]
    return match(typed, names, "file or campaign") if typed else names[0][1]


def plan_from(game: str, data: bytes, name: str) -> Plan:
    """Reads a campaign file, and refuses one that cannot be simulated."""
    _armies(game)
    document = read_document(data)
    if document.game not in (None, game):
        raise Refusal(f"That file is for {TITLES[document.game or game]}, not {TITLES[game]}.")
    if document.kind != "campaign":
        raise Refusal("That file holds no campaign.")
    plan = read_plan(game, document, name)
    if not plan.has_map:
        raise Refusal("That is a league. Only a campaign on a map can be simulated.")
    return plan


def _armies(game: str) -> Armies:
    armies = CARRY_OVER.get(game)
    if not isinstance(armies, Armies):
        raise Refusal(f"{TITLES[game]} has no campaigns on a map.")
    return armies


def play_out(plan: Plan, levels: Sequence[str], seed: str) -> Outcome:
    """Plays one campaign, with a computer of each level in the sides' order. Every battle is on the board."""
    return Simulation(plan, levels, seed).play()


class Simulation:
    def __init__(self, plan: Plan, levels: Sequence[str], seed: str) -> None:
        self.plan, self.levels, self.seed = plan, levels, seed
        self.armies = _armies(plan.game)
        self.dice = SeededDice(seed)
        self.chooser = random.Random(f"{seed} orders")  # noqa: S311
        self.theatre = Theatre.at_the_start(plan)
        self.forces: list[Force] = []
        self.upkeep = Upkeep(self.armies, self.forces)
        self.battles: list[Fought] = []
        for establishment in plan.forces:
            self.upkeep.raise_force(establishment)

    def play(self) -> Outcome:
        turn, won = 0, None
        while won is None:
            turn += 1
            self.play_turn(turn)
            won = victory(self.plan, self.theatre, turn)
        return Outcome(won, turn, tuple(self.battles))

    def play_turn(self, turn: int) -> None:
        plan, theatre = self.plan, self.theatre
        intents = {force: intent for side in SIDES for force, intent in self.orders(side, turn).items()}
        march(plan, theatre, self.forces, intents)
        meetings = list(clashes(plan, theatre))
        resting = {force for force, intent in intents.items() if intent.rests}
        for force in sorted(resting.difference(*(clash.forces for clash in meetings))):
            at_home = theatre.places[force] == plan.sides[side_of(plan, force)].home
            self.upkeep.rest(self.forces[force], at_home=at_home)
        settle(plan, theatre, self.forces, [(clash, self.fight(clash, resting)) for clash in meetings])

    def orders(self, side: int, turn: int) -> dict[int, Intent]:
        plan, theatre = self.plan, self.theatre
        own = [force for force in range(len(self.forces)) if side_of(plan, force) == side]
        if self.levels[side] == STILL:
            return dict.fromkeys(own, HOLD)
        if self.levels[side] == RANDOM:
            moves = {force: [Intent(to=area) for area in plan.ways_on(theatre.places[force], side)] for force in own}
            return {force: self.chooser.choice([HOLD, REST, *moves[force]]) for force in own}
        return computer.choose(plan, theatre, self.forces, own, {}, turn, self.chooser.random)

    def fight(self, clash: Clash, resting: set[int]) -> int | None:
        """Plays a battle out, takes in its losses, and gives the side that won."""
        plan, number = self.plan, len(self.battles) + 1
        ground = plan.scenario(plan.areas[clash.area].scenario, ruleset_preferring(plan.game, board=True))
        seats = [seat.id for seat in ground.seats]
        forces = [self.forces[force] for force in clash.forces]
        parties = [
            Party(force.name, seats[side_of(plan, n)], force.kit, fielding.present(force, caught_resting=n in resting))
            for n, force in zip(clash.forces, forces, strict=True)
        ]
        attacker = None if clash.attacker is None else seats[clash.attacker]
        side_names = {seat: side.name for seat, side in zip(seats, plan.sides, strict=True)}
        scenario = self.armies.take_field(ground, fielding.told_apart(parties), attacker, side_names)
        rulings = fielding.markers(self.armies, {unit: party.men for unit, party in enumerate(parties, 1)})
        levels = [RANDOM if level == RANDOM else deciding.best_level(plan.game) for level in self.levels]
        state, _, refused = fight(plan.game, scenario, levels, f"{self.seed} battle {number}", rulings)
        for unit, (force, party) in enumerate(zip(forces, parties, strict=True), 1):
            fates = self.armies.fates(state, unit, party.men)
            self.upkeep.after_battle(force, list(zip(party.men, fates, strict=True)), number, self.dice)
            self.upkeep.keep_in_being(force)
        winner = seats.index(state.result.winners[0]) if state.result and state.result.winners else None
        self.battles.append(Fought(ground.name, winner, state.result is not None, refused))
        return winner
