"""Sidney Street's computer players, and the printed rules that their games should show."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.events import Event, GameWon
from rules.sidney import events
from rules.sidney.board.state import Board
from rules.sidney.computer import plans
from rules.sidney.computer.ordering import play
from rules.sidney.firing import Weapon, printed_tables
from rules.sidney.forces import Side
from rules.sidney.morale import Markers
from rules.tactics import Player, Tactics

Shows = Callable[[Event], bool]


def _player(anarchists: Callable[[Board], plans.Plan]) -> Player:
    """The tricks are the anarchists', so in the other seat every player is the veteran."""
    return partial(play, lambda board: anarchists(board) if board.side is Side.ANARCHISTS else plans.besiege(board))


def _shots(event: Event) -> tuple[events.Fired, ...]:
    if isinstance(event, events.BombThrown):
        return (event.fired,)
    return event.shots if isinstance(event, events.Volley) else ()


def _tests(event: Event) -> Iterator[events.Tested]:
    if isinstance(event, events.Volley | events.BombThrown | events.Overcome):
        yield from (tested for losses in event.losses for tested in losses.tests)


def _band(weapon: Weapon, band: str) -> Shows:
    return lambda event: any(fired.shot.weapon is weapon and fired.band.startswith(band) for fired in _shots(event))


def _firing_modifier(reason: str) -> Shows:
    return lambda event: any(m.reason == reason for fired in _shots(event) for m in fired.roll.modifiers)


def _morale_modifier(reason: str) -> Shows:
    return lambda event: any(m.reason == reason for tested in _tests(event) for m in tested.roll.modifiers)


def _marker(markers: Markers) -> Shows:
    return lambda event: any(tested.markers is markers for tested in _tests(event))


def _happens(kind: type[Event]) -> Shows:
    return lambda event: isinstance(event, kind)


def _won(way: str) -> Shows:
    return lambda event: isinstance(event, GameWon) and event.result.way == way


_FIRING = ("firing from hard cover", "hard cover", "light cover", "obscured", "suppressed")
_MORALE = ("in cover", "retiring", "under half strength", "under quarter strength")
_WAYS = ("no enemy left", "three escaped", "held out to the last move", "every anarchist dead or a prisoner")

TACTICS = Tactics(
    players={"veteran": _player(plans.defend), "hider": _player(plans.hide), "runner": _player(plans.run)},
    printed_rules={
        **{
            f"{weapon.noun} at {band} range": _band(weapon, band)
            for weapon, bands in printed_tables().weapons.items()
            for band in ("short", "long")[: len(bands)]
        },
        **{f"to hit: {reason}": _firing_modifier(reason) for reason in _FIRING},
        **{f"morale: {reason}": _morale_modifier(reason) for reason in _MORALE},
        **{markers.word: _marker(markers) for markers in Markers if markers},
        "surrender": _happens(events.Surrendered),
        "free shots at a bomber": lambda event: isinstance(event, events.Volley) and event.free,
        "bomb dropped": _happens(events.BombDropped),
        "building set alight": _happens(events.FireStarted),
        "smoke": _happens(events.SmokeThickened),
        "last move to leave a fire": lambda event: isinstance(event, events.SmokeWarning) and event.turns_left == 1,
        **{f"win: {way}": _won(way) for way in _WAYS},
    },
)
