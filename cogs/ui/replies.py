"""Answering an interaction: always, once, and within Discord's three seconds."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord

from cogs.runtime import errors
from cogs.runtime.client import Interaction
from cogs.runtime.outbox import UNDELIVERED
from cogs.ui.messages import Message, messages
from referee import recovery
from referee.draft import Call
from referee.game.people import Person
from referee.game.record import Game
from referee.play import Change, Played
from reports.card import Card
from reports.cards.entry import private_card
from reports.cards.panel import panel_card
from rules.refusal import Refusal
from rules.text.names import tidy

log = logging.getLogger("umpire")

_PATIENCE = 2.0
_TOKEN_DEAD = {10015, 10062, 50027}
_ANSWERED_ALREADY = 40060
"""What a second try is told when the first arrived, but its answer was lost."""


def person_of(user: discord.abc.User) -> Person:
    return Person(id=str(user.id), name=tidy(user.display_name) or "someone")


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.db = interaction.client.play.db
        self.call = Call(
            guild_id=interaction.guild_id or 0,
            channel_id=interaction.channel_id or 0,
            by=person_of(interaction.user),
            interaction_id=str(interaction.id),
            manages_server=interaction.permissions.manage_guild,
        )
        self._answering = asyncio.Lock()
        self._too_late = interaction.client.stopping
        self._acknowledged = self._thinking = self._unsure = False
        self._deferral: asyncio.Task[None] | None = None

    async def change(
        self,
        change: Change,
        *,
        opens: str | None = None,
        on: int | None = None,
        game_id: int | None = None,
        once: str | None = None,
        panel: tuple[str, int] | None = None,
    ) -> Played:
        """Commits a change, posts its card, and tells the caller whatever is for them alone.

        `panel` is the seat whose private panel it came from, and that panel's first menu.
        """
        client = self.interaction.client
        if self._too_late:
            raise Refusal("I am restarting, so nothing was rolled or changed. Try again in a minute.")
        played = await client.play.change(replace(self.call, game_id=game_id, once=once), change, opens=opens, on=on)
        if played.owed:
            try:
                await client.courier.deliver(played, self.public)
            except UNDELIVERED as error:
                log.warning(
                    "Entry %s of game %s is saved but not posted: %s",
                    played.owed.n,
                    played.owed.trail_id,
                    error,
                )
                with suppress(*UNDELIVERED):
                    await self.private(
                        Card(["That is done and saved, but Discord would not take its card. I will try it again."])
                    )
        card = private_card(played)
        if (
            panel
            and played.game
            and played.game.pending
            and (played.entry is None or self._awaited(played.game, panel[0]))
        ):
            refreshed = await asyncio.to_thread(panel_card, played.game, panel[0], card.lines if card else (), panel[1])
            await self.private(refreshed, in_place=True)
        elif card:
            await self.private(card)
        return played

    async def set_aside(self, kind: str) -> bool:
        """Gives whether the channel's game or campaign was damaged."""
        if number := await self.interaction.client.play.set_aside(self.call, kind):
            log.warning("Trail %s is damaged, and user %s set it aside", number, self.call.by.id)
            done = f"{self.call.by.name} set {kind} {number} aside, as its record is damaged."
            await self.public(Card([f"{done} /{kind} new opens another."]))
        return number is not None

    async def explain(self, error: Exception) -> None:
        damaged = []
        if not isinstance(error, Refusal):
            with suppress(Exception):  # the database may be what failed
                damaged = [k for k in ("game", "campaign") if await recovery.blocking(self.db, self.call.channel_id, k)]
        await self.private(errors.card_for(error, damaged=next(iter(damaged), None)))

    @staticmethod
    def _awaited(game: Game, seat: str) -> bool:
        return any(decision.seat == seat for decision in game.pending)

    async def public(self, card: Card, nonce: str | None = None) -> None:
        try:
            await self._send(card, private=False)
        except discord.HTTPException as error:
            if error.code not in _TOKEN_DEAD:
                raise
            await self.interaction.client.courier.to_channel(self.call.channel_id, card, nonce)

    async def private(self, card: Card, *, in_place: bool = False) -> None:
        """`in_place` replaces the private message whose menu was used."""
        await self._send(card, private=True, in_place=in_place)

    async def _send(self, card: Card, *, private: bool, in_place: bool = False) -> None:
        interaction = self.interaction
        ready = await messages(card, interaction.app_permissions)
        async with self._answering:
            if in_place and len(ready) == 1 and not self._answered:
                fresh: Message = {"content": None, "view": None, **ready[0]}
                await interaction.response.edit_message(attachments=fresh.pop("files", []), **fresh)
                return
            for message in ready:
                if not self._answered and await self._respond(message, private=private):
                    continue
                if self._thinking:  # a defer is private, and only its own edit can finish it
                    self._thinking = False
                    if private:
                        await interaction.edit_original_response(attachments=message.pop("files", []), **message)
                        continue
                    await interaction.edit_original_response(content="Done.")
                await interaction.followup.send(ephemeral=private, **message)

    @property
    def _answered(self) -> bool:
        return self._acknowledged or self.interaction.response.is_done()

    async def _respond(self, message: Message, *, private: bool) -> bool:
        """Gives whether `message` is now the first response."""
        try:
            await self.interaction.response.send_message(ephemeral=private, **message)
        except discord.HTTPException as error:
            if error.code != _ANSWERED_ALREADY:
                raise
            # Which try arrived is unknown if there were others. A card twice is better than none.
            self._acknowledged = True
            for file in message.get("files", ()):
                file.reset()
            return not self._unsure
        finally:
            self._unsure = True
        return True

    def defer(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._answering:
            if not self._answered:
                self._unsure = True
                with suppress(*UNDELIVERED):
                    await self.interaction.response.defer(ephemeral=True, thinking=True)
                    self._thinking = True


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[Reply]:
    """Whatever goes wrong inside, the user is told in private."""
    reply = Reply(interaction)
    timer = asyncio.get_running_loop().call_later(_PATIENCE, reply.defer)
    task, in_hand = asyncio.current_task(), interaction.client.in_hand
    assert task
    in_hand.add(task)
    try:
        async with interaction.client.limits.turn(interaction.user.id):
            yield reply
    except Exception as error:  # noqa: BLE001
        with suppress(*UNDELIVERED):
            await reply.explain(error)
    finally:
        timer.cancel()
        in_hand.discard(task)


async def change(interaction: Interaction, work: Change, *, game_id: int | None = None) -> None:
    """The whole of most commands."""
    async with answering(interaction) as reply:
        await reply.change(work, game_id=game_id)


async def admitted(interaction: Interaction) -> bool:
    """The rate limit, which every command, press and text box passes first."""
    try:
        interaction.client.limits.spend(interaction.guild_id or 0, interaction.user.id)
    except Refusal as refusal:
        if interaction.type is not discord.InteractionType.autocomplete:
            with suppress(*UNDELIVERED):
                await Reply(interaction).private(errors.card_for(refusal))
        return False
    return True
