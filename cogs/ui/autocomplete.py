"""Autocomplete."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from cogs.runtime.client import Interaction
from cogs.ui.replies import person_of
from referee import queries
from referee.clocks.durations import PACES
from referee.game import autocomplete
from referee.game.autocomplete import Suggestion
from referee.game.record import Game
from rules.orders import Order

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def choices(found: Iterable[Suggestion]) -> list[Choice[str]]:
    return [Choice(name=label[:100], value=value) for label, value in found if len(value) <= 100]


def from_list(*values: str) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return choices(autocomplete.matching(typed, [Suggestion(value, value) for value in values]))

    return complete


def from_game(source: Callable[[Game, Interaction], Iterable[Suggestion]]) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        game = await queries.running_game(interaction.client.play.db, interaction.channel_id or 0)
        return choices(autocomplete.matching(typed, iter(source(game, interaction)))) if game else []

    return complete


def for_option(verb: str, option: str) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        game = await queries.running_game(interaction.client.play.db, interaction.channel_id or 0)
        if game is None:
            return []
        draft = Order.of(verb, **{name: value for name, value in interaction.namespace if name != option})
        return choices(autocomplete.suggest(game, person_of(interaction.user), draft, option, typed))

    return complete


def for_options(verb: str, *options: str) -> dict[str, Completer]:
    return {option: for_option(verb, option) for option in options}


every_seat = from_game(lambda game, _: (Suggestion(chair.name, chair.name) for chair in game.chairs))
my_seats = from_game(
    lambda game, interaction: (
        Suggestion(name := game.chair(seat).name, name) for seat in game.seats_of(person_of(interaction.user))
    )
)


@from_game
def anyone(game: Game, _: Interaction) -> Iterable[Suggestion]:
    names = game.rules.names(game.view(None)) if game.started else {}
    return (Suggestion(f"{key} {name}", key) for key, name in names.items())


paces = from_list(*PACES, "10 minutes", "36h", "2 days")
