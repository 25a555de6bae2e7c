"""Who can carry out an order. Nothing here rolls or changes anything."""

from fractions import Fraction
from typing import NamedTuple

from rules.refusal import Refusal, allowed
from rules.sniper import melee, missions
from rules.sniper.firing import Shot, to_hit
from rules.sniper.harm import Harm
from rules.sniper.men import Gun, Man
from rules.sniper.missions import DEED_WORDS, Deed, LeftOut
from rules.sniper.tabletop.actions import Do, Fire, Melee, Mission, Move, Watch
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
    left_out: tuple[LeftOut, ...]


def plan(table: Tabletop, action: Mission) -> Plan:
    """Picks the men who can carry out a mission, and deals its targets round them.

    If nobody can, the first man's reason is the refusal.
    """
    _check_side_may_act(table, action)
    enemies = _targets(table, action) if isinstance(action, Fire | Melee) else []
    men: list[Man] = []
    targets = []
    left_out = []
    for man in missions.addressed(table.men(action.who)):
        target = enemies[len(men) % len(enemies)] if enemies else None
        try:
            _check(table, action, man, target)
        except Refusal as refusal:
            left_out.append(LeftOut(man.id, refusal))
            continue
        men.append(man)
        if target:
            targets.append(target)
    if not men:
        raise Refusal(*left_out[0].refusal.spans)
    if isinstance(action, Fire) and action.figures:
        if action.figures > len(men):
            raise Refusal(f"Only {counted(len(men), 'man', 'men')} can take that shot, not {action.figures}.")
        return Plan(men[: action.figures], targets[: action.figures], ())
    if isinstance(action, Do) and action.deed is Deed.PICK_UP:
        return Plan(men[:1], [], ())
    return Plan(men, targets, tuple(left_out))


def can_spend(table: Tabletop, man: Man, points: int) -> bool:
    """Says whether a man may still spend some points on moving or on a blow."""
    return allowed(missions.check_can_act, man) and allowed(_check_points, table, man, points)


def can_fire(table: Tabletop, man: Man) -> bool:
    """Says whether a man may still fire as his mission, given a target."""
    is_free = allowed(missions.check_can_act, man) and allowed(_check_no_mission, table, man)
    return is_free and allowed(missions.loaded_gun, man)


def _check_side_may_act(table: Tabletop, action: Mission) -> None:
    if table.sharing:
        raise Refusal(f"{table.side_names[table.sharing[0]]} must first share out the partisans' blades and tools.")
    side = table.squad(action.who[0]).side
    is_opportunity_fire = isinstance(action, Fire) and action.opportunity
    if side in table.finished and not is_opportunity_fire:
        raise Refusal(
            f"No more orders this turn for {table.side_names[side]}. It ends when the other side is done too."
        )


def _targets(table: Tabletop, action: Fire | Melee) -> list[Man]:
    """Gives the targets named who are still in the fight. Refuses if none is, or if one is a friend."""
    side = table.squad(action.who[0]).side
    named = table.men(action.target)
    if any(table.side_of(man) is side for man in named):
        raise Refusal("That target is on your own side. Pick an enemy.")
    if targets := _still_able(table, action, named):
        return targets
    if others := _still_able(table, action, table.able(side.enemy)):
        ids = [man.id for man in others]
        raise Refusal(f"{named[0].id} is down. Try {listed(ids, 'or')}.")
    raise Refusal(f"{named[0].id} is down. End the turn with ", Command("done"), ".")


def _as_he_will_be(table: Tabletop, action: Mission, man: Man) -> Man:
    """Gives a man as he will be when the mission is carried out.

    Hits from fire take effect just before the turn's first blow, but a stun is for next turn.
    """
    if not isinstance(action, Melee) or table.hand_to_hand_begun:
        return man
    man = man.model_copy()
    for hit in table.hits:
        if hit.target == man.id and hit.harm is not Harm.STUNNED:
            man.suffer(hit.harm)
    return man


def _still_able(table: Tabletop, action: Mission, men: list[Man]) -> list[Man]:
    return [man for man in men if _as_he_will_be(table, action, man).able]


def _check(table: Tabletop, action: Mission, man: Man, target: Man | None) -> None:
    """Refuses if this one man cannot carry out the mission."""
    man = _as_he_will_be(table, action, man)
    missions.check_can_act(man)
    match action:
        case Fire():
            assert target
            _check_free_to_fire(table, man, action)
            chance_to_hit(table, action, man, target)
        case Melee():
            _check_points(table, man, table.movement.hand_to_hand)
            melee.check(man.blow, table.tables, table.rulings_on("melee", man, stated=action.ruling))
        case Move():
            _check_points(table, man, action.points or table.movement.cheapest_hex)
        case Do():
            _check_deed(table, man, action)
        case Watch():
            _check_no_mission(table, man)
            missions.loaded_gun(man)
            if man.watching:
                raise Refusal(f"{man.id} is watching already, and goes on until he gets another mission.")


def _check_deed(table: Tabletop, man: Man, action: Do) -> None:
    missions.check(man, action.deed, action.weapon)
    if action.deed is Deed.STAND:
        _check_points(table, man, table.movement.standing_up)
    elif not action.deed.free:
        _check_no_mission(table, man)
    elif busy_with := table.turn_of(man).deed:
        raise Refusal(f"{man.id} is busy until the turn ends: {DEED_WORDS[busy_with]}.")
    if action.deed is Deed.PICK_UP:
        dropped_gun(table, action)


def _check_no_mission(table: Tabletop, man: Man, but: str | None = None) -> None:
    """Refuses a man who has panicked, or who has had any mission this turn other than `but`."""
    turn = table.turn_of(man)
    if turn.calm is False:
        raise Refusal(f"{man.id} panicked, and has lost his mission this turn.")
    if turn.mission and turn.mission != but:
        mission = DEED_WORDS[turn.deed] if turn.deed else _MISSION_NAMES[turn.mission]
        raise Refusal(f"{man.id} has had his one mission this turn: {mission}.")


def _check_free_to_fire(table: Tabletop, man: Man, action: Fire) -> None:
    if not action.opportunity:
        _check_no_mission(table, man)
    elif not man.watching:
        raise Refusal(f"{man.id} is not watching. ", Command("camp"), " sets him to watch for opportunity fire.")
    elif table.turn_of(man).mission == "opportunity_fire":
        raise Refusal(f"{man.id} has fired this turn. A watching man fires once.")


def _check_points(table: Tabletop, man: Man, points: int) -> None:
    """Refuses a man who cannot spend `points`. Moving, standing up and a closing blow are all one mission."""
    _check_no_mission(table, man, but="move")
    left = max(0, table.points_of(man) - table.turn_of(man).points)
    if points > left:
        raise Refusal(f"That takes {counted(points, 'point')}, and {man.id} has {left} left.")


def shot_of(table: Tabletop, action: Fire, firer: Man, target: Man) -> Shot:
    """Gives one man's shot in a fire order. A target of opportunity fire always counts as moving."""
    defence = table.defence_of(target, action.cover, moving=action.opportunity)
    weapon = missions.loaded_gun(firer, action.weapon).weapon
    return Shot(weapon=weapon, range=action.range, defence=defence, prone=firer.prone, wounded=firer.wounded)


def chance_to_hit(table: Tabletop, action: Fire, firer: Man, target: Man) -> Fraction:
    """Gives one man's chance in a fire order. Refuses a shot that cannot hit."""
    rulings = table.rulings_on("fire", firer, target, action.ruling)
    return to_hit(shot_of(table, action, firer, target), table.tables, rulings).chance


def chance_to_hurt(table: Tabletop, action: Melee, man: Man) -> Fraction:
    """Gives the chance that one man's blow does any harm."""
    return 1 - melee.odds(man.blow, table.tables, table.rulings_on("melee", man, stated=action.ruling))[Harm.NONE]


def dropped_gun(table: Tabletop, action: Do) -> Gun:
    """Finds the gun that an order to pick up means. Refuses if there is none, or more than one kind."""
    guns = [gun for gun in table.dropped if action.weapon in (None, gun.weapon)]
    if not guns:
        wanted = action.weapon.noun if action.weapon else "weapon"
        lying = [gun.weapon.noun for gun in table.dropped]
        hint = f" On the ground: {listed(lying)}." if lying else ""
        raise Refusal(f"There is no {wanted} to pick up.{hint}")
    if len({gun.weapon for gun in guns}) > 1:
        raise Refusal(f"Say which, such as: pick up {guns[0].weapon.noun}")
    return guns[-1]
