"""Who can carry out an order. Nothing here rolls or changes anything."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from rules.refusal import Refusal
from rules.sniper import missions
from rules.sniper.firing import Shot, to_hit
from rules.sniper.men import HAND_TO_HAND, STANDING_UP, Gun, Man
from rules.sniper.missions import Deed, LeftOut
from rules.sniper.tables import Defence, Harm
from rules.sniper.tabletop.actions import Do, Fire, Melee, Mission, Move
from rules.sniper.tabletop.state import Tabletop
from rules.text.english import counted, listed
from rules.text.spans import Command

_MISSION_NAMES = {
    "move": "move",
    "fire": "fire",
    "opportunity_fire": "opportunity fire",
    "melee": "hand-to-hand",
    "watch": "watch",
}


class Plan(NamedTuple):
    men: list[Man]
    targets: list[Man]
    """One for each man, where the mission has a target."""
    skipped: tuple[LeftOut, ...]


def plan(table: Tabletop, action: Mission) -> Plan:
    """Those who can. If nobody can, the first reason is the refusal."""
    side = table.squad(action.who[0]).side
    if table.sharing:
        raise Refusal(f"{table.side_names[table.sharing[0]]} must first share out the partisans' blades and tools.")
    if side in table.finished and not (isinstance(action, Fire) and action.opportunity):
        raise Refusal(f"{table.side_names[side]} is done with this turn. It ends when the other side is too.")
    enemies = cycle(_targets(table, action)) if isinstance(action, Fire | Melee) else None
    men, targets, skipped = [], [], []
    ordered = table.men(action.who)
    target = next(enemies) if enemies else None
    for man in [man for man in ordered if man.able] or ordered:
        try:
            _check(table, action, man, target)
        except Refusal as refusal:
            skipped.append(LeftOut(man.id, refusal))
            continue
        men.append(man)
        if enemies and target:
            targets.append(target)
            target = next(enemies)
    if not men:
        raise Refusal(*skipped[0].refusal.spans)
    if isinstance(action, Fire) and action.figures:
        if action.figures > len(men):
            raise Refusal(f"Only {counted(len(men), 'man', 'men')} can take that shot, not {action.figures}.")
        return Plan(men[: action.figures], targets[: action.figures], ())
    if isinstance(action, Do) and action.deed is Deed.PICK_UP:
        return Plan(men[:1], [], ())
    return Plan(men, targets, tuple(skipped))


def _targets(table: Tabletop, action: Fire | Melee) -> Sequence[Man]:
    named = table.men(action.target)
    if any(table.side_of(man) is table.squad(action.who[0]).side for man in named):
        raise Refusal("That target is on your own side. Pick an enemy.")
    if standing := [man for man in named if _still_able(table, action, man)]:
        return standing
    enemies = listed((man.id for man in table.able(table.side_of(named[0])) if _still_able(table, action, man)), "or")
    if enemies:
        raise Refusal(f"{named[0].id} is down. Try {enemies}.")
    raise Refusal(f"{named[0].id} is down. End the turn with ", Command("done"), ".")


def _as_he_will_be(table: Tabletop, action: Mission, man: Man) -> Man:
    """Hits from fire take effect just before the turn's first blow, but a stun is for next turn."""
    if not isinstance(action, Melee) or table.hand_to_hand_begun:
        return man
    man = man.model_copy()
    for hit in table.hits:
        if hit.target == man.id and hit.harm is not Harm.STUNNED:
            man.suffer(hit.harm)
    return man


def _still_able(table: Tabletop, action: Mission, man: Man) -> bool:
    return _as_he_will_be(table, action, man).able


def _check(table: Tabletop, action: Mission, man: Man, target: Man | None) -> None:
    man = _as_he_will_be(table, action, man)
    missions.check_can_act(man)
    spend: Callable[[int], None] = partial(_check_points, table, man)
    match action:
        case Fire():
            assert target
            _check_free_to_fire(table, man, action)
            to_hit(shot_of(table, action, man, target), table.tables)
        case Melee():
            spend(HAND_TO_HAND)
        case Move(points=points):
            spend(points or 1)
        case Do(deed=deed):
            missions.check(man, deed, action.weapon)
            if deed is Deed.STAND:
                spend(STANDING_UP)
            elif not deed.free:
                _check_no_mission(table, man)
            elif table.turn_of(man).deed:
                raise Refusal(f"{man.id} is busy until the turn ends: {table.turn_of(man).deed}.")
            if deed is Deed.PICK_UP:
                dropped_gun(table, action)
        case _:
            _check_no_mission(table, man)
            missions.loaded_gun(man)
            if man.watching:
                raise Refusal(f"{man.id} is watching already, and goes on until he gets another mission.")


def _check_no_mission(table: Tabletop, man: Man, but: str | None = None) -> None:
    turn = table.turn_of(man)
    if turn.calm is False:
        raise Refusal(f"{man.id} panicked, and has lost his mission this turn.")
    if turn.mission and turn.mission != but:
        raise Refusal(f"{man.id} has had his one mission this turn: {turn.deed or _MISSION_NAMES[turn.mission]}.")


def _check_free_to_fire(table: Tabletop, man: Man, action: Fire) -> None:
    if not action.opportunity:
        _check_no_mission(table, man)
    elif not man.watching:
        raise Refusal(f"{man.id} is not watching. ", Command("camp"), " sets him to watch for opportunity fire.")
    elif table.turn_of(man).mission == "opportunity_fire":
        raise Refusal(f"{man.id} has fired this turn. A watching man fires once.")


def _check_points(table: Tabletop, man: Man, points: int) -> None:
    """Moving, standing up and a closing blow are one mission, paid for from the same points."""
    _check_no_mission(table, man, but="move")
    if points > (left := max(0, man.points - table.turn_of(man).points)):
        raise Refusal(f"That takes {counted(points, 'point')}, and {man.id} has {left} left.")


def shot_of(table: Tabletop, action: Fire, firer: Man, target: Man) -> Shot:
    defence = table.defence_of(target, action.cover)
    if action.opportunity:
        defence = max(defence, Defence.MOVING, key=table.tables.defence.__getitem__)
    weapon = missions.loaded_gun(firer, action.weapon).weapon
    return Shot(weapon=weapon, range=action.range, defence=defence, prone=firer.prone, wounded=firer.wounded)


def dropped_gun(table: Tabletop, action: Do) -> Gun:
    guns = [gun for gun in table.dropped if action.weapon in (None, gun.weapon)]
    if not guns:
        lying = f" On the ground: {listed(gun.weapon for gun in table.dropped)}." if table.dropped else ""
        raise Refusal(f"There is no {action.weapon.noun if action.weapon else 'weapon'} to pick up.{lying}")
    if len({gun.weapon for gun in guns}) > 1:
        raise Refusal(f"Say which, such as: pick up {guns[0].weapon}")
    return guns[-1]
