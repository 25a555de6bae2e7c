"""A card as one or more Discord messages, within Discord's limits."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from cogs.ui.markdown import code_blocks, escape, length, pages
from cogs.ui.symbols import PLAIN, Symbols
from referee.workers import Share, WorkFailed
from reports.card import Button, Card, File, Note, Small, plain
from reports.pictures import boards
from rules.text.spans import Command

Message = dict[str, Any]
"""The keyword arguments of a `send`."""

_EMBED = 4096
_CONTENT = 1450  # of 2,000, leaving room for a ping
_FOOTER = 1500
_MOST_PAGES = 3
_MOST_BUTTONS = 25
_MEGABYTE = 2**20
FILE_LIMIT = 10 * _MEGABYTE


async def messages(
    card: Card, permissions: discord.Permissions, work: Share, file_limit: int = FILE_LIMIT, symbols: Symbols = PLAIN
) -> list[Message]:
    """Makes the messages for a card, drawing its board as a picture or as text."""
    if card.illustration is None:
        return _messages(card, permissions, file_limit, symbols)
    try:
        if not permissions.attach_files:
            text = await work.quick(boards.as_text, card.illustration)
            return _messages(card, permissions, file_limit, symbols, code_blocks(str(text), _CONTENT) if text else ())
        if picture := await work.quick(boards.as_picture, card.illustration):
            card = replace(card, files=[*card.files, picture])
    except WorkFailed as failure:
        missing = (f"I could not draw the board: {failure}. ", Command("game board"), " tries again.")
        card = replace(card, lines=[*card.lines, missing])
    return _messages(card, permissions, file_limit, symbols)


def _messages(
    card: Card, permissions: discord.Permissions, file_limit: int, symbols: Symbols, board: Sequence[str] = ()
) -> list[Message]:
    """Splits a long card. A very long one has its middle in an attached file, if files are allowed."""
    card = _within(card, file_limit)
    embeds = permissions.embed_links
    notes = [plain(line) for line in card.lines if isinstance(line, Note)]
    footer = "\n".join(filter(None, [*dict.fromkeys(notes), card.footer]))
    if not embeds or len(footer) > _FOOTER:
        lines = list(card.lines)
        if card.footer:
            lines.append(Small(card.footer))
        footer = ""
    else:
        lines = [line for line in card.lines if not isinstance(line, Note)]
    texts = pages(lines, _EMBED if embeds else _CONTENT, symbols)
    for block in board:
        if length(texts[-1] + block) < (_EMBED if embeds else _CONTENT):
            texts[-1] += f"\n{block}"
        else:
            texts.append(block)
    files = list(card.files) if permissions.attach_files else []
    notice = ""
    if len(texts) > _MOST_PAGES and permissions.attach_files:
        files.append(File("umpire.txt", "\n".join(map(plain, card.lines)).encode()))
        texts = [texts[0], texts[-1]]
        notice = "That was long, so this is its end. The attached file has all of it."
    sent: list[Message] = [
        {"embed": discord.Embed(description=text, colour=card.colour)} if embeds else {"content": text}
        for text in texts
    ]
    for message in sent:
        message["allowed_mentions"] = discord.AllowedMentions.none()
    if footer:
        sent[-1]["embed"].set_footer(text=footer)
    _finish(sent[-1], card, files, notice)
    return sent


def _within(card: Card, file_limit: int) -> Card:
    """Leaves out the files that Discord would refuse, and says so."""
    lines, files, room = list(card.lines), [], file_limit
    for file in card.files:
        if len(file.data) <= room:
            files.append(file)
            room -= len(file.data)
        else:
            size, limit = len(file.data) / _MEGABYTE, file_limit / _MEGABYTE
            lines.append(f"I left out {file.name}: it is {size:.1f} MB, and Discord takes {limit:.3g} MB in all here.")
    return replace(card, lines=lines, files=files)


def _finish(last: Message, card: Card, files: Sequence[File], notice: str) -> None:
    ping = " ".join(f"<@{user}>" for user in card.pings)
    if ping and card.ping_words:
        ping += f", {escape(card.ping_words)}"
    if opening := f"{ping} {notice}".strip():
        last["content"] = f"{opening}\n{last.get('content', '')}".strip()
    if card.pings:
        users = [discord.Object(int(user)) for user in card.pings]
        last["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if files:
        last["files"] = [discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in files]
    if card.buttons:
        last["view"] = _view(card)


def _view(card: Card) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in card.buttons[-_MOST_BUTTONS:]:  # the default answer comes last, and must stay
        view.add_item(button_item(button))
    # Presses reach `cogs.buttons` by their ids. A stopped view is drawn but never kept in memory.
    view.stop()
    return view


def button_item(button: Button) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    return discord.ui.Button(
        label=button.label[:80], custom_id=str(button.id), style=style, disabled=not button.enabled
    )


def as_edit(message: Message) -> Message:
    """Turns a message into an edit that leaves nothing of what was there."""
    edit: Message = {"content": None, "embed": None, "view": None, **message}
    edit["attachments"] = edit.pop("files", [])
    return edit
