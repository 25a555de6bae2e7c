"""Answering an interaction: always, once, and within Discord's three seconds."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

import discord

from cogs.runtime import errors
from cogs.runtime.channels import TOKEN_DEAD, UNDELIVERED
from cogs.runtime.client import Interaction
from cogs.ui.messages import Message, messages
from referee import recovery
from referee.draft import Call
from referee.game.people import Person
from referee.play import Change, Played
from referee.workers import WorkFailed
from reports.card import Card
from reports.cards.entry import private_card
from reports.cards.panel import panel_card
from rules.refusal import Refusal
from rules.text.names import tidy
from rules.text.spans import Command
from storage.trails import TrailKind

log = logging.getLogger("umpire")

_PATIENCE = 0.7
"""Seconds before an answer is deferred, while the workers are busy."""
_MORE_PATIENCE = 1.3
"""With idle workers it is the loop that is behind, and a deferral's two extra requests would only slow it further."""
_QUICK_UPLOAD = 200_000
"""Bytes. A board's picture is smaller."""

_ANSWERED_ALREADY = 40060
"""What a second try is told when the first arrived, but its answer was lost."""


def person_of(user: discord.abc.User) -> Person:
    return Person(id=str(user.id), name=tidy(user.display_name) or "someone")


class Panel(NamedTuple):
    seat: str
    first_menu: int


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.db = interaction.client.play.db
        self.work = interaction.client.play.work(interaction.guild_id or 0)
        self.call = Call(
            guild_id=interaction.guild_id or 0,
            channel_id=interaction.channel_id or 0,
            by=person_of(interaction.user),
            interaction_id=str(interaction.id),
            manages_server=interaction.permissions.manage_guild,
        )
        self._answering = asyncio.Lock()
        self._too_late = interaction.client.stopping
        self._acknowledged = self._thinking = self._updating = self._unsure = False
        self._deferral: asyncio.Task[None] | None = None

    async def change(
        self,
        change: Change,
        *,
        opens: TrailKind | None = None,
        on: int | None = None,
        game_id: int | None = None,
        once: str | None = None,
        panel: Panel | None = None,
    ) -> Played:
        """Commits a change, posts its card, and tells the caller whatever is for them alone.

        `panel` is the private panel that it came from, which is then refreshed.
        """
        client = self.interaction.client
        if self._too_late:
            raise Refusal("I am restarting, so nothing was rolled or changed. Try again in a minute.")
        played = await client.play.change(replace(self.call, game_id=game_id, once=once), change, opens=opens, on=on)
        if played.owed:
            await self._post(played)
        card, game = private_card(played), played.game
        if panel and game and game.pending and (played.entry is None or game.decision_of(panel.seat)):
            opening = card.lines if card else ()
            refreshed = await self.work.quick(panel_card, game, panel.seat, opening, panel.first_menu)
            await self.private(refreshed, in_place=True)
        elif card:
            await self.private(card)
        return played

    async def _post(self, played: Played) -> None:
        try:
            await self.interaction.client.outbox.deliver(played, self.public)
        except UNDELIVERED as error:
            log.warning("The card of %s is saved but not posted: %s", played.owed, error)
            with suppress(*UNDELIVERED):
                await self.private(
                    Card(["That is done and saved, but Discord would not take its card. I will try it again."])
                )

    async def set_aside(self, kind: TrailKind) -> bool:
        """Frees the channel if its game or campaign is damaged, and says whether it was."""
        number = await self.interaction.client.play.set_aside(self.call, kind)
        if number is None:
            return False
        log.warning("Trail %s is damaged, and user %s set it aside", number, self.call.by.id)
        done = f"{self.call.by.name} set {kind} {number} aside, as its record is damaged. "
        await self.public(Card([(done, Command(f"{kind} new"), " opens another.")]))
        return True

    async def explain(self, error: Exception) -> None:
        """Tells the caller what went wrong."""
        damaged = None if isinstance(error, Refusal | WorkFailed) else await self._what_is_damaged()
        await self.private(errors.card_for(error, damaged=damaged))

    async def _what_is_damaged(self) -> TrailKind | None:
        with suppress(Exception):  # the database may be what failed
            for kind in (TrailKind.GAME, TrailKind.CAMPAIGN):
                if await recovery.blocking(self.db, self.call.channel_id, kind):
                    return kind
        return None

    async def text_box(self, box: discord.ui.Modal) -> None:
        """Answers with a text box, which Discord takes only as the first response."""
        async with self._answering:
            if self._answered:
                raise Refusal("That took too long for a text box. Try again, or use ", Command("orders", "lines:"))
            await self.interaction.response.send_modal(box)

    async def public(self, card: Card, nonce: str | None = None) -> None:
        try:
            await self._send(card, private=False)
        except discord.HTTPException as error:
            if error.code not in TOKEN_DEAD:
                raise
            await self.interaction.client.outbox.channels.post(self.call.channel_id, card, nonce)

    async def private(self, card: Card, *, in_place: bool = False) -> None:
        """Answers the caller alone. `in_place` replaces the private message whose menu was used."""
        await self._send(card, private=True, in_place=in_place)

    async def _send(self, card: Card, *, private: bool, in_place: bool = False) -> None:
        interaction = self.interaction
        ready = await messages(card, interaction.app_permissions, self.work, interaction.filesize_limit)
        in_place = in_place and len(ready) == 1
        async with self._answering:
            if _may_come_too_late(ready[0], private=private):
                await self._acknowledge(update=in_place or (not private and interaction.message is not None))
            if in_place and (self._updating or not self._answered):
                await self._replace_panel(ready[0])
            else:
                for message in ready:
                    await self._send_message(message, private=private)
        interaction.client.outbox.channels.lend(interaction)

    async def _replace_panel(self, message: Message) -> None:
        fresh: Message = {"content": None, "view": None, **message}
        fresh["attachments"] = fresh.pop("files", [])
        if self._updating:
            await self.interaction.edit_original_response(**fresh)
        else:
            await self.interaction.response.edit_message(**fresh)

    async def _send_message(self, message: Message, *, private: bool) -> None:
        interaction = self.interaction
        if not self._answered and await self._respond(message, private=private):
            return
        if self._thinking and private:  # such a deferral is private, and only its own edit can finish it
            await interaction.edit_original_response(attachments=message.pop("files", []), **message)
            self._thinking = False
            return
        if self._thinking:
            await interaction.edit_original_response(content="Done.")
            self._thinking = False
        await interaction.followup.send(ephemeral=private, **message)

    @property
    def _answered(self) -> bool:
        return self._acknowledged or self.interaction.response.is_done()

    async def _respond(self, message: Message, *, private: bool) -> bool:
        """Tries to send `message` as the first response, and says whether it now is."""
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
            await self._acknowledge(update=self.interaction.message is not None)

    async def _acknowledge(self, *, update: bool) -> None:
        """Defers the answer. An `update` shows nothing, and leaves the pressed message open to an edit."""
        if not self._answered:
            self._unsure = True
            with suppress(*UNDELIVERED):
                await self.interaction.response.defer(ephemeral=True, thinking=not update)
                self._updating, self._thinking = update, not update


def _may_come_too_late(message: Message, *, private: bool) -> bool:
    """Says whether to defer before a message, since nothing can be deferred once its upload has begun.

    A public card that comes too late is posted in the channel instead, so a small one takes the chance.
    """
    size = sum(len(file.fp.getvalue()) for file in message.get("files", ()))
    return size > (0 if private else _QUICK_UPLOAD)


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[Reply]:
    """Lends a reply that is sure to be in time. Whatever goes wrong inside, the user is told in private."""
    reply = Reply(interaction)
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def lose_patience() -> None:
        nonlocal timer
        timer = loop.call_later(0 if reply.work.workers.jobs else _MORE_PATIENCE, reply.defer)

    timer = loop.call_later(_PATIENCE, lose_patience)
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
    """Commits a change and answers with its card, which is the whole of most commands."""
    async with answering(interaction) as reply:
        await reply.change(work, game_id=game_id)


async def admitted(interaction: Interaction) -> bool:
    """Applies the rate limit, which every command, press and text box passes first."""
    try:
        interaction.client.limits.spend(interaction.guild_id or 0, interaction.user.id)
    except Refusal as refusal:
        if interaction.type is not discord.InteractionType.autocomplete:
            with suppress(*UNDELIVERED):
                await Reply(interaction).private(errors.card_for(refusal))
        return False
    return True
