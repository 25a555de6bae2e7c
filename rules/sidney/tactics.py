"""Sidney Street's computer players, and the printed rules that their games should show."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.events import Event, GameWon
from rules.sidney import events
from rules.sidney.board.state import Board
from rules.sidney.computer import plans
from rules.sidney.computer.ordering import play
from rules.sidney.firing import Cover, RangeBand, Shot, Weapon, printed_tables
from rules.sidney.forces import Side
from rules.sidney.morale import Markers, MoraleTest
from rules.sidney.turns import ENDINGS, Ending
from rules.tactics import Player, Tactics

Shows = Callable[[Event], bool]
"""Says whether an event shows some rule at work."""

_FIRING_MODIFIERS: dict[str, Callable[[Shot], bool]] = {
    "firing from hard cover": lambda shot: shot.from_hard_cover,
    "hard cover": lambda shot: shot.cover.hard,
    "light cover": lambda shot: shot.cover is Cover.LIGHT,
    "obscured": lambda shot: shot.cover.obscured,
    "suppressed": lambda shot: shot.suppressed,
}
_MORALE_MODIFIERS: dict[str, Callable[[MoraleTest], bool]] = {
    "in cover": lambda test: test.in_cover,
    "retiring": lambda test: test.retiring,
    "under half strength": lambda test: test.takes_half_penalty,
    "under quarter strength": lambda test: test.takes_quarter_penalty,
}
_PRINTED_ENDINGS = (Ending.NO_ENEMY_LEFT, Ending.THREE_ESCAPED, Ending.HELD_OUT, Ending.NO_ANARCHIST_LEFT)


def _player(plan_for_anarchists: Callable[[Board], plans.Plan]) -> Player:
    """Makes a computer player. The tricks are the anarchists', so in the other seat every player is the veteran."""

    def plan(board: Board) -> plans.Plan:
        if board.side is Side.ANARCHISTS:
            return plan_for_anarchists(board)
        return plans.besiege(board)

    return partial(play, plan)


def _tests_in(event: Event) -> Iterator[events.Tested]:
    for losses in events.losses_in(event):
        yield from losses.tests


def _shows_band(weapon: Weapon, band: RangeBand) -> Shows:
    return lambda event: any(
        fired.shot.weapon is weapon and fired.range_band is band for fired in events.shots_in(event)
    )


def _shows_shot(applies: Callable[[Shot], bool]) -> Shows:
    return lambda event: any(applies(fired.shot) for fired in events.shots_in(event))


def _shows_test(applies: Callable[[MoraleTest], bool]) -> Shows:
    return lambda event: any(applies(tested.test) for tested in _tests_in(event))


def _shows_markers(markers: Markers) -> Shows:
    return lambda event: any(tested.markers is markers for tested in _tests_in(event))


def _shows_kind(kind: type[Event]) -> Shows:
    return lambda event: isinstance(event, kind)


def _shows_ending(ending: Ending) -> Shows:
    return lambda event: isinstance(event, GameWon) and event.result.code == ending


def _printed_rules() -> Iterator[tuple[str, Shows]]:
    """Gives each printed rule's title, and how to tell it at work."""
    for weapon, bands in printed_tables().weapons.items():
        yield f"{weapon.noun} at short range", _shows_band(weapon, RangeBand.SHORT)
        if len(bands) > 1:
            yield f"{weapon.noun} at long range", _shows_band(weapon, RangeBand.LONG)
    for title, applies_to_shot in _FIRING_MODIFIERS.items():
        yield f"to hit: {title}", _shows_shot(applies_to_shot)
    for title, applies_to_test in _MORALE_MODIFIERS.items():
        yield f"morale: {title}", _shows_test(applies_to_test)
    for markers in (Markers.SUPPRESSED, Markers.RETIRING, Markers.ROUTING):
        yield markers.word, _shows_markers(markers)
    yield "surrender", _shows_kind(events.Surrendered)
    yield "free shots at a bomber", lambda event: isinstance(event, events.Volley) and event.free
    yield "bomb dropped", _shows_kind(events.BombDropped)
    yield "building set alight", _shows_kind(events.FireStarted)
    yield "smoke", _shows_kind(events.SmokeThickened)
    yield "last move to leave a fire", lambda event: isinstance(event, events.SmokeWarning) and event.turns_left == 1
    for ending in _PRINTED_ENDINGS:
        yield f"win: {ENDINGS[ending]}", _shows_ending(ending)


TACTICS = Tactics(
    players={"veteran": _player(plans.defend), "hider": _player(plans.hide), "runner": _player(plans.run)},
    printed_rules=dict(_printed_rules()),
)
