"""Settling a new game's scenario from what was named and the files that were sent, and trying a file out."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

from referee.computer.simulation import SeededDice
from referee.scenarios.setups import Setup, filled, scenario_called
from rules.campaigns.plan import Plan
from rules.campaigns.reading import read_plan
from rules.files import merging
from rules.files.documents import Document, read_document
from rules.odds import read_query
from rules.protocol import AnyRuleset, Position
from rules.questions import Question
from rules.refusal import Refusal
from rules.registry import CARRY_OVER, FIRST_GAME, GAMES, ruleset_preferring
from rules.scenario import Scenario, revised
from rules.text.names import LONGEST_NAME, fold, match_word, tidy


@dataclass(frozen=True)
class UserFile:
    filename: str
    data: bytes
    kept: bool = False
    """It comes from a server's uploads."""

    @property
    def name(self) -> str:
        """Gives a name for what is in it, for when it has none of its own."""
        stem = tidy(PurePath(self.filename).stem.replace("_", " "))[:LONGEST_NAME].strip()
        return stem if fold(stem) else "Your file"

    def read(self) -> Document:
        return read_document(self.data, self.filename, kept=self.kept)


def settle(
    rules: AnyRuleset,
    scenario: str | None = None,
    file: UserFile | None = None,
    tables: UserFile | None = None,
    variant: str | None = None,
    switches: str | None = None,
) -> Setup:
    """Lays each of the choices over the built-in scenario in turn."""
    chosen = scenario_called(rules, scenario)
    usual = chosen
    if file:
        document = file.read()
        chosen = merging.with_scenario(rules, chosen, document, file.name)
        if document.stands_alone(rules.game):
            usual = _with_usual_rulings(chosen)
    if tables:
        chosen = merging.with_tables(rules, chosen, tables.read())
    if variant:
        if not chosen.variants:
            raise Refusal(f"{rules.title} has no variants. Leave variant: out.")
        chosen = revised(chosen, variant=match_word(variant, chosen.variants, "variant"))
    if switches:
        chosen = merging.with_switches(chosen, switches)
    if file:
        _first_state(rules, chosen)  # some faults show only as the figures are placed
    return Setup(rules, chosen, chosen.differences_from(usual))


def _with_usual_rulings(scenario: Scenario) -> Scenario:
    """Gives what a scenario of the players' own is compared with. Its limits are its own, but its rulings are news."""
    defaults = {name: type(scenario).model_fields[name].default for name in scenario.switches}
    return scenario.but(**{name: default for name, default in defaults.items() if isinstance(default, bool)})


def _first_state(rules: AnyRuleset, scenario: Scenario) -> Position:
    ready = filled(rules, scenario, seats=2)
    ready.check_ready()
    state: Position = rules.setup(ready, SeededDice(0))[0]
    return state


@dataclass(frozen=True)
class Tried:
    document: Document
    setup: Setup
    state: Position
    """As a game of it might begin."""
    plan: Plan | None = None
    """If it is a campaign's file."""


def try_out(file: UserFile, game: str | None = None) -> Tried:
    """Checks a file by setting up a game with it. `game` is used if the file does not tell its own."""
    document = file.read()
    game = document.game or game
    if game is None:
        raise Refusal(f'I cannot tell which game that file is for. Add a line such as: game = "{FIRST_GAME}"')
    rules = ruleset_preferring(game, board=document.has_map)
    if document.kind == "campaign":
        if game not in CARRY_OVER:
            raise Refusal(f"{rules.title} has no campaigns.")
        setup = settle(rules)
        return Tried(document, setup, _first_state(rules, setup.scenario), read_plan(game, document, file.name))
    setup = settle(rules, tables=file) if document.kind == "tables" else settle(rules, file=file)
    return Tried(document, setup, _first_state(rules, setup.scenario))


def asker(file: UserFile) -> Callable[[str], Question]:
    """Gives what reads a query about a file's own rules or tables. The query need not name the game."""
    setup = try_out(file).setup
    game = GAMES[setup.rules.game]
    tables = setup.rules.own_rules(setup.scenario) or getattr(setup.scenario, game.files.tables_key or "", None)
    opening = game.questions[0].topic() if len(game.questions) == 1 else game.key

    def ask(query: str) -> Question:
        is_whole = query.casefold().startswith(f"{opening} ")
        return read_query(query if is_whole else f"{opening} {query}", {game.key: tables} if tables else {})

    return ask
