"""The text box of `/roster force`: opening it, and taking what was typed in it."""

from functools import partial

import discord

from cogs.runtime import errors
from cogs.runtime.client import Interaction
from cogs.ui.orders import text_box
from cogs.ui.replies import answering
from referee import queries
from referee.game.people import Person
from referee.game.record import Game
from referee.scenarios.forces import replacing, saving, spelling
from referee.scenarios.forces.roster import Roster
from reports.button_ids import ForceBox
from reports.card import Card, Code
from rules.refusal import Refusal
from rules.scenario import Seat
from rules.text.names import read_name

_LONGEST_TEXT = 4000
_LONGEST_LABEL = 45
_LONGEST_PLACEHOLDER = 100


def _seat(game: Game, seat_id: str | None) -> Seat | None:
    return next((seat for seat in game.scenario.seats if seat.id == seat_id), None)


def _seat_meant(game: Game, roster: Roster, person: Person, typed: str | None) -> Seat | None:
    """Gives the seat that was named, or else a player's own side. None is everyone."""
    if typed:
        return _seat(game, game.seat_called(typed).side)
    if game.is_referee(person) or not roster.side_option:
        return None
    own = game.sides_of(person)
    if not own:
        raise Refusal("Only the referee, or whoever plays a side, may change its forces. Join one first.")
    return _seat(game, own[0]) if len(own) == 1 else None


async def open_box(interaction: Interaction, side: str | None, save: str | None, saved: str | None) -> None:
    async with answering(interaction) as reply:
        game, person = await queries.latest_game(reply.db, reply.call.channel_id), reply.call.by
        replacing.check_in_the_lobby(game)
        roster = Roster.of(game.rules)
        seat, text = _seat_meant(game, roster, person, side), None
        if saved:
            text, seat = await saving.bring_back(reply.db, reply.call.guild_id, roster, game.scenario, saved, seat)
        if seat:
            replacing.check_may_change(game, person, seat)
        as_it_is = spelling.spell(roster, game.scenario, seat.id if seat else None)
        box_id = ForceBox(
            game_id=game.id,
            seat=seat.id if seat else "",
            digest=replacing.digest_of(as_it_is),
            save=read_name(save) if save else "",
        )
        await reply.text_box(_box(box_id, roster, seat, text or as_it_is))


def _box(box_id: ForceBox, roster: Roster, seat: Seat | None, text: str) -> discord.ui.Modal:
    if len(text) > _LONGEST_TEXT:
        advice = "Change it one at a time." if seat else "Open one side's, with side:"
        raise Refusal(f"That force is too long for a text box, which takes {_LONGEST_TEXT:,} characters. {advice}")
    parts = ", ".join(["name", *(option.name for option in roster.options if option.required)])
    return text_box(
        box_id,
        seat.name if seat else "The forces",
        f"One a line: {parts}"[:_LONGEST_LABEL],
        style=discord.TextStyle.paragraph,
        placeholder=f"One a line, with commas: {parts}"[:_LONGEST_PLACEHOLDER],
        default=text or None,
        max_length=_LONGEST_TEXT,
    )


async def submit(interaction: Interaction, box: ForceBox, text: str) -> None:
    """Replaces a force with what was typed. If it is refused it is shown back, since it is a lot to type twice."""
    async with answering(interaction) as reply:
        try:
            replace = partial(replacing.replace, text, box.seat or None, box.digest)
            played = await reply.change(replace, game_id=box.game_id)
        except Refusal as refusal:
            card = errors.card_for(refusal)
            card.lines += ["", "Your text, to copy:"]
            card.lines += [Code(line) if line.strip() else "" for line in text.splitlines()]
            await reply.private(card)
            return
        game = played.game
        assert game
        card = Card([] if played.entry else ["The forces are as they were."])
        if box.save:
            roster, seat = Roster.of(game.rules), _seat(game, box.seat)
            card.lines.append(await saving.save(reply.db, reply.call, roster, box.save, text, seat))
        if card.lines:
            await reply.private(card)
