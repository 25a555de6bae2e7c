"""Sniper!'s tabletop on the panel."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import pairwise

from reports.panel import who as choosing
from reports.panel.offers import MORE, more_page
from reports.panel.own_map import choose_range, to_a_square
from reports.panel.rulings import stated_modifier
from reports.panel.screen import Choice, Guide, Screen
from reports.panel.who import GROUP, Who
from reports.sniper import troops
from reports.sniper.wording import defence_words
from rules.orders import Order
from rules.refusal import allowed
from rules.sniper import firing
from rules.sniper.defences import Defence, parts_of
from rules.sniper.men import Man
from rules.sniper.tables import Weapon
from rules.sniper.tabletop import plotting
from rules.sniper.tabletop.actions import Fire, Melee, Mission
from rules.sniper.tabletop.state import Doing, View
from rules.text.english import counted, listed, percent
from rules.text.names import by_name, runs

_MOVE, _FIRE, _STRIKE, _INTERRUPT = "move", "fire", "strike", "watch"
_MOST_TARGETS = 75
_AS_LAST_STATED = "-"
"""No defence can have this name."""


def _covers(view: View) -> list[Choice[str]]:
    return [Choice(defence_words(cover), cover) for cover in view.tables.covers]


def _is_idle(view: View, man: Man) -> bool:
    return man.able and view.awaits_a_mission(man)


def _doing(view: View, man: Man) -> str:
    if _is_idle(view, man):
        return "no mission yet"
    if man.stunned or man.watching:
        return "stunned" if man.stunned else "watching"
    return "panicked" if view.turn_of(man).calm is False else "has had his mission"


def fill(screen: Screen, view: View) -> None:
    if view.sharing:
        if screen.decision:
            troops.sharing_page(screen, view)
        return
    squads = troops.troops(screen, view, partial(_is_idle, view), partial(_doing, view))
    who = choosing.chosen(screen, squads)
    if who is None:
        return
    page = screen.picks.page
    if page == GROUP:
        choosing.group_page(screen, squads, who)
    elif page == _MOVE:
        _move(screen, view, who)
    elif page in (_FIRE, _INTERRUPT):
        _fire(screen, view, who, "fire" if page == _FIRE else "interrupt")
    elif page == _STRIKE:
        target = _target(screen, view)
        modifier = stated_modifier(screen)
        _finish(screen, view, Order.of("melee", who=who.typed, target=target, modifier=modifier) if target else None)
    elif page == MORE:
        more_page(screen, _more(screen, view, who))
    else:
        choosing.add_menu(screen, squads, who)
        _add_missions(screen, view, who)
        screen.opens("More…", MORE)
        if any(man.watching for man in view.men(who.ids)):
            screen.opens("Opportunity fire", _INTERRUPT)


def _add_missions(screen: Screen, view: View, who: Who) -> None:
    """Adds a button for each mission, greyed out if none of the men can take it."""
    men = view.men(who.ids) if screen.decision else []
    can_move = any(plotting.can_spend(view, man, view.movement.cheapest_hex) for man in men)
    can_strike = any(plotting.can_spend(view, man, view.movement.hand_to_hand) for man in men)
    screen.opens("Move", _MOVE, enabled=can_move, style="primary")
    screen.opens("Fire", _FIRE, enabled=any(plotting.can_fire(view, man) for man in men), style="primary")
    screen.opens("Strike", _STRIKE, enabled=can_strike, style="primary")
    idle = [man.id for man in screen.own(view.able(screen.seat)) if _is_idle(view, man)]
    if not idle and can_move and any(man.id in view.moved for man in men):
        screen.lines.append("Every man has acted. One who moved may move further, or strike, with any points left.")
    elif screen.decision and screen.mates_figures:  # the decision's own prompt would list the whole side's men
        screen.lines.append(f"Still to act: {runs(idle)}." if idle else "Your men have all acted, so end your turn.")


def _target(screen: Screen, view: View, default: str | None = None) -> str | None:
    squads = [squad for squad in view.squads if squad.side != screen.seat and squad.able]
    names = view.own_names()
    choices = [Choice(f"all of {squad.name}", squad.id, "Each man takes another of them") for squad in squads]
    choices += [
        Choice(by_name([man.id], names, squad.name), man.id, troops.about(man))
        for squad in squads
        for man in squad.able
    ]
    usual = default or (squads[0].id if squads else None)
    return screen.menu("target", "At", choices[:_MOST_TARGETS], usual, clears=["cover"])


def _range(screen: Screen, view: View, men: list[Man], attack: Order) -> Decimal | int | None:
    """Adds the menu of range bands. A band is stated as its longest range, which gives the same roll."""
    weapons = {man.gun.weapon for man in men if man.gun}
    bands = [band for weapon in weapons for band in view.tables.strength[weapon]]
    ends = {band.to for band in bands if band.to}
    if Weapon.HG in weapons:
        ends |= {firing.PISTOL_REACH_PRONE, firing.PISTOL_REACH_WOUNDED}
    choices = [Choice(f"{near + 1} to {far} hexes", far) for near, far in pairwise([0, *sorted(ends)])]
    if any(band.to is None for band in bands):
        furthest = max(ends, default=0)
        choices.append(Choice(f"over {furthest} hexes", furthest + 1))
    return choose_range(screen, attack, choices)


def _fire(screen: Screen, view: View, who: Who, verb: str) -> None:
    movers = [mover for mover in view.moved if view.squad(mover).side != screen.seat]
    target = _target(screen, view, movers[-1] if movers and verb == "interrupt" else None)
    distance = _range(screen, view, view.men(who.ids), Order.of(verb, who=who.typed, target=target))
    cover = screen.menu(
        "cover", "Target is", [Choice("as last stated", _AS_LAST_STATED), *_covers(view)], _AS_LAST_STATED
    )
    modifier = stated_modifier(screen)
    if distance is None:
        screen.lines.append("Count the range on your map, and pick its band.")
    stated = {
        "target": target,
        "range": distance,
        "cover": None if cover == _AS_LAST_STATED else cover,
        "modifier": modifier,
    }
    _finish(screen, view, Order.of(verb, who=who.typed, **stated) if distance and target else None)


def _move(screen: Screen, view: View, who: Who) -> None:
    movement = view.movement
    points = screen.menu("number", "Spend", [Choice(counted(n, "point"), n) for n in range(1, movement.points + 1)])
    endings = [choice for choice in _covers(view) if Defence.MOVING not in parts_of(choice.value).postures]
    cover = screen.menu("own_cover", "Ending", endings, Defence.OPEN)
    source = " (your tables)" if view.tables.is_yours("movement") else ""
    rate = "a point" if movement.clear == 1 else f"{movement.clear} points"
    empty = f"to spend {rate} a square" if view.own_map else "unless he will strike after this move"
    screen.lines.append(
        f"A man has {movement.points} points a turn, and striking an enemy takes {movement.hand_to_hand}{source}. "
        f"Leave Spend empty {empty}."
    )
    _finish(screen, view, to_a_square(screen, Order.of("move", who=who.typed, points=points, cover=cover), who.ids))


def _finish(screen: Screen, view: View, order: Order | None) -> None:
    """Says who would carry out an order and with what chances, and adds **Back** and **Confirm**."""
    accepted = None
    with screen.trying():
        if order:
            action = screen.read(order)
            assert isinstance(action, Mission)
            plan = plotting.plan(view, action)
            if plan.left_out:
                screen.lines.append(f"⚠️ {runs(each.who for each in plan.left_out)} cannot, and will be left out.")
            chances = ""
            if isinstance(action, Fire):
                hits = sorted(set(map(partial(plotting.chance_to_hit, view, action), plan.men, plan.targets)))
                chances = f", at {listed(map(percent, hits), 'or')} to hit"
            elif isinstance(action, Melee):
                hurts = sorted({plotting.chance_to_hurt(view, action, man) for man in plan.men})
                chances = f", at {listed(map(percent, hurts), 'or')} to hurt"
            screen.lines.append(f"For {runs(man.id for man in plan.men)}{chances}.")
            accepted = order
    screen.back()
    screen.confirm(accepted)


def _more(screen: Screen, view: View, who: Who) -> Iterator[Choice[Order]]:
    watch = Choice("Watch", Order.of("camp", who=who.typed), "He may then fire on an enemy who moves in sight.")
    for choice in (watch, *troops.deeds(view, who, (gun.weapon for gun in view.dropped))):
        action = screen.read(choice.value)
        if isinstance(action, Mission) and allowed(plotting.plan, view, action):
            yield choice
    if any(view.turn_of(man) == Doing() for man in view.men(who.ids)):
        yield Choice("Check for panic now", Order.of("morale", who=who.typed), "A mission checks for it anyway.")


def warning(screen: Screen, view: View) -> str | None:
    men = screen.own(view.able(screen.seat))
    has_acted = any(man.id in view.doing for man in men)
    if view.sharing or has_acted or not any(_is_idle(view, man) for man in men):
        return None
    return "None of your men has had a mission this turn."


GUIDE = Guide(fill, warning)
