"""Any game's roster, found from its `/roster` form and its scenario's fields."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from rules.forms import Form, Option
from rules.orders import Order
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.registry import GAMES, ruleset_preferring
from rules.scenario import Scenario, Seat, revised

Unit = Any
"""A game's own model of a unit, a squad or a fighter. It has a `name`."""


@dataclass(frozen=True)
class Roster:
    rules: AnyRuleset
    form: Form
    """The command that adds one unit."""
    key: str
    """The scenario's field that lists them."""
    model: type[BaseModel]

    @classmethod
    def of(cls, rules: AnyRuleset) -> "Roster":
        """Finds the scenario's list whose items have the most fields in common with the game's first form."""
        forms = GAMES[rules.game].roster_verbs
        lists = {}
        for key, field in rules.scenario_type.model_fields.items():
            if get_origin(field.annotation) is tuple and "name" in _fields_of(item := get_args(field.annotation)[0]):
                lists[key] = item
        if not forms or not lists:
            raise Refusal(f"{rules.title} has no forces that you could type in.")
        key = max(lists, key=lambda key: len(_fields_of(lists[key]).keys() & set(forms[0].option_names)))
        return cls(rules, forms[0], key, lists[key])

    @cached_property
    def side_option(self) -> str | None:
        """Gives the option that names a unit's side. In a game with none, each unit is a seat of its own."""
        return next((option.name for option in self.form.options if option.names_a_seat or option.name == "side"), None)

    @cached_property
    def options(self) -> list[Option]:
        """Gives what a line can say besides a name and a side: the form's options, and the model's other numbers."""
        found = [option for option in self.form.options if option.name not in ("name", self.side_option)]
        for name, kind in _fields_of(self.model).items():
            if kind is int and name not in self.form.option_names:
                found.append(Option(name, "", int))
        return found

    @cached_property
    def unlabelled(self) -> list[Option]:
        """Gives the options whose words need no label: the required ones, and one that directly follows them."""
        leading = self.options[: sum(option.required for option in self.options) + 1]
        words = [option for option in leading if option.kind is str and option.name != "names"]
        return words[: next((place + 1 for place, option in enumerate(words) if option.has_commas), None)]

    def units(self, scenario: Scenario) -> tuple[Unit, ...]:
        return tuple(getattr(scenario, self.key))

    def with_units(self, scenario: Scenario, units: list[Unit]) -> Scenario:
        return revised(scenario, **{self.key: units})

    def by_seat(self, scenario: Scenario) -> dict[Seat, list[Unit]]:
        units = self.units(scenario)
        if self.side_option is None:
            return {seat: [unit for unit in units if unit.name == seat.name] for seat in scenario.seats}
        sides = [self._side_of(unit) for unit in units]
        return {
            seat: [unit for unit, side in zip(units, sides, strict=True) if side == seat.id] for seat in scenario.seats
        }

    def _side_of(self, unit: Unit) -> str:
        """Asks the rules whose unit they would be removing. It is done off the board, whose every check reads a map."""
        rules = ruleset_preferring(self.rules.game, board=False)
        alone = next(iter(rules.scenarios.values())).but(**{self.key: (unit,)})
        return rules.enlist(alone, Order.of("remove", who=unit.name)).seat


def _fields_of(model: object) -> dict[str, object]:
    """Gives a model's fields, as they are written, with their types."""
    fields = getattr(model, "model_fields", {})
    return {field.alias or name: field.annotation for name, field in fields.items()}
