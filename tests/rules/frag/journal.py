"""The facts of a game that is played through the real bot, read from its journal."""

from operator import attrgetter

from rules.events import Event
from rules.frag.events import Attacked


def history(server, kind=Event):
    """Lists the public events of one kind, oldest first."""
    events = [Event.load(stored) for entry in server.entries() for stored in entry["events"]]
    return [event for event in events if isinstance(event, kind)]


def happened(server, kind=Event):
    """Lists the public events of one kind in the latest entry."""
    events = map(Event.load, server.entries()[-1]["events"])
    return [event for event in events if isinstance(event, kind)]


def facts(server, kind, *fields):
    """Gives some fields of the one event of its kind in the latest entry. A field may be dotted: `roll.total`."""
    [event] = happened(server, kind)
    return attrgetter(*fields)(event)


def interruptions(server):
    """Lists the campers' shots in the latest entry, as (camper, mover)."""
    return [(shot.attacker, shot.target) for shot in happened(server, Attacked) if shot.interrupts]
