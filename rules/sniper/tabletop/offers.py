"""A sample of what a side can order on the tabletop."""

from collections.abc import Iterator

from rules.orders import Order
from rules.protocol import Offer
from rules.refusal import allowed
from rules.sniper.men import Man
from rules.sniper.missions import Deed, deed_words
from rules.sniper.tabletop import plotting
from rules.sniper.tabletop.actions import Do, Fire, Melee, Mission, Move, Watch
from rules.sniper.tabletop.state import View
from rules.text.english import counted

_SAMPLE_RANGE = 10
_SAMPLE_POINTS = 3

Candidate = tuple[str, Mission, Order]
"""A label, a mission that may or may not be allowed, and the order that gives it."""


def offers(view: View, seat: str) -> Iterator[Offer]:
    """Offers each able man the missions that he can take now."""
    for man in view.able(seat):
        for label, action, order in _candidates(view, man):
            if allowed(plotting.plan, view, action):
                yield Offer(label, order)


def _candidates(view: View, man: Man) -> Iterator[Candidate]:
    who = (man.id,)
    for enemy in view.able(view.side_of(man).enemy):
        yield from _attacks(view, man, enemy)
    points = min(_SAMPLE_POINTS, view.movement.points)
    yield (
        f"Move for {counted(points, 'point')}",
        Move(who=who, points=points),
        Order.of("move", who=man.id, points=points),
    )
    yield "Watch", Watch(who=who), Order.of("camp", who=man.id)
    for deed in Deed:
        if deed is Deed.PICK_UP:
            for weapon in dict.fromkeys(gun.weapon for gun in view.dropped):
                order = Order.of("do", who=man.id, what=f"{deed} {weapon}")
                yield f"Pick up the {weapon.noun}", Do(who=who, deed=deed, weapon=weapon), order
        else:
            yield deed_words([man], deed), Do(who=who, deed=deed), Order.of("do", who=man.id, what=deed)


def _attacks(view: View, man: Man, enemy: Man) -> Iterator[Candidate]:
    shot = Fire(who=(man.id,), target=(enemy.id,), range=_SAMPLE_RANGE)
    options = {"who": man.id, "target": enemy.id, "weapon": man.weapon, "range": _SAMPLE_RANGE}
    at = f"at {enemy.id}, {_SAMPLE_RANGE} hexes away"
    yield f"Fire {at}", shot, Order.of("fire", **options)
    if man.watching and enemy.id in view.moved:
        yield f"Opportunity fire {at}", shot.but(opportunity=True), Order.of("interrupt", **options)
    blow = Melee(who=(man.id,), target=(enemy.id,))
    yield f"Strike at {enemy.id}", blow, Order.of("melee", who=man.id, target=enemy.id)
