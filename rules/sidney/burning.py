"""The petrol bomb, and the fire that it starts."""

from collections.abc import Iterator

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
from rules.sidney.state import FULL_SMOKE, Battle, Figure, Fire, ids_of
from rules.sidney.volleys import InCover, check_may_fire, shoot, suffer
from rules.text.names import runs

FREE_SHOTS = 2


def check_may_throw(battle: Battle, figure: Figure) -> None:
    if not figure.bomb:
        bombers = runs(other.id for other in battle.standing(battle.unit(figure.id).side) if other.bomb)
        raise Refusal(f"{figure.id} has no bomb. " + (f"Bombers: {bombers}." if bombers else "None is left."))
    check_may_fire(battle, figure)
    if figure.moved:
        raise Refusal(f"{figure.id} has moved this turn, and a bomb takes both his move and his shot.")


def _in_words(battle: Battle, aimed_at: AimedAt) -> str:
    if aimed_at.figure:
        return battle.called([battle.figure(aimed_at.figure)])
    if aimed_at.square:
        return f"{aimed_at.building or 'the opening'}, {aimed_at.square}"
    return aimed_at.building or ""


def light(battle: Battle, thrower: Figure, aimed_at: AimedAt) -> BombLit:
    thrower.bomb = False
    thrower.moved = thrower.fired = True
    at = _in_words(battle, aimed_at)
    return BombLit(thrower=battle.called([thrower]), at=at, thrower_id=thrower.id, aimed_at=aimed_at)


def throw(battle: Battle, thrower: Figure, aimed_at: AimedAt, shot: Shot, in_cover: InCover, dice: Dice) -> BombThrown:
    target = battle.figure(aimed_at.figure) if aimed_at.figure else None
    at = _in_words(battle, aimed_at)
    fired = shoot(battle, thrower, target, shot, dice)
    name = battle.called([thrower])
    losses = suffer(battle, [target] if target and fired.roll.succeeded else [], in_cover, dice)
    return BombThrown(thrower=name, at=at, fired=fired, losses=losses, aimed_at=aimed_at)


def set_alight(battle: Battle, building: str | None) -> Iterator[Event]:
    if building and not battle.fire_in(building):
        battle.fires.append(Fire(building=building, started=battle.round))
        yield FireStarted(building=building)


def check_may_enter(battle: Battle, figure: Figure, building: str | None) -> None:
    if building != figure.building and battle.fire_in(building):
        raise Refusal(f"{building} is on fire, and nobody may enter it.")


def _inside(battle: Battle, fire: Fire) -> list[Figure]:
    return [figure for figure in battle.standing(battle.side) if figure.building == fire.building]


def warnings(battle: Battle) -> Iterator[Event]:
    """For the side whose turn begins."""
    for fire in battle.fires:
        if not (inside := _inside(battle, fire)):
            continue
        if (turns := battle.driven_out_in(fire.building)) is None:
            yield MayStay(building=fire.building, inside=battle.called(inside), ids=ids_of(inside))
        else:
            yield SmokeWarning(
                building=fire.building,
                inside=battle.called(inside),
                ids=ids_of(inside),
                turns_left=turns,
                start_down=runs(f.id for f in inside if f.floor > 1 and battle.moves_to_leave(f) >= turns),
            )


def overcome(battle: Battle, in_cover: InCover, dice: Dice) -> Iterator[Event]:
    """For the side whose turn ends."""
    for fire in battle.fires:
        if fire.smoke >= FULL_SMOKE and (inside := _inside(battle, fire)):
            yield Overcome(building=fire.building, losses=suffer(battle, inside, in_cover, dice))


def thicken(battle: Battle) -> Iterator[Event]:
    """At the end of a move."""
    for fire in battle.fires:
        if fire.started < battle.round and fire.smoke < FULL_SMOKE:
            fire.smoke += 1
            yield SmokeThickened(building=fire.building, smoke=fire.smoke)
