"""The petrol bomb, and the fire that it starts."""

from collections.abc import Container, Iterator

from rules.dice.throws import Dice
from rules.events import Event
from rules.refusal import Refusal
from rules.sidney.events import (
    AimedAt,
    BombLit,
    BombThrown,
    FireStarted,
    MayStay,
    Overcome,
    SmokeThickened,
    SmokeWarning,
)
from rules.sidney.firing import Shot
from rules.sidney.state import FULL_SMOKE, Battle, Figure, Fire, ids_of, named_in, spelt
from rules.sidney.volleys import InCover, check_may_fire, shoot, suffer
from rules.text.names import runs

FREE_SHOTS = 2
"""How many enemies may shoot at a man who lights a bomb."""


def check_may_throw(battle: Battle, figure: Figure) -> None:
    """Refuses unless the figure has a bomb, and both his move and his shot."""
    if not figure.bomb:
        friends = battle.standing(battle.unit(figure.id).side)
        bombers = spelt([friend for friend in friends if friend.bomb])
        hint = f"Bombers: {bombers}." if bombers else "None is left."
        raise Refusal(f"{figure.label} has no bomb. {hint}")
    check_may_fire(battle, figure)
    if figure.moved:
        raise Refusal(f"{figure.label} has moved this turn, and a bomb takes both his move and his shot.")


def _in_words(battle: Battle, aimed_at: AimedAt) -> str:
    if aimed_at.figure:
        return battle.called([battle.figure(aimed_at.figure)])
    if aimed_at.square:
        return f"{aimed_at.building or 'the opening'}, {aimed_at.square}"
    return aimed_at.building or ""


def light(battle: Battle, thrower: Figure, aimed_at: AimedAt) -> BombLit:
    """Spends the thrower's bomb, his move and his shot."""
    thrower.bomb = False
    thrower.moved = True
    thrower.fired = True
    at = _in_words(battle, aimed_at)
    return BombLit(thrower=battle.called([thrower]), at=at, thrower_id=thrower.id, aimed_at=aimed_at)


def throw(battle: Battle, thrower: Figure, aimed_at: AimedAt, shot: Shot, in_cover: InCover, dice: Dice) -> BombThrown:
    """Rolls for a lit bomb, and removes any figure that it hits."""
    name = battle.called([thrower])
    at = _in_words(battle, aimed_at)
    target = battle.figure(aimed_at.figure) if aimed_at.figure else None
    fired = shoot(battle, thrower, target, shot, dice)
    hit = [target] if target and fired.roll.succeeded else []
    losses = suffer(battle, hit, in_cover, dice)
    named = named_in([thrower, target] if target else [thrower])
    return BombThrown(thrower=name, at=at, fired=fired, losses=losses, aimed_at=aimed_at, named=named)


def set_alight(battle: Battle, building: str) -> FireStarted | None:
    """Starts a fire in the building, unless it is burning already."""
    if battle.fire_in(building):
        return None
    fire = Fire(building=building, started=battle.round)
    battle.fires.append(fire)
    leave_by = battle.last_move_in(fire)
    return FireStarted(building=building, leave_by=leave_by, game_ends_first=leave_by > battle.move_limit)


def check_may_enter(battle: Battle, figure: Figure, building: str | None) -> None:
    """Refuses a move into a burning building."""
    if building != figure.building and battle.fire_in(building):
        raise Refusal(f"{building} is on fire, and nobody may enter it.")


def warnings(battle: Battle, left_out: Container[str] = ()) -> Iterator[Event]:
    """Tells the side whose turn begins how long it has to get out of each fire, but for the figures `left_out`."""
    for fire in battle.fires:
        inside = [figure for figure in battle.inside(fire.building, battle.side) if figure.id not in left_out]
        if not inside:
            continue
        turns = battle.driven_out_in(fire.building)
        if turns is None:
            yield MayStay(building=fire.building, inside=battle.called(inside), ids=ids_of(inside))
            continue
        must_start = [figure for figure in inside if figure.floor > 1 and battle.moves_to_leave(figure) >= turns]
        yield SmokeWarning(
            building=fire.building,
            inside=battle.called(inside),
            ids=ids_of(inside),
            turns_left=turns,
            leave_by=battle.last_move_in(fire),
            start_down=runs(ids_of(must_start)),
            named=named_in(must_start),
        )


def overcome(battle: Battle, in_cover: InCover, dice: Dice) -> Iterator[Event]:
    """Removes those figures of the side whose turn ends who are still in a building full of smoke."""
    for fire in battle.fires:
        inside = battle.inside(fire.building, battle.side)
        if inside and fire.smoke >= FULL_SMOKE:
            yield Overcome(building=fire.building, losses=suffer(battle, inside, in_cover, dice))


def thicken(battle: Battle) -> Iterator[Event]:
    """Adds smoke, as a move ends, to each fire that started in an earlier one."""
    for fire in battle.fires:
        if fire.started < battle.round and fire.smoke < FULL_SMOKE:
            fire.smoke += 1
            yield SmokeThickened(building=fire.building, smoke=fire.smoke)
