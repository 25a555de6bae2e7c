"""A side's units as the panel offers them, in either mode."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from reports.panel.screen import Choice
from reports.panel.who import Member, Troop, Who
from rules.orders import Order
from rules.refusal import allowed
from rules.sidney.firing import Weapon
from rules.sidney.state import Battle, Figure, Unit
from rules.sidney.volleys import chance_of_any_hit, check_may_fire, check_may_move
from rules.text.english import percent, sentence
from rules.text.names import runs

Check = Callable[[Figure], bool]

GUNS = "guns"
"""The choice of weapon that leaves each figure his own."""


def may_move(battle: Battle, figure: Figure) -> bool:
    return allowed(check_may_move, battle, figure)


def may_fire(battle: Battle, figure: Figure) -> bool:
    return allowed(check_may_fire, battle, figure)


def troops(battle: Battle, seat: str, can_move: Check, can_fire: Check) -> list[Troop]:
    return [_troop(unit, can_move, can_fire) for unit in battle.units if unit.side == seat]


def _troop(unit: Unit, can_move: Check, can_fire: Check) -> Troop:
    members = []
    for figure in unit.figures:
        can = [word for word, check in (("move", can_move), ("fire", can_fire)) if figure.standing and check(figure)]
        parts = [sentence(figure.weapon.noun) + (" and a bomb" if figure.bomb else "")]
        if figure.building:
            parts.append(f"{'upstairs in' if figure.floor > 1 else 'in'} {figure.building}")
        parts.append(f"can {' and '.join(can)}" if can else "nothing to do")
        members.append(Member(figure.id, " · ".join(parts), figure.standing, bool(can)))
    return Troop(unit.id, unit.name, what_is_left(unit.standing, can_move, can_fire, unit), members)


def what_is_left(figures: Sequence[Figure], can_move: Check, can_fire: Check, unit: Unit | None = None) -> str:
    """Says how many of some figures can still act: `4 can move, 3 can fire`."""
    movers, firers = (sum(map(check, figures)) for check in (can_move, can_fire))
    left = f"{movers} can move, {firers} can fire" if movers or firers else "nothing more to do"
    return f"{unit.markers.word}, {left}" if unit and unit.markers else left


def weapons(figures: Sequence[Figure]) -> list[Choice[str]]:
    """Gives the choices of weapon for some firers. With one kind of gun and no bomb, there is only one."""
    kinds = list(dict.fromkeys(figure.weapon for figure in figures))
    choices = [Choice("all their guns" if len(kinds) > 1 else f"{kinds[0].noun}s", GUNS)]
    if len(kinds) > 1:
        choices += [Choice(f"only {kind.noun}s", kind.value) for kind in kinds]
    if any(figure.bomb for figure in figures):
        choices.append(Choice("a petrol bomb", Weapon.BOMB.value, "The enemy get free shots at the thrower first"))
    return choices


def expected(chances: Sequence[Fraction]) -> str:
    """Sums up a volley's chances."""
    if len(chances) == 1:
        return f"1 shot, {percent(chances[0])} to hit"
    at_all = percent(chance_of_any_hit(chances))
    return f"{len(chances)} shots, {float(sum(chances)):.1f} hits expected, {at_all} for any"


def deeds(battle: Battle, who: Who) -> Iterator[Choice[Order]]:
    """Gives what any figures may do besides moving and firing."""
    unit = battle.unit(who.ids[0])
    yield Choice(f"Test the morale of {unit.name}", Order.of("morale", who=unit.id), "Casualties are tested for you.")
    yield Choice("Surrender", Order.of("do", who=who.typed, what="surrender"), f"{runs(who.ids)} would be captured.")
