"""Sidney Street's board on the panel."""

from collections.abc import Iterator, Sequence
from functools import partial

from reports.panel import who as choosing
from reports.panel.offers import MORE, more_page
from reports.panel.screen import Choice, Guide, Screen
from reports.panel.who import GROUP, Who
from reports.pictures.scene import Overlays, Plan
from reports.sidney import moves, troops
from reports.sidney.moves import FACE, MOVE, cells_of
from reports.sidney.scene import arc, token
from rules.orders import Order
from rules.refusal import allowed
from rules.sidney.board import aiming, deployment, shooting
from rules.sidney.board.actions import Fire, Throw
from rules.sidney.board.state import View
from rules.sidney.board.street import cell_of, spot_name
from rules.sidney.firing import Weapon, to_hit
from rules.sidney.forces import MOST_SNIPERS
from rules.sidney.state import Figure, ids_of
from rules.text.english import counted, percent
from rules.text.names import runs

_FIRE = "fire"
_BEST = "best"


def _can_move(view: View, figure: Figure) -> bool:
    return bool(view.deploying) or (troops.may_move(view, figure) and not view.unit(figure.id).routing)


def _has_a_shot(view: View, figure: Figure) -> bool:
    if view.deploying or not troops.may_fire(view, figure):
        return False
    return any(aiming.options(view, figure, view.enemies_of(figure), figure.weapon))


def fill(screen: Screen, view: View) -> None:
    can_move, can_fire = partial(_can_move, view), partial(_has_a_shot, view)
    riflemen = _may_be_snipers(screen, view)
    units = troops.troops(screen, view, can_move, can_fire, also=riflemen)
    who = choosing.chosen(screen, units) if screen.decision else None
    if who is None:
        return
    figures, page = [figure for figure in view.figures(who.ids) if figure.standing], screen.picks.page
    movers = [figure for figure in figures if can_move(figure)]
    may_fire = not view.deploying and (any(map(can_fire, figures)) or any(_bomb_targets(screen, view, who)))
    if figures:
        screen.show(_selected(view, figures), _with_the_enemy(view, figures))
    if page == GROUP:
        choosing.group_page(screen, units, who)
    elif page in (MOVE, FACE) and movers:
        moves.move_page(screen, view, who, movers)
    elif page == _FIRE and may_fire:
        _fire(screen, view, who)
    elif page == MORE:
        more_page(screen, _snipers(screen, view, riflemen, who) if view.deploying else troops.deeds(view, who))
    else:
        choosing.add_menu(screen, units, who)
        if not figures:
            screen.lines.append(f"{who.name}: still to arrive. More… picks the snipers.")
        elif view.deploying:
            screen.lines.append("Your figures are set out. Place any elsewhere, or press Ready.")
        else:
            left = troops.what_is_left(figures, can_move, can_fire, view.unit(figures[0].id))
            screen.lines += [*troops.fires(screen, view), f"{who.name}: {left}"]
        screen.opens("Place" if view.deploying else "Move", MOVE, enabled=bool(movers), style="primary")
        screen.opens("Fire", _FIRE, enabled=may_fire, style="primary")
        screen.opens("More…", MORE, enabled=not view.deploying or bool(riflemen))


def _selected(view: View, figures: list[Figure]) -> Overlays:
    """Marks some figures, their best chance on each enemy, and the arc of one alone."""
    best = moves.best_chances(view, [figure for figure in figures if troops.may_fire(view, figure)])
    return Overlays(
        selected=ids_of(figures),
        arc=frozenset(arc(view, figures[0]) if len(figures) == 1 else ()),
        chances=() if view.deploying else tuple((enemy, percent(chance)) for enemy, chance in best.items()),
    )


def _with_the_enemy(view: View, figures: list[Figure]) -> list[tuple[int, int]]:
    """Gives the squares of some figures, and of the enemy who is nearest to the first."""
    here = view.spots[figures[0].id]
    enemies = sorted(view.enemies_of(figures[0]), key=lambda enemy: aiming.apart(here, view.spots[enemy.id]))
    return cells_of(view, [*figures, *enemies[:1]])


def _fire(screen: Screen, view: View, who: Who) -> None:
    figures = view.figures(who.ids)
    firers = [figure for figure in figures if _has_a_shot(view, figure)]
    weapon = troops.weapon_menu(screen, firers, bomb=any(_bomb_targets(screen, view, who)), clears=["place"])
    targets = list(_bomb_targets(screen, view, who) if weapon == Weapon.BOMB else _targets(screen, view, who))
    target = screen.menu("place", "At", targets, targets[0].value if targets else None)
    order = None
    with screen.trying():
        wanted = Order.of(
            "fire",
            who=who.typed,
            target=None if target == _BEST else target,
            weapon=None if weapon == troops.GUNS else weapon,
        )
        action = screen.read(wanted)
        assert isinstance(action, Fire | Throw)
        plans = _volley(screen, view, action) if isinstance(action, Fire) else _throw(screen, view, action)
        screen.show(Overlays(selected=who.ids, plans=tuple(plans)), cells_of(view, figures))
        order = wanted
    screen.back()
    screen.confirm(order)


def _targets(screen: Screen, view: View, who: Who) -> Iterator[Choice[str]]:
    """Gives the best target for each figure, then each unit and each figure that can be fired at."""
    firers = [figure for figure in view.figures(who.ids) if troops.may_fire(view, figure)]
    seen = moves.best_chances(view, firers)
    easiest_first = sorted(seen, key=seen.__getitem__, reverse=True)
    labels = {_BEST: "each one's best target", **troops.targets(screen, view, easiest_first, screen.picks.place)}
    for target, label in labels.items():
        action = Fire(who=who.ids, target=() if target == _BEST else view.pick(target))
        if allowed(shooting.firers, view, action):  # police must take the nearest
            yield Choice(label, target, troops.expected(shooting.chances(view, action)))


def _bomb_targets(screen: Screen, view: View, who: Who) -> Iterator[Choice[str]]:
    street, labels = view.street, {}
    for bomber in (figure for figure in view.figures(who.ids) if troops.may_throw(view, figure)):
        for option in aiming.options(view, bomber, view.enemies_of(bomber), Weapon.BOMB):
            labels[option.target.id] = troops.target_label(view, option.target)
        here, reach = view.spots[bomber.id], view.tables.reach(Weapon.BOMB)
        for building in sorted(street.buildings, key=lambda building: building == bomber.building):
            for spot in street.openings(building):
                if aiming.inches_apart(aiming.apart(here, spot)) <= reach:
                    labels[spot_name(spot)] = f"{building}, by the opening at {spot_name(spot)}"
    for target, label in labels.items():
        action = screen.read(Order.of("fire", who=who.typed, target=target, weapon=Weapon.BOMB))
        if isinstance(action, Throw) and allowed(shooting.plan_throw, view, action):
            chance = to_hit(shooting.plan_throw(view, action).shot, view.tables).chance
            yield Choice(label, target, f"{percent(chance)} to hit")


def _line(view: View, firer: Figure, target: tuple[int, int]) -> Plan:
    return Plan(token(view, firer), (cell_of(view.spots[firer.id]),), target=target)


def _volley(screen: Screen, view: View, action: Fire) -> Iterator[Plan]:
    named, aimed = shooting.targets(view, action), {}
    for firer in shooting.firers(view, action):
        if option := aiming.best_shot(view, named, firer.weapon, firer, named, action.ruling):
            aimed[firer.id] = option
    idle = runs(figure.id for figure in view.on_table(action.who) if figure.id not in aimed and not figure.fired)
    summary = troops.expected([option.chance for option in aimed.values()])
    rulings = troops.rulings_on(option.shot for option in aimed.values())
    screen.lines.append(f"{summary}.{rulings}" + (f" Not firing: {idle}." if idle else ""))
    for firer_id, option in aimed.items():
        yield _line(view, view.figure(firer_id), cell_of(view.spots[option.target.id]))


def _throw(screen: Screen, view: View, action: Throw) -> Iterator[Plan]:
    lob = shooting.plan_throw(view, action)
    free_shots = counted(len(shooting.free_shots(view, lob.thrower)), "free shot")
    chance = percent(to_hit(lob.shot, view.tables).chance)
    rulings = troops.rulings_on([lob.shot])
    screen.lines.append(f"{lob.thrower.label} throws: {chance} to hit, after {free_shots} at him.{rulings}")
    yield _line(view, lob.thrower, cell_of(lob.spot))


def _may_be_snipers(screen: Screen, view: View) -> tuple[str, ...]:
    units = [unit for unit in view.units if unit.side == screen.seat]
    return ids_of(screen.own(deployment.riflemen_of(units))) if view.deploying else ()


def _snipers(screen: Screen, view: View, riflemen: Sequence[str], who: Who) -> Iterator[Choice[Order]]:
    """Offers snipers from among those chosen, or from all the seat's riflemen if none of those can be one."""
    riflemen = [rifleman for rifleman in riflemen if rifleman in who.ids] or riflemen
    about = f"The force may have {MOST_SNIPERS}. For others, first pick them under Who."
    mates = view.figures(screen.mates_figures)
    theirs = sorted(figure.id for figure in mates if figure.weapon is Weapon.SNIPER)
    for count in range(min(len(riflemen), MOST_SNIPERS), 0, -1):
        picked = runs(riflemen[:count])
        replaced = runs(theirs[MOST_SNIPERS - count :])
        detail = f"In place of {replaced}: the force may have {MOST_SNIPERS}." if replaced else about
        yield Choice(f"Snipers: {picked}", Order.of("do", who=picked, what="snipers"), detail)


def warning(screen: Screen, view: View) -> str | None:
    unfired = [figure for figure in screen.own(view.standing(screen.seat)) if _has_a_shot(view, figure)]
    return f"Still able to fire: {view.called(unfired)}. Shots cannot be saved." if unfired else None


GUIDE = Guide(fill, warning)
