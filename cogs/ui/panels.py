"""A panel as one message in Discord's Components V2, which lets the picture sit between the words and the controls."""

import io
from dataclasses import replace
from typing import Any

import discord
from discord import ui

from cogs.ui.markdown import code_blocks, length, pages
from cogs.ui.messages import Message, button_item
from cogs.ui.symbols import Symbols
from referee.workers import Share, WorkFailed
from reports.card import Line
from reports.panel.panel import Panel, Select
from reports.pictures import boards
from rules.text.spans import Command

_ALL_TEXT = 3900  # of Discord's 4,000
_HEADING = 400
_TEXT_BOARD = 2000


async def panel_message(panel: Panel, permissions: discord.Permissions, work: Share, symbols: Symbols) -> Message:
    """Makes a panel's message. Without Attach Files, its board is text."""
    symbols = replace(symbols, subtext=True)
    heading = pages(panel.heading, _HEADING, symbols)[0]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.TextDisplay(heading))
    message: Message = {"view": view, "allowed_mentions": discord.AllowedMentions.none()}
    lines, room = list(panel.lines), _ALL_TEXT - length(heading)
    try:
        if panel.illustration and not permissions.attach_files:
            if text := await work.quick(boards.as_text, panel.illustration):
                block = code_blocks(str(text), _TEXT_BOARD)[0]
                view.add_item(ui.TextDisplay(block))
                room -= length(block)
        elif panel.illustration and (picture := await work.quick(boards.as_picture, panel.illustration)):
            message["files"] = [discord.File(io.BytesIO(picture.data), picture.name, description=picture.alt)]
            item = discord.MediaGalleryItem(f"attachment://{picture.name}", description=(picture.alt or "")[:256])
            view.add_item(ui.MediaGallery(item))
    except WorkFailed as failure:
        lines.insert(0, f"I could not draw the board: {failure}.")
    if words := _fitted(lines, room, symbols):
        view.add_item(ui.TextDisplay(words))
    for select in panel.selects:
        view.add_item(ui.ActionRow(_select(select)))
    for row in panel.rows:
        if view.total_children_count + len(row) < 40:
            view.add_item(ui.ActionRow(*map(button_item, row)))
    view.stop()  # presses reach `cogs.buttons` by their ids
    return message


def _fitted(lines: list[Line], room: int, symbols: Symbols) -> str:
    """Gives as much of the text as one message holds, and says where the rest is."""
    rest = pages([("… ", Command("game status"), " has the rest.")], room, symbols)[0]
    first, *others = pages(lines, room - length(rest) - 1, symbols) or [""]
    return f"{first}\n{rest}" if others else first


def _select(select: Select) -> ui.Select[Any]:
    options = [
        discord.SelectOption(label=label[:100], value=value, description=about[:100] or None, default=chosen)
        for label, value, about, chosen in select.options
    ]
    return ui.Select(
        custom_id=str(select.id),
        placeholder=select.title[:150],
        options=options or [discord.SelectOption(label="Nothing")],
        disabled=not options,
        min_values=0 if select.takes_several else 1,
        max_values=len(options) if select.takes_several else 1,
    )
