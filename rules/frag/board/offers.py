"""What the board waits for, and what a fighter can do by tapping."""

from collections.abc import Iterator

from rules.frag import combat, kit
from rules.frag.board import interrupts, routes
from rules.frag.board.actions import Attack, Jump
from rules.frag.board.flow import attack_options
from rules.frag.board.level import ACID, DIRECTIONS
from rules.frag.board.state import Board, View
from rules.frag.firing import odds
from rules.frag.state import Aim, Fighter
from rules.grids.cells import Cell, name
from rules.grids.squares import crossings, steps_between
from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import allowed
from rules.text.english import counted, percent

ASK_SECONDS = 600
DONE = Order.of("done")
STANDING_ORDERS: dict[str, dict[str, object]] = {
    "Fire at 50% or better": {"order": "fire"},
    "Fire at 80% or better": {"order": "fire", "min_chance": 80},
    "Fire at any chance": {"order": "fire", "min_chance": 0},
    "Ask me each time": {"order": "ask"},
    "Hold: never fire": {"order": "hold"},
}


def pending(board: Board) -> Decision:
    mover = board.mover
    if board.asked is None:
        prompt = f"{counted(mover.points, 'point')} and {counted(mover.attacks, 'attack')} left."
        return Decision(mover.id, f"t{board.turn}", prompt, Offer("End turn", DONE))
    camper = board.fighter(board.asked)
    shot = interrupts.shots_at_mover(board, camper, Aim())[0].shot
    prompt = (
        f"Do you shoot {mover.name} at {name(board.squares[mover.id])}? Reserve {camper.points} against "
        f"{mover.points}; range {shot.range}, {percent(1 - odds(shot)['miss'])} to hit."
    )
    answers = (
        Offer("Shoot", Order.of("interrupt", who=camper.id)),
        Offer("Wait for my last chance", Order.of("do", who=camper.id, what="wait")),
        Offer("Let him go", Order.of("do", who=camper.id, what="let him go")),
    )
    lapse = Order.of("do", who=camper.id, what="standing order")
    return Decision(camper.id, f"q{board.questions_asked}", prompt, Offer("Not now", DONE), answers, ASK_SECONDS, lapse)


def offers(view: View, fighter: Fighter) -> Iterator[Offer]:
    if fighter.id == view.asked:
        for option in interrupts.shots_at_mover(view, fighter, Aim()):
            yield _shot("interrupt", fighter, view.mover, option)
    elif fighter is view.mover and view.asked is None:
        for enemy in view.enemies(fighter):
            if allowed(attack_options, view, attack := Attack(target=enemy.id, aim=Aim())):
                yield from (_shot("fire", fighter, enemy, option) for option in attack_options(view, attack))
        if fighter.points:
            yield from _destinations(view, fighter)
            yield from _runs(view, fighter)
        for what in dict.fromkeys(_deeds(view, fighter)):
            yield Offer(what[0].upper() + what[1:], Order.of("do", who=fighter.id, what=what), "Cards…")
    for label, options in STANDING_ORDERS.items():
        yield Offer(label, Order.of("camp", who=fighter.id, **options), "Standing order…", anytime=True)


def _shot(verb: str, fighter: Fighter, target: Fighter, option: combat.Option) -> Offer:
    chances = odds(option.shot)
    aim = Aim(head_shot=True) if option.shot.head_shot else Aim(weapon=option.weapon.name)
    label = f"{target.name}, {aim}: {percent(1 - chances['miss'])} hit, {percent(chances[str(target.health)])} frag"
    return Offer(label, Order.of(verb, who=fighter.id, target=target.id, weapon=aim), "Attack…")


def _destinations(view: View, fighter: Fighter) -> Iterator[Offer]:
    start, danger = view.squares[fighter.id], view.danger(fighter)
    ways = routes.safe_routes(view, fighter, start)
    others = [square for square in ways.cost if square != start]
    wanted: list[tuple[str, Cell | None]] = []
    for enemy in view.enemies(fighter):
        there, sight = view.squares[enemy.id], view.seen_by(enemy, fighter)
        spots = [square for square in others if square in sight]
        if start in sight:
            spots = [square for square in spots if steps_between(square, there) < steps_between(start, there)]
        else:
            wanted.append((f"First sight of {enemy.name}", next(iter(spots), None)))
        near = [square for square in spots if len(ways.to(square)) <= fighter.points]
        wanted.append((f"Close on {enemy.name}", min(near, key=lambda s: steps_between(s, there), default=None)))
    for what, squares in routes.landmarks(view).items():
        if what != "enemy":
            wanted += [(what.capitalize(), square) for square in others if square in squares][:2]
    watched = {square for enemy in view.enemies(fighter) for square in view.seen_by(enemy, fighter)}
    if start in watched:
        wanted.append(("Out of sight", next((square for square in others if square not in watched), None)))
    listed = set()
    for label, goal in wanted:
        if goal is None or goal in listed:
            continue
        listed.add(goal)
        path = ways.to(goal)
        cost = counted(len(path), "point") if len(path) <= fighter.points else f"{len(path)} away, so part of the way"
        warning = ", past a camper" if danger.intersection(path[: fighter.points]) else ""
        to = name(path[: fighter.points][-1])
        yield Offer(f"{label}: {name(goal)}, {cost}{warning}", Order.of("move", who=fighter.id, to=to), "Go to…")


def _runs(view: View, fighter: Fighter) -> Iterator[Offer]:
    level, start = view.level, view.squares[fighter.id]
    for way, (dx, dy) in DIRECTIONS.items():
        line = [start]
        while len(line) <= fighter.points:
            onward = (line[-1][0] + dx, line[-1][1] + dy)
            if onward not in level.exits[line[-1]] or onward in view.squares.values() or level.at[onward] == ACID:
                break
            line.append(onward)
        for length in sorted({1, 2, 3, 5, len(line) - 1} & set(range(1, len(line)))):
            order = Order.of("move", who=fighter.id, to=name(line[length]))
            yield Offer(f"{way.capitalize()} {length}, to {name(line[length])}", order, "Step or jump…")
    for square in level.jumps(start, fighter.profile.speed):
        over = [cell for (cell,) in crossings(start, square)]
        worth_it = any(level.at[cell] == ACID or cell in view.squares.values() for cell in over)
        if worth_it and level.at[square] != ACID and allowed(routes.jump, view, Jump(to=square)):
            order = Order.of("do", who=fighter.id, what=f"jump {name(square)}")
            yield Offer(f"Jump to {name(square)}", order, "Step or jump…")


def _deeds(view: View, fighter: Fighter) -> Iterator[str]:
    for card in map(view.cards.called, view.hand):
        if not allowed(kit.check_play, fighter, card):
            continue
        if kit.check_play(fighter, card) is None:
            yield f"play {card.name}"
        else:
            fitting = [weapon for weapon in fighter.weapons if allowed(kit.check_play, fighter, card, weapon.name)]
            yield from (f"play {card.name} on {weapon.name}" for weapon in fitting)
    here = [remains for remains in view.remains if remains.square == view.squares[fighter.id]]
    if allowed(kit.check_hurt, fighter) and allowed(kit.find_blood, here):
        yield "take blood"
    if allowed(kit.check_room, fighter):
        yield from (f"pick up {weapon.name}" for remains in here for weapon in remains.weapons)
    yield from (f"drop {weapon.name}" for weapon in fighter.weapons[1:])
    yield from (f"discard {card}" for card in view.hand)
