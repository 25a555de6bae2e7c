"""Settling a new game's scenario from what was named and what was brought, and trying a file out."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from referee.computer.simulation import SeededDice
from referee.game import lobby
from rules.files import merging
from rules.files.documents import Document, read_document
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.scenario import Scenario, revised
from rules.text.names import LONGEST_NAME, fold, match_word, tidy


@dataclass(frozen=True)
class Brought:
    filename: str
    data: bytes

    @property
    def name(self) -> str:
        stem = tidy(PurePath(self.filename).stem.replace("_", " "))[:LONGEST_NAME].strip()
        return stem if fold(stem) else "Your file"

    def read(self) -> Document:
        return read_document(self.data)


def settle(
    rules: AnyRuleset,
    scenario: str | None = None,
    file: Brought | None = None,
    tables: Brought | None = None,
    variant: str | None = None,
    switches: str | None = None,
) -> Scenario:
    chosen = lobby.scenario_called(rules, scenario)
    if file:
        chosen = merging.with_scenario(rules, chosen, file.read(), file.name)
    if tables:
        chosen = merging.with_tables(rules, chosen, tables.read())
    if variant:
        if not chosen.variants:
            raise Refusal(f"{rules.title} has no variants. Leave variant: out.")
        chosen = revised(chosen, variant=match_word(variant, chosen.variants, "variant"))
    if switches:
        chosen = merging.with_switches(chosen, switches)
    if file:
        _set_up(rules, chosen)
    return chosen


def _set_up(rules: AnyRuleset, scenario: Scenario) -> Any:
    ready = lobby.filled(rules, scenario, 2)
    ready.check_ready()
    return rules.setup(ready, SeededDice(0))[0]


@dataclass(frozen=True)
class Tried:
    document: Document
    rules: AnyRuleset
    scenario: Scenario
    state: Any
    """As a game of it might begin."""


def try_out(file: Brought, game: str | None = None) -> Tried:
    """What `umpire check` and an upload both do."""
    document = file.read()
    if not (game := document.game or game):
        raise Refusal('I cannot tell which game that file is for. Add a line such as: game = "frag"')
    rules = RULESETS[game, "board" if document.key("map") else "tabletop"]
    scenario = settle(rules, tables=file) if document.kind == "tables" else settle(rules, file=file)
    return Tried(document, rules, scenario, _set_up(rules, scenario))
