"""The facts of a game that is played through the real bot."""

import json

from referee.journal import replay
from referee.journal.entry import merged_events
from rules.events import Event
from rules.sniper.tabletop.ruleset import SniperTabletop

TABLETOP = SniperTabletop()
CALM = "panic 6 6"


def entries(server):
    """Gives each entry's body and its secret part."""
    rows = server.sql("SELECT body, secret FROM entries ORDER BY id")
    return [(json.loads(body), json.loads(secret)) for body, secret in rows]


def recorded(server, since=0):
    """Gives the journal's events, secret ones too, leaving out the first `since` entries."""
    events = []
    for body, secret in entries(server)[since:]:
        events += map(Event.load, merged_events(body, secret, None))
    return events


def of_kind(events, kind):
    return [event for event in events if isinstance(event, kind)]


def one(events, kind):
    [event] = of_kind(events, kind)
    return event


def state_of(server, rules=TABLETOP):
    """Gives the position that the journal leads to."""
    *_, last = replay.frames(rules, entries(server))
    return last.state


async def events_of(server, command):
    """Awaits a command or a press, and gives the events that it recorded."""
    before = len(server.entries())
    await command
    return recorded(server, since=before)


async def skirmish(referee, red="R, AR, MG, unarmed", blue="4 R", kind="regular", faces=None):
    """Starts a tabletop game in which the referee plays both sides."""
    await referee("game new", game="sniper", mode="tabletop")
    await referee("roster squad", name="Rifle section", side="Red", kind=kind, men=4, weapons=red)
    await referee("roster squad", name="Town guard", side="Blue", kind="regular", men=4, weapons=blue)
    if faces:
        await referee("referee dice", faces=faces)
    return await referee("game start")


async def order(referee, lines, faces=""):
    """Gives order lines whose first panic check passes, and then their events."""
    await referee("referee dice", faces=f"{CALM} {faces}")
    return await events_of(referee.server, referee("orders", lines=lines))
