"""Where options get their autocomplete choices."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from cogs.runtime.client import Interaction
from cogs.ui import labels
from cogs.ui.replies import person_of
from referee import queries
from referee.clocks.durations import PACES
from referee.game.autocomplete import Completion, complete, matching
from referee.game.record import Game
from referee.workers import WorkFailed
from rules.model import Frozen
from rules.orders import Order
from storage import uploads

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def choices(found: Iterable[Completion]) -> list[Choice[str]]:
    return [
        Choice(name=labels.label_for(value, label), value=value)
        for label, value in found
        if len(value) <= labels.LONGEST
    ]


def plainly(values: Iterable[str]) -> list[Completion]:
    """Makes completions that are labelled with their own values."""
    return [Completion(value, value) for value in values]


async def game_here(interaction: Interaction) -> Game | None:
    return await queries.running_game(interaction.client.play.db, interaction.channel_id or 0)


def from_list(*values: str) -> Completer:
    async def completer(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return choices(matching(typed, plainly(values)))

    return completer


def from_game(source: Callable[[Game, Interaction], Iterable[Completion]]) -> Completer:
    """Completes from the channel's running game."""

    async def completer(interaction: Interaction, typed: str) -> list[Choice[str]]:
        game = await game_here(interaction)
        return choices(matching(typed, source(game, interaction))) if game else []

    return completer


def for_option(verb: str, option: str) -> Completer:
    """Completes an option of an order with the values that would be legal."""

    async def completer(interaction: Interaction, typed: str) -> list[Choice[str]]:
        client = interaction.client
        so_far = Order.of(verb, **{name: value for name, value in interaction.namespace if name != option})
        async with client.limits.latest_only(interaction.user.id) as is_latest:
            game = await game_here(interaction) if is_latest else None
            if game is None:
                return []
            work = client.play.work(interaction.guild_id or 0)
            try:
                return choices(await work.quick(complete, game, person_of(interaction.user), so_far, option, typed))
            except WorkFailed:
                return []

    return completer


def for_list(verb: str, option: str) -> Completer:
    """Completes the last of an option's values, which have commas between."""
    for_one = for_option(verb, option)

    async def completer(interaction: Interaction, typed: str) -> list[Choice[str]]:
        before, comma, last = typed.rpartition(",")
        found = await for_one(interaction, last.strip())
        return choices(plainly(f"{before}{comma} {choice.value}".strip() for choice in found))

    return completer


def from_tables(game_key: str, source: Callable[[Frozen | None], Iterable[str]]) -> Completer:
    """Completes from the tables of the channel's game, if it is that game and has its own."""

    async def completer(interaction: Interaction, typed: str) -> list[Choice[str]]:
        game = await game_here(interaction)
        return choices(matching(typed, plainly(source(game.tables_by_game.get(game_key) if game else None))))

    return completer


def for_options(verb: str, *options: str) -> dict[str, Completer]:
    return {option: for_option(verb, option) for option in options}


async def uploaded(interaction: Interaction, kind: str | None = None) -> list[Completion]:
    """Gives the server's uploads of a kind, for the game that the command names if it names one."""
    kept = await uploads.of_guild(interaction.client.play.db, interaction.guild_id or 0)
    game = interaction.namespace.game
    return plainly(upload.name for upload in kept if kind in (None, upload.kind) and game in (None, upload.game))


def from_uploads(kind: str | None = None) -> Completer:
    async def completer(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return choices(matching(typed, await uploaded(interaction, kind)))

    return completer


@from_game
def every_seat(game: Game, interaction: Interaction) -> Iterable[Completion]:
    return plainly(seat.name for seat in game.seats)


@from_game
def my_seats(game: Game, interaction: Interaction) -> Iterable[Completion]:
    return plainly(game.seat(seat_id).name for seat_id in game.seats_of(person_of(interaction.user)))


@from_game
def anyone(game: Game, interaction: Interaction) -> Iterable[Completion]:
    names = game.rules.names(game.view(None)) if game.started else {}
    return [Completion(f"{key} {name}", key) for key, name in names.items()]


paces = from_list(*PACES, "10 minutes", "36h", "2 days")
