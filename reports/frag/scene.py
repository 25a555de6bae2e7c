"""Frag's board as a scene."""

from collections.abc import Iterator

from reports.frag.status import goal
from reports.pictures.scene import (
    LOOKS,
    Badge,
    Fallen,
    Focus,
    Look,
    Overlays,
    Pieces,
    Plan,
    Prop,
    Scene,
    Side,
    Terrain,
    Token,
    outcome,
    traced,
)
from rules.frag.board import flow, reading, routes
from rules.frag.board.actions import Attack, Move
from rules.frag.board.state import View
from rules.frag.fighter import Aim, Fighter
from rules.frag.state import Arena
from rules.grids.cells import Cell
from rules.refusal import allowed
from rules.text.english import counted, percent, shortened

_LONGEST_NAME = 14


def look(view: Arena, who: str) -> Look:
    team = view.fighter(who).team
    return LOOKS["AB".index(team) if team else int(who) - 1]


def _badges(view: View, fighter: Fighter) -> Iterator[Badge]:
    if fighter is not view.mover and fighter.has_reserve:
        yield Badge("watching", "camping")
    if fighter.health < fighter.full_health:
        yield Badge("wounded", "hurt")
    if fighter.armour:
        yield Badge("armour", "armour")


def token(view: View, fighter: Fighter, square: Cell) -> Token:
    called = shortened(fighter.name, _LONGEST_NAME)
    return Token(fighter.id, square, look(view, fighter.id), called, badges=tuple(_badges(view, fighter)))


def pieces(view: View) -> Pieces:
    struck = {(shot.at, shot.end) for shot in view.traces.shots if shot.hit}
    props, fallen = [], []
    for remains in view.remains:
        if remains.square is None:
            continue
        if remains.blood:
            props.append(Prop("blood", remains.square))
        if remains.weapons:
            props.append(Prop("dropped", remains.square))
        if (remains.of, remains.square) in struck:
            called = shortened(view.fighter(remains.of).name, _LONGEST_NAME)
            fallen.append(Fallen(called, remains.square, look(view, remains.of), just_now=True))
    tokens = [token(view, view.fighter(who), square) for who, square in sorted(view.squares.items())]
    return Pieces(tuple(tokens), tuple(fallen), tuple(props), *traced(view.traces, lambda who: look(view, who)))


def _side(view: View, fighter: Fighter) -> Side:
    score = (
        counted(view.lives - fighter.deaths, "life", "lives") if view.counts_lives else counted(fighter.frags, "frag")
    )
    health = f"Health {fighter.health}/{fighter.full_health}"
    if fighter.is_arriving:
        health = "yet to enter"
    elif not fighter.alive:
        health = "out" if fighter.out else "fragged"
    return Side(
        fighter.name,
        look(view, fighter.id),
        f"{score}, {health}",
        fighter.id,
        is_viewer=fighter.id == view.viewer,
        to_act=fighter.id == (view.asked or view.mover_id) and not view.result,
    )


def _overlays(view: View, focus: Focus) -> Overlays:
    """Shows the viewer where campers would see him and, in his turn, where he can go and whom he can hit."""
    if view.viewer is None or view.result or not (me := view.fighter(view.viewer)).alive:
        return Overlays()
    danger = frozenset(view.danger(me))
    if me is not view.mover:
        return Overlays(selected=(me.id,), danger=danger)
    chances = []
    for enemy in view.enemies(me):
        attack = Attack(target=enemy.id, aim=Aim())
        if allowed(flow.attack_options, view, attack):
            chances.append((enemy.id, percent(flow.attack_options(view, attack)[0].chance)))
    reach = routes.safe_routes(view, me, view.squares[me.id], most=me.points).cost if me.points else {}
    plans = tuple(_previewed(view, me, focus))
    return Overlays((me.id,), frozenset(reach), danger=danger, chances=tuple(chances), plans=plans)


def _previewed(view: View, me: Fighter, focus: Focus) -> Iterator[Plan]:
    """Gives the first order's move or attack. What follows it depends on the dice."""
    here = view.squares[me.id]
    for order in focus.preview[:1]:
        action = reading.read(view, me.id, order)
        if isinstance(action, Move):
            way = routes.walk(view, action).squares
            yield Plan(token(view, me, way[-1]), (here, *way))
        elif isinstance(action, Attack):
            yield Plan(token(view, me, here), (here,), target=view.squares[action.target])


def _interest(view: View, focus: Focus, overlays: Overlays) -> tuple[Cell, ...]:
    if focus.around:
        cells = view.level.read_all(focus.around)
        middle = cells[0] if cells else view.squares.get(view.called(focus.around).id)
        return (middle,) if middle else ()
    return tuple(overlays.reach) if len(overlays.reach) > 1 else ()


def scene(view: View, focus: Focus) -> Scene:
    overlays = _overlays(view, focus)
    return Scene(
        Terrain("arena", view.level.marks),
        f"Round {view.round} of {view.round_limit}",
        outcome(view.result, lambda seat: view.fighter(seat).name) or goal(view),
        tuple(_side(view, fighter) for fighter in view.fighters),
        pieces(view),
        overlays=overlays,
        interest=_interest(view, focus, overlays),
    )
