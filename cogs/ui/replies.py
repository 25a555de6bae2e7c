"""Answering an interaction: always, once, and within Discord's three seconds."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

import discord

from cogs.runtime import errors
from cogs.runtime.channels import TOKEN_DEAD, UNDELIVERED, may_type
from cogs.runtime.client import Interaction
from cogs.runtime.outbox import Send
from cogs.ui import backdrops, mentions
from cogs.ui.messages import Message, as_edit, messages
from referee import recovery
from referee.draft import Call
from referee.game.people import Person
from referee.journal.entry import EntryKind
from referee.play import Change, Played
from referee.workers import WorkFailed
from reports.card import Card
from reports.cards.entry import private_card
from reports.wording.dispatch import told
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
_UNKNOWN_MESSAGE = 10008
"""What the second of two quick taps is told when the first has closed the panel."""


def person_of(user: discord.abc.User) -> Person:
    return Person(id=str(user.id), name=tidy(user.display_name) or "someone")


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
            mentioned=mentions.people_named(interaction),
        )
        self._answering = asyncio.Lock()
        self._too_late = interaction.client.stopping
        self._acknowledged = self._thinking = self._updating = self._unsure = self._has_spoken = False
        self._deferral: asyncio.Task[None] | None = None

    async def commit(
        self,
        change: Change,
        *,
        opens: TrailKind | None = None,
        on: int | None = None,
        game_id: int | None = None,
        once: str | None = None,
    ) -> Played:
        """Saves a change. Its card is then owed, and the caller must see that it is posted."""
        if self._too_late:
            raise Refusal("I am restarting, so nothing was rolled or changed. Try again in a minute.")
        call = replace(self.call, game_id=game_id, once=once)
        return await self.interaction.client.play.change(call, change, opens=opens, on=on)

    async def change(
        self,
        change: Change,
        *,
        opens: TrailKind | None = None,
        on: int | None = None,
        game_id: int | None = None,
        once: str | None = None,
    ) -> Played:
        """Saves a change, answers with its card, and tells the caller whatever is for them alone."""
        played = await self.commit(change, opens=opens, on=on, game_id=game_id, once=once)
        await self.answer_with(played)
        return played

    async def answer_with(self, played: Played) -> None:
        if played.owed and not await self._deliver(played, self.public):
            with suppress(*UNDELIVERED):
                await self.private(
                    Card(["That is done and saved, but Discord would not take its card. I will try it again."])
                )
        # Whoever tapped Start taps My turn next, and finds their secrets there.
        tapped_start = self.interaction.message and played.entry and played.entry.kind is EntryKind.START
        if not tapped_start and (card := private_card(played)):
            await self.private(card)
        elif played.entry and not self._has_spoken:  # its card was an edit
            await self._confirm(Card(told(played.entry.events())))

    async def post_unasked(self, played: Played) -> bool:
        """Posts what a change owes the channel, and not as an answer. Says whether Discord took it."""
        channels = self.interaction.client.outbox.channels
        if not may_type(self.interaction.app_permissions, self.interaction.channel):
            async with self._answering:  # only an answered interaction's token can post
                await self._acknowledge(update=True)
            channels.lend(self.interaction)
        return not played.owed or await self._deliver(played, partial(channels.post, self.call.channel_id))

    async def _deliver(self, played: Played, send: Send) -> bool:
        try:
            await self.interaction.client.outbox.deliver(played, send)
        except UNDELIVERED as error:
            log.warning("The card of %s is saved but not posted: %s", played.owed, error)
            return False
        return True

    async def _confirm(self, card: Card) -> None:
        """Answers a command in private. Whoever pressed a button can see that its card has changed."""
        if self.interaction.message is None:
            await self.private(card)
            return
        async with self._answering:
            await self._acknowledge(update=True)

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

    async def public(self, card: Card, nonce: str | None = None) -> list[int]:
        """Answers for all to see, and gives the ids of the messages."""
        try:
            return await self._send(card, private=False)
        except discord.HTTPException as error:
            if error.code not in TOKEN_DEAD:
                raise
            return await self.interaction.client.outbox.channels.post(self.call.channel_id, card, nonce)

    async def private(self, card: Card) -> None:
        await self._send(card, private=True)

    @property
    def is_from_a_panel(self) -> bool:
        """Says whether what was pressed is on a private message, which a panel may then replace."""
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    async def panel(self, message: Message) -> None:
        """Shows a panel, in place of the private message that was pressed if there is one."""
        interaction = self.interaction
        async with self._answering:
            if _may_come_too_late(message, private=True):
                await self._acknowledge(update=self.is_from_a_panel)
            if interaction.message and self.is_from_a_panel and (self._updating or not self._answered):
                edit = interaction.edit_original_response if self._updating else interaction.response.edit_message
                try:
                    await edit(**as_edit(message))
                except discord.NotFound as error:
                    if error.code != _UNKNOWN_MESSAGE:
                        raise
                    await self._acknowledge(update=True)
                    return
                shown_in = interaction.message.id
            else:
                shown_in = await self._send_message(message, private=True)
        interaction.client.outbox.channels.lend(interaction)
        await interaction.client.panels.keep(interaction, shown_in)

    async def close_panel(self) -> None:
        """Takes away the panel that was pressed."""
        async with self._answering:
            await self._acknowledge(update=True)
        self.interaction.client.outbox.channels.lend(self.interaction)
        self.interaction.client.panels.forget(self.interaction)
        with suppress(*UNDELIVERED):
            await self.interaction.delete_original_response()

    async def _send(self, card: Card, *, private: bool) -> list[int]:
        interaction, client = self.interaction, self.interaction.client
        card = await backdrops.illustrated(self.db, card)
        ready = await messages(card, interaction.app_permissions, self.work, interaction.filesize_limit, client.symbols)
        async with self._answering:
            if _may_come_too_late(ready[0], private=private):
                await self._acknowledge(update=not private and interaction.message is not None)
            sent = [await self._send_message(message, private=private) for message in ready]
        self._has_spoken = True
        client.outbox.channels.lend(interaction)
        return sent

    async def _send_message(self, message: Message, *, private: bool) -> int:
        """Sends one message, and gives its id, or 0 if Discord's answer was lost."""
        interaction = self.interaction
        if not self._answered and (sent := await self._respond(message, private=private)) is not None:
            return sent
        if self._thinking and private:  # such a deferral is private, and only its own edit can finish it
            edited = await interaction.edit_original_response(attachments=message.pop("files", []), **message)
            self._thinking = False
            return edited.id
        if self._thinking:
            await interaction.edit_original_response(content="Done.")
            self._thinking = False
        followed: discord.WebhookMessage = await interaction.followup.send(ephemeral=private, wait=True, **message)
        return followed.id

    @property
    def _answered(self) -> bool:
        return self._acknowledged or self.interaction.response.is_done()

    async def _respond(self, message: Message, *, private: bool) -> int | None:
        """Tries to send `message` as the first response. Gives None if it is not that, and otherwise its id."""
        try:
            response = await self.interaction.response.send_message(ephemeral=private, **message)
        except discord.HTTPException as error:
            if error.code != _ANSWERED_ALREADY:
                raise
            # Which try arrived is unknown if there were others. A card twice is better than none.
            self._acknowledged = True
            for file in message.get("files", ()):
                file.reset()
            return None if self._unsure else 0
        finally:
            self._unsure = True
        return response.message_id or 0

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
