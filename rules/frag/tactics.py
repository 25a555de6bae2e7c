"""Frag's computer players, and how to tell that a printed rule came up."""

from rules.events import Event
from rules.frag.computer.player import veteran
from rules.frag.events import Attacked, ReserveRolled, TurnEnded
from rules.tactics import Tactics


def _camps(event: Event) -> bool:
    return isinstance(event, TurnEnded) and event.reserve > 0 and event.attacks > 0


def _interrupts(event: Event) -> bool:
    return isinstance(event, Attacked) and event.interrupts is not None


def _may_fire_again(event: Event) -> bool:
    return isinstance(event, ReserveRolled) and event.mover_alive and event.attacks > 0 and event.reserve > event.points


def _mover_goes_on(event: Event) -> bool:
    return isinstance(event, ReserveRolled) and event.mover_alive and event.reserve <= event.points


def _range_counts_a_third(event: Event) -> bool:
    return isinstance(event, Attacked) and bool(event.shot.weapon.head_shot) and not event.shot.head_shot


def _head_shot(event: Event) -> bool:
    return isinstance(event, Attacked) and event.shot.head_shot


TACTICS = Tactics(
    players={"veteran": veteran},
    printed_rules={
        "camping out": _camps,
        "a camper interrupts": _interrupts,
        "a second shot allowed after the reserve die": _may_fire_again,
        "the mover goes on after the reserve die": _mover_goes_on,
        "sniper rifle: range counts one third": _range_counts_a_third,
        "sniper rifle: head shot": _head_shot,
    },
)
