"""`/privacy`: what is kept about a person, and forgetting it."""

from collections import Counter

from referee.privacy.forgetting import Kept
from reports.card import Card, Code, Line, Small, Strong
from rules.text.english import counted, listed
from rules.text.spans import Command
from storage.trails import TrailKind

CONFIRMATION = "forget me"
BACKUPS = "Backups, including those made at an upgrade, are the host's to delete."
PURGE_LATER = "The last scraps leave the database's file when it is next rebuilt, which is tried every hour."

_FORGET = Command("privacy forget", f"confirm:{CONFIRMATION}")
_BEYOND_REACH = f"Messages and thread names already in Discord stay, as do exports that people saved. {BACKUPS}"
_MOST_NAMES = 20


def _holdings(kept: Kept) -> list[Line]:
    if kept.is_empty:
        return ["I keep nothing about you."]
    lines: list[Line] = []
    if kept.trails:
        kinds = Counter(trace.kind for trace in kept.trails)
        running = sum(trace.running for trace in kept.trails if trace.kind is TrailKind.GAME)
        servers = len({trace.guild_id for trace in kept.trails})
        lines += [
            f"Your id, and your orders, rolls and notes with their times, on {counted(servers, 'server')}:",
            f"{counted(kinds[TrailKind.GAME] + kinds[TrailKind.DAMAGED], 'game')} ({running} running), "
            f"{counted(kinds[TrailKind.CAMPAIGN], 'campaign')}, "
            f"and the loose rolls of {counted(kinds[TrailKind.FREE_ROLLS], 'channel')}.",
        ]
    if kept.names:
        names = sorted(kept.names)
        if len(names) > _MOST_NAMES:
            names = [*names[:_MOST_NAMES], "others"]
        lines.append(f"Your names there: {listed(names)}.")
    if kept.uploads:
        lines.append(f"{counted(kept.uploads, 'uploaded file')}, with your id.")
    if kept.photos:
        lines.append(f"{counted(kept.photos, 'photo')}, with your id.")
    if kept.preferences:
        lines.append("Your ping setting, time zone and quiet hours.")
    return lines


def kept_card(kept: Kept, policy: str | None, days_after_removal: int | None) -> Card:
    lines: list[Line] = [Strong("What I keep about you"), *_holdings(kept), ""]
    lines.append("I read no chat, and send nothing to anyone but Discord. Whoever hosts me can read what I keep.")
    if days_after_removal:
        lines.append(f"A server's data is deleted {counted(days_after_removal, 'day')} after I am removed from it.")
    else:
        lines.append("It is kept until it is deleted on request, even if I am removed from a server.")
    if policy:
        lines.append(("The host's privacy policy: ", Code(policy)))
    else:
        lines.append("The host has not given me the address of a privacy policy.")
    lines.append((Command("privacy forget"), " says how to have yours removed."))
    return Card(lines)


def warning_card(kept: Kept) -> Card:
    if kept.is_empty:
        return Card(_holdings(kept))
    return Card(
        [
            Strong("Nothing is removed yet"),
            *_holdings(kept),
            "",
            "On every server, your id and names would go, with your uploads, saved forces, photos and settings, and "
            "what you wrote: comments, notes, whispers, written plots, reasons and labels. Your orders and rolls would "
            "stay in the records as a former player's, and figures named after you be renamed.",
            "Your seats would be offered to substitutes, and your jobs as referee or organiser pass to a player.",
            "Each of those records would get a card in its channel, saying that someone was removed from it.",
            ("It cannot be undone. To go ahead: ", _FORGET),
            Small(_BEYOND_REACH),
        ]
    )


def forgotten_card(kept: Kept, *, failed: int, purged: bool) -> Card:
    lines: list[Line]
    if failed:
        lines = [
            Strong(f"You are still in {counted(failed, 'record')}"),
            ("The rest is done. Try ", _FORGET, " again, and if that fails too, tell the host."),
        ]
    elif kept.is_empty:
        lines = _holdings(kept)
    else:
        lines = [
            Strong("You are forgotten"),
            f"I removed you from {counted(len(kept.trails), 'record')}, and deleted "
            f"{counted(kept.uploads, 'upload')}, {counted(kept.photos, 'photo')} and any settings. "
            "If you play or roll again, that is kept afresh.",
        ]
    if not purged:
        lines.append(PURGE_LATER)
    return Card([*lines, Small(_BEYOND_REACH)])
