"""A side's units as the panel offers them, in either mode."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from fractions import Fraction

from reports.card import Line, Small, Strong
from reports.panel.picks import MENU_LENGTH
from reports.panel.screen import Choice, Screen
from reports.panel.who import Member, Troop, Who
from reports.sidney.wording import when_to_leave
from reports.wording.dispatch import working
from rules.orders import Order
from rules.refusal import allowed
from rules.rulings import as_modifiers
from rules.sidney import burning
from rules.sidney.events import MayStay, SmokeWarning
from rules.sidney.firing import Shot, Weapon
from rules.sidney.forces import Side
from rules.sidney.state import Battle, Fate, Figure, Unit, spelt
from rules.sidney.volleys import chance_of_any_hit, check_may_fire, check_may_move
from rules.text.english import listed, percent, sentence, shortened

Check = Callable[[Figure], bool]

_LONGEST_RULINGS = 100

GUNS = "guns"
"""The choice of weapon that leaves each figure his own."""


def may_move(battle: Battle, figure: Figure) -> bool:
    return allowed(check_may_move, battle, figure)


def may_fire(battle: Battle, figure: Figure) -> bool:
    return allowed(check_may_fire, battle, figure)


def may_throw(battle: Battle, figure: Figure) -> bool:
    return figure.bomb and allowed(burning.check_may_throw, battle, figure)


def troops(screen: Screen, battle: Battle, can_move: Check, can_fire: Check, also: Container[str] = ()) -> list[Troop]:
    """Gives a side's units. Those on the table can be chosen, and `also` some who are still to arrive."""
    return [_troop(screen, unit, can_move, can_fire, also) for unit in battle.units if unit.side == screen.seat]


def target_label(battle: Battle, figure: Figure) -> str:
    """Gives `Gang 1b`, or `Fritz (1a)`."""
    return spelt([figure], battle.unit(figure.id).name)


def _troop(screen: Screen, unit: Unit, can_move: Check, can_fire: Check, also: Container[str]) -> Troop:
    arrives = f"arriving in move {unit.arrives}"
    members = []
    for figure in unit.figures:
        can = [word for word, check in (("move", can_move), ("fire", can_fire)) if figure.standing and check(figure)]
        parts = [sentence(figure.weapon.noun) + (" and a bomb" if figure.bomb else "")]
        if figure.building:
            parts.append(f"{'upstairs in' if figure.floor > 1 else 'in'} {figure.building}")
        is_due = figure.fate is Fate.DUE and figure.id in also
        parts.append(f"can {' and '.join(can)}" if can else arrives if is_due else "nothing to do")
        members.append(Member(figure.id, " · ".join(parts), figure.standing or is_due, bool(can), figure.name))
    standing = screen.own(unit.standing)
    about = what_is_left(standing, can_move, can_fire, unit) if standing else arrives
    return Troop(unit.id, unit.name, about, members)


def what_is_left(figures: Sequence[Figure], can_move: Check, can_fire: Check, unit: Unit | None = None) -> str:
    """Says how many of some figures can still act: `4 can move, 3 can fire`."""
    movers, firers = (sum(map(check, figures)) for check in (can_move, can_fire))
    left = f"{movers} can move, {firers} can fire" if movers or firers else "nothing more to do"
    return f"{unit.markers.word}, {left}" if unit and unit.markers else left


def fires(screen: Screen, battle: Battle) -> Iterator[Line]:
    """Warns a seat in play of the most pressing fire that it has men in. A phone has room for only one."""
    warnings = list(burning.warnings(battle, screen.mates_figures)) if screen.seat == battle.side else []
    pressing = [warning for warning in warnings if isinstance(warning, SmokeWarning)]
    if pressing:
        first = min(pressing, key=lambda warning: warning.turns_left)
        stairs = f" Start down now: {first.start_down}." if first.start_down else ""
        others = " Status has the other fires." if len(pressing) > 1 else ""
        yield "🔥 ", Strong(f"{first.inside} must leave {first.building} {when_to_leave(first)}."), stairs + others
    elif burning_on := [warning.building for warning in warnings if isinstance(warning, MayStay)]:
        yield f"🔥 {listed(burning_on)}: the game ends before the fire drives you out."


def weapon_menu(screen: Screen, firers: Sequence[Figure], *, bomb: bool, clears: Sequence[str] = ()) -> str:
    """Gives the chosen weapon, of those that can be used. With one kind of gun and no bomb, it adds no menu."""
    kinds = list(dict.fromkeys(figure.weapon for figure in firers))
    if len(kinds) == 1 and not bomb:
        return GUNS
    choices = [Choice("all their guns" if len(kinds) > 1 else f"{kinds[0].noun}s", GUNS)] if kinds else []
    if len(kinds) > 1:
        choices += [Choice(f"only {kind.noun}s", kind.value) for kind in kinds]
    if bomb:
        choices.append(Choice("a petrol bomb", Weapon.BOMB.value, "The enemy get free shots at the thrower first"))
    return screen.menu("weapon", "With", choices, choices[0].value, clears) or GUNS


def targets(screen: Screen, battle: Battle, enemies: Sequence[str], picked: str) -> dict[str, str]:
    """Labels the units of some enemies, and then each enemy. If all would not fit, only the picked unit's."""
    units = {unit.id: unit.name for unit in map(battle.unit, enemies)}
    if len(units) + len(enemies) >= MENU_LENGTH:
        opened = battle.unit(picked if picked in units or picked in enemies else enemies[0])
        enemies = [figure.id for figure in opened.standing if figure.id in enemies]
        if len(units) > 1:
            screen.lines.append(Small("To aim at one figure, pick his unit first."))
    return units | {enemy: target_label(battle, battle.figure(enemy)) for enemy in enemies}


def expected(chances: Sequence[Fraction]) -> str:
    """Sums up a volley's chances."""
    if len(chances) == 1:
        return f"1 shot, {percent(chances[0])} to hit"
    at_all = percent(chance_of_any_hit(chances))
    return f"{len(chances)} shots, {float(sum(chances)):.1f} hits expected, {at_all} for any"


def rulings_on(shots: Iterable[Shot]) -> str:
    """Gives a sentence to add to a preview, naming the rulings that its chances allow for. It is empty with none."""
    rulings = dict.fromkeys(ruling for shot in shots for ruling in shot.rulings)
    return f" With {shortened(working(as_modifiers(rulings)), _LONGEST_RULINGS)}." if rulings else ""


def deeds(battle: Battle, who: Who) -> Iterator[Choice[Order]]:
    """Gives what any figures may do besides moving and firing."""
    unit = battle.unit(who.ids[0])
    yield Choice(f"Test the morale of {unit.name}", Order.of("morale", who=unit.id), "Casualties are tested for you.")
    surrender = Order.of("do", who=who.typed, what="surrender")
    if ending := _ending_without(battle, unit.side, len(who.ids)):
        yield Choice(f"Surrender, and {ending}", surrender, f"⚠️ You would have nobody left, and would {ending}.")
    else:
        yield Choice("Surrender", surrender, f"{spelt(battle.figures(who.ids))} would be captured.")


def _ending_without(battle: Battle, side: Side, lost: int) -> str | None:
    """Says how the game would end for a side that lost so many figures, if it would."""
    if battle.count(side, Fate.STANDING, Fate.DUE) > lost:
        return None
    return "end the game in a draw" if battle.count(side, Fate.ESCAPED) else "lose the game"
