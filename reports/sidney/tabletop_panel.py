"""Sidney Street's tabletop on the panel."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import count, pairwise

from reports.panel import who as choosing
from reports.panel.offers import MORE, add_answers, more_page
from reports.panel.own_map import choose_range, to_a_square
from reports.panel.rulings import stated_modifier
from reports.panel.screen import Choice, Guide, Screen
from reports.panel.who import GROUP, Who
from reports.sidney import troops
from reports.sidney.wording import COVERS
from rules.orders import Order
from rules.refusal import allowed
from rules.sidney.firing import Cover, Shot, Weapon, to_hit
from rules.sidney.morale import Markers
from rules.sidney.state import Figure, Unit, ids_of
from rules.sidney.tabletop import moving, shooting
from rules.sidney.tabletop.actions import Fire, FreeShot, Throw
from rules.sidney.tabletop.state import FreeShots, View, WhereHeFell, WhoIsInside
from rules.sidney.volleys import check_may_target
from rules.text.english import counted, percent
from rules.text.spans import spans_in

_MOVE, _FIRE = "move", "fire"
_NOWHERE = "-"
"""The choice that leaves an option out of the order."""
_WAYS = {"up": "up a floor", "down": "down a floor", "outside": "outside", "off": "off the table"}
_DUTIES = {
    Markers.SUPPRESSED: "may not move nearer the enemy, except to leave a fire. −1 to shoot.",
    Markers.RETIRING: "must move away from the enemy, and may fire only at whoever shot at them last turn.",
    Markers.ROUTING: "must run straight away from the enemy, or surrender if they cannot.",
}


def _can_move(view: View, figure: Figure) -> bool:
    return not isinstance(view.question, FreeShots) and troops.may_move(view, figure)


def _can_fire(view: View, figure: Figure) -> bool:
    unit = view.unit(figure.id)
    if isinstance(view.question, FreeShots):
        return not unit.routing and figure.id not in view.question.taken_by
    is_free = unit.markers < Markers.RETIRING
    return troops.may_fire(view, figure) and (is_free or any(view.unit(each).standing for each in unit.shot_at_by))


def _duties(view: View, figures: Sequence[Figure]) -> list[str]:
    """Says what their markers ask of some figures, since only the players can see to that."""
    shaken = [unit for unit, _ in view.by_unit(figures) if unit.markers]
    return [f"⚠️ {unit.name}, {unit.markers.word}: {_DUTIES[unit.markers]}" for unit in shaken]


def fill(screen: Screen, view: View) -> None:
    can_move, can_fire = partial(_can_move, view), partial(_can_fire, view)
    units = troops.troops(screen, view, can_move, can_fire)
    who = choosing.chosen(screen, units) if screen.decision else None
    if isinstance(view.question, WhereHeFell) and screen.decision:
        _where_he_fell(screen, view, view.question)
    if who is None or isinstance(view.question, WhereHeFell):
        return
    figures, page = view.figures(who.ids), screen.picks.page
    if page == GROUP:
        choosing.group_page(screen, units, who)
    elif view.question:
        choosing.add_menu(screen, units, who)
        _question(screen, view, who)
    elif page == _MOVE and any(map(can_move, figures)):
        _move(screen, view, who)
    elif page == _FIRE and any(map(can_fire, figures)):
        _fire(screen, view, who)
    elif page == MORE:
        more_page(screen, troops.deeds(view, who))
    else:
        choosing.add_menu(screen, units, who)
        screen.lines += troops.fires(screen, view)
        if view.routers_to_ask:
            assert screen.decision
            screen.lines.append(spans_in(screen.decision.prompt))
        screen.lines.append(f"{who.name}: {troops.what_is_left(figures, can_move, can_fire, view.unit(who.ids[0]))}")
        if not view.routers_to_ask:  # whose question says as much
            screen.lines += _duties(view, figures)
        screen.opens("Move", _MOVE, enabled=any(map(can_move, figures)), style="primary")
        screen.opens("Fire", _FIRE, enabled=any(map(can_fire, figures)), style="primary")
        screen.opens("More…", MORE)
        add_answers(screen)


def _buildings(view: View) -> list[Choice[str]]:
    """Gives the known buildings, and a new one with a number for its name."""
    new = next(name for number in count(1) if (name := f"Building {number}") not in view.buildings)
    return [*(Choice(name, name) for name in view.buildings), Choice(f"a new one, {new}", new)]


def _cover(screen: Screen, view: View, pick: str, title: str, figures: Sequence[Figure]) -> Cover | None:
    """Adds a menu of cover, which starts at what the books have for some figures, and gives any that is stated."""
    known = view.common_cover(figures)
    choices: list[Choice[Cover | str]] = [Choice(words, cover) for cover, words in COVERS.items()]
    if known is None:
        choices.insert(0, Choice("each as last stated", _NOWHERE))
    chosen = screen.menu(pick, title, choices, known or _NOWHERE)
    return chosen if isinstance(chosen, Cover) else None


def _range(screen: Screen, view: View, weapons: set[Weapon], attack: Order) -> Decimal | int | None:
    """Adds the menu of range bands. A band is stated as its longest range, which gives the same roll."""
    limits = sorted({band.to for weapon in weapons for band in view.tables.weapons[weapon]})
    bands = [Choice(f"{f'over {near}, ' if near else ''}up to {far} in", far) for near, far in pairwise([0, *limits])]
    return choose_range(screen, attack, bands)


def _move(screen: Screen, view: View, who: Who) -> None:
    figures = view.figures(who.ids)
    places = [Choice(words, way) for way, words in _WAYS.items()] + _buildings(view)
    places = [place for place in places if moving.can_go(view, figures, place.value)]
    to = screen.menu("place", "To", [Choice("elsewhere on the table", _NOWHERE), *places], _NOWHERE)
    cover = _cover(screen, view, "own_cover", "Ending", figures)
    screen.lines.append(f"Move {who.name} up to {view.unit(who.ids[0]).kind.move} in, and say where they end.")
    screen.lines += _duties(view, figures)
    screen.back()
    order = Order.of("move", who=who.typed, to=None if to == _NOWHERE else to, cover=cover)
    screen.confirm(to_a_square(screen, order, who.ids))


def _may_target(view: View, firers: Sequence[Figure], enemy: Unit | None) -> bool:
    return any(allowed(check_may_target, view, unit, enemy) for unit, _ in view.by_unit(firers))


def _targets(screen: Screen, view: View, firers: Sequence[Figure]) -> list[Choice[str]]:
    units = [unit for unit in view.units_of(view.side.enemy) if _may_target(view, firers, unit)]
    left = {unit.id: f"{len(unit.standing)} left" for unit in units}
    enemies = ids_of(figure for unit in units for figure in unit.standing)
    labels = troops.targets(screen, view, enemies, screen.picks.target)
    return [Choice(label, target, left.get(target, "")) for target, label in labels.items()]


def _fire(screen: Screen, view: View, who: Who) -> None:
    figures = view.figures(who.ids)
    firers = [figure for figure in figures if _can_fire(view, figure)]
    bombers = [figure for figure in firers if troops.may_throw(view, figure)]
    weapon = troops.weapon_menu(screen, firers, bomb=bool(bombers))
    screen.lines += _duties(view, firers)
    targets = _targets(screen, view, bombers if weapon == Weapon.BOMB else firers)
    building = None
    if weapon == Weapon.BOMB:
        if _may_target(view, bombers, None):
            targets.append(Choice("a building's door or window", _NOWHERE))
        building = screen.menu("place", "Sets alight", [Choice("nothing", _NOWHERE), *_buildings(view)], _NOWHERE)
    target = screen.menu("target", "At", targets, targets[0].value if targets else None, clears=["what"])
    at = view.on_table(view.pick(target)) if target and target != _NOWHERE else []
    aim = {"target": target if at else None, "weapon": None if weapon == troops.GUNS else weapon}
    weapons = {Weapon.BOMB} if weapon == Weapon.BOMB else {figure.weapon for figure in figures}
    options = {
        **aim,
        "building": None if building == _NOWHERE else building,
        "range": _range(screen, view, weapons, Order.of("fire", who=who.typed, **aim)),
        "cover": _cover(screen, view, "what", "Target is", at) if at else None,
        "own_cover": _cover(screen, view, "own_cover", "Firing from", figures),
        "modifier": stated_modifier(screen),
    }
    screen.back()
    screen.confirm(_previewed(screen, view, Order.of("fire", who=who.typed, **options)))


def _previewed(screen: Screen, view: View, order: Order) -> Order | None:
    """Shows an attack's chances and gives its order, or says why it cannot be made."""
    if not order.get("range"):
        screen.lines.append("Measure the range on your table, and pick its band.")
        return None
    with screen.trying():
        match action := screen.read(order):
            case Fire():
                screen.lines.append(_expected(view, shooting.shots(view, action)))
            case Throw():
                shot = shooting.plan_throw(view, action).shot
                chance = percent(to_hit(shot, view.tables).chance)
                screen.lines.append(f"{chance} to hit, after the enemy's free shots.{troops.rulings_on([shot])}")
            case FreeShot() if isinstance(view.question, FreeShots):
                screen.lines.append(_expected(view, shooting.free_shots(view, view.question, action)))
        return order
    return None


def _expected(view: View, shots: Sequence[Shot]) -> str:
    chances = [to_hit(shot, view.tables).chance for shot in shots]
    return f"{troops.expected(chances)}.{troops.rulings_on(shots)}"


def _question(screen: Screen, view: View, who: Who) -> None:
    figures = view.figures(who.ids)
    match view.question:
        case FreeShots(thrower=thrower) as bomb:
            shots = counted(bomb.shots_left, "free shot")
            bomber = view.figure(thrower)
            screen.lines.append(f"{shots} at the bomber, {bomber.label}, for the nearest with range, arc and sight.")
            options = {
                "range": _range(screen, view, {f.weapon for f in figures}, Order.of("interrupt", who=who.typed)),
                "cover": _cover(screen, view, "what", "Bomber is", [bomber]),
                "own_cover": _cover(screen, view, "own_cover", "Firing from", figures),
                "modifier": stated_modifier(screen),
            }
            screen.confirm(_previewed(screen, view, Order.of("interrupt", who=who.typed, **options)), "Shoot")
        case WhoIsInside(building=building):
            inside = view.called(view.inside(building, screen.seat)) or "nobody"
            screen.lines.append(f"Who is inside {building}? So far: {inside}.")
            for what in ("inside", "not inside"):
                screen.confirm(Order.of("do", who=who.typed, what=what), what.capitalize())


def _where_he_fell(screen: Screen, view: View, question: WhereHeFell) -> None:
    screen.lines.append(f"Was {view.figure(question.thrower).label} in a building, or at its door or window?")
    buildings = list(_with_one_more(_buildings(view), question.aimed_at))
    building = screen.menu("place", "At", buildings)
    screen.confirm(Order.of("do", what=f"burn {building}") if building else None)


def _with_one_more(buildings: list[Choice[str]], name: str | None) -> Iterator[Choice[str]]:
    if name:
        yield Choice(name, name)
    yield from (building for building in buildings if building.value != name)


def warning(screen: Screen, view: View) -> str | None:
    """Warns of each unit that has not fired at all, since only the table can show who has a line of sight."""
    shares = [screen.own(unit.figures) for unit in view.units_of(screen.seat)]
    silent = [share for share in shares if not any(figure.fired for figure in share)]
    figures = [figure for share in silent for figure in share if figure.standing]
    if view.question or view.routers_to_ask or not view.standing(view.side.enemy):
        return None
    unfired = [figure for figure in figures if _can_fire(view, figure)]
    return f"Yet to fire: {view.called(unfired)}. Shots cannot be saved." if unfired else None


GUIDE = Guide(fill, warning)
