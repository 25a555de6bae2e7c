"""What the board waits for, and what a fighter can do by tapping."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.frag import boosts, camping, combat, kit, text_cards
from rules.frag.board import flow, interrupts, routes
from rules.frag.board.actions import Attack, Jump
from rules.frag.board.level import ACID, DIRECTIONS, Direction, beyond
from rules.frag.board.routes import LANDMARK_WORDS, Landmark
from rules.frag.board.state import Board, View
from rules.frag.cards import GadgetCard
from rules.frag.deeds import WORDS, DeedKind
from rules.frag.fighter import Aim, Fighter
from rules.frag.firing import odds
from rules.grids.cells import Cell, name
from rules.grids.paths import Routes
from rules.grids.squares import crossings, steps_between
from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import allowed
from rules.text.english import counted, percent, sentence

ASK_SECONDS = 600
DONE = Order.of("done")
STANDING_ORDERS: dict[str, dict[str, object]] = {
    "Fire at 50% or better": {"order": "fire"},
    "Fire at 80% or better": {"order": "fire", "min_chance": 80},
    "Fire at any chance": {"order": "fire", "min_chance": 0},
    "Ask me each time": {"order": "ask"},
    "Hold: never fire": {"order": "hold"},
}
_RUN_LENGTHS = (1, 2, 3, 5)
"""The straight moves that are offered, besides the longest."""
_ANSWERS_EXPLAINED = (
    "“Wait” fires just before they hide, attack or finish. “Not now” skips this chance, and “Let them go” the turn."
)


class _Goal(NamedTuple):
    label: str
    noun: str
    """What he is going towards, if his points fall short."""
    square: Cell


def pending(board: Board) -> Decision:
    """Gives what the game waits for: a camper's answer, or else the mover's turn."""
    if board.asked:
        return _question(board, board.fighter(board.asked))
    mover = board.mover
    prompt = f"{counted(mover.points, 'movement point')} and {counted(mover.attacks, 'attack')} left."
    return Decision(mover.id, f"t{board.turn}", prompt, Offer("End turn", DONE))


def _question(board: Board, camper: Fighter) -> Decision:
    mover = board.mover
    shots = interrupts.open_shots(board, camper)
    chance = percent(shots[0].chance) if shots else "No chance"
    prompt = (
        f"Do you shoot {mover.name} at {name(board.squares[mover.id])}? {chance} to hit, at range "
        f"{board.range(camper, mover)}. {camping.margin(board, camper)} {_ANSWERS_EXPLAINED}"
    )
    shoot = [Offer("Shoot", Order.of("interrupt", who=camper.id))] if shots else []
    return Decision(
        seat=camper.id,
        key=f"q{board.questions_asked}",
        prompt=prompt,
        default=Offer("Not now", DONE),
        answers=(
            *shoot,
            Offer("Wait for my last chance", Order.of("do", who=camper.id, what="wait")),
            Offer("Let them go", Order.of("do", who=camper.id, what=WORDS[DeedKind.LET_GO])),
        ),
        seconds=ASK_SECONDS,
        is_question=True,
        lapse=Order.of("do", who=camper.id, what="standing order"),
    )


def offers(view: View, fighter: Fighter, verbs: Collection[str]) -> Iterator[Offer]:
    """Yields a sample of what the fighter may do now with some verbs."""
    if fighter.id == view.asked and "interrupt" in verbs:
        for option in interrupts.open_shots(view, fighter):
            yield _shot("interrupt", fighter, view.mover, option)
    if fighter is view.mover and view.asked is None:
        if "fire" in verbs:
            yield from _attacks(view, fighter)
        if "move" in verbs and fighter.points:
            yield from _destinations(view, fighter)
            yield from _runs(view, fighter)
        if "do" in verbs:
            yield from _jumps(view, fighter)
    if "do" in verbs:
        for what in dict.fromkeys(example_deeds(view, fighter)):
            yield Offer(sentence(what), Order.of("do", who=fighter.id, what=what), "Cards…")
    if "camp" in verbs:
        for label, options in STANDING_ORDERS.items():
            yield Offer(label, Order.of("camp", who=fighter.id, **options), "Standing order…", anytime=True)


def _attacks(view: View, fighter: Fighter) -> Iterator[Offer]:
    for enemy in view.enemies(fighter):
        attack = Attack(target=enemy.id, aim=Aim())
        if allowed(flow.attack_options, view, attack):
            for option in flow.attack_options(view, attack):
                yield _shot("fire", fighter, enemy, option)


def _shot(verb: str, fighter: Fighter, target: Fighter, option: combat.Option) -> Offer:
    aim = Aim(head_shot=True) if option.shot.head_shot else Aim(weapon=option.weapon.name)
    frag = odds(option.shot)[str(target.health)]
    label = f"{target.name}, {aim}: {percent(option.chance)} hit, {percent(frag)} frag"
    return Offer(label, Order.of(verb, who=fighter.id, target=target.id, weapon=aim), "Attack…")


def _destinations(view: View, fighter: Fighter) -> Iterator[Offer]:
    for label, square in worth_going_to(view, fighter):
        yield Offer(f"{label}: {name(square)}", Order.of("move", who=fighter.id, to=name(square)), "Go to…")


def worth_going_to(view: View, fighter: Fighter) -> Iterator[tuple[str, Cell]]:
    """Yields each square worth going to, or the one as far towards it as his points reach, with a label."""
    ways = routes.safe_routes(view, fighter, view.squares[fighter.id])
    offered = set()
    for label, noun, goal in _goals(view, fighter, ways):
        if goal in offered:
            continue
        offered.add(goal)
        path = ways.to(goal)
        affordable = path[: fighter.points]
        yield label if affordable == path else f"Towards {noun}", affordable[-1]


def _goals(view: View, fighter: Fighter, ways: Routes[Cell]) -> Iterator[_Goal]:
    """Yields the squares worth going to."""
    start = view.squares[fighter.id]
    nearest_first = [square for square in ways.cost if square != start]
    enemies = view.enemies(fighter)
    for enemy in enemies:
        yield from _goals_against(view, fighter, enemy, ways)
    for landmark, squares in routes.landmarks(view).items():
        if landmark is not Landmark.ENEMY:
            wanted = set(squares)
            found = [square for square in nearest_first if square in wanted]
            yield from _landmark_goals(landmark, start, found[:2])
    watched = view.seen_by_any(enemies, fighter)
    hidden = [square for square in nearest_first if square not in watched]
    if start in watched and hidden:
        yield _Goal("Out of sight", "a hiding place", hidden[0])


def _landmark_goals(landmark: Landmark, start: Cell, squares: list[Cell]) -> Iterator[_Goal]:
    """Tells landmarks of one kind apart by the way that they lie, or else by which is further."""
    bearings = []
    for square in squares:
        bearing = _bearing(start, square)
        where = f"further {bearing}" if bearing in bearings else bearing
        bearings.append(bearing)
        called = f"{LANDMARK_WORDS[landmark]} ({where})"
        yield _Goal(sentence(called), called if landmark is Landmark.BLOOD else f"a {called}", square)


def _bearing(start: Cell, goal: Cell) -> str:
    """Gives roughly the nearest of the eight compass points."""
    east, south = goal[0] - start[0], goal[1] - start[1]
    points = []
    if 2 * abs(south) > abs(east):
        points.append("south" if south > 0 else "north")
    if 2 * abs(east) > abs(south):
        points.append("east" if east > 0 else "west")
    return "-".join(points)


def _goals_against(view: View, fighter: Fighter, enemy: Fighter, ways: Routes[Cell]) -> Iterator[_Goal]:
    """Yields where he would first see an enemy, and the closest shot that he can reach this turn."""
    start = view.squares[fighter.id]
    sight = view.seen_by(enemy, fighter)

    def range_from(square: Cell) -> int:
        return steps_between(square, view.squares[enemy.id])

    spots = [square for square in ways.cost if square in sight]
    if start in sight:
        spots = [square for square in spots if range_from(square) < range_from(start)]
    elif spots:
        yield _Goal(f"First sight of {enemy.name}", enemy.name, spots[0])
    within_reach = [square for square in spots if ways.cost[square] // routes.STEP <= fighter.points]
    if within_reach:
        yield _Goal(f"Close on {enemy.name}", enemy.name, min(within_reach, key=range_from))


def _runs(view: View, fighter: Fighter) -> Iterator[Offer]:
    """Offers straight moves of a few lengths in each direction."""
    for compass_point, way in DIRECTIONS.items():
        run = _longest_run(view, fighter, way)
        for length, square in enumerate(run, 1):
            if length in _RUN_LENGTHS or length == len(run):
                order = Order.of("move", who=fighter.id, to=name(square))
                yield Offer(f"{compass_point.capitalize()} {length}, to {name(square)}", order, "Step or jump…")


def _longest_run(view: View, fighter: Fighter, way: Direction) -> list[Cell]:
    here = view.squares[fighter.id]
    run: list[Cell] = []
    while len(run) < fighter.points:
        onward = beyond(here, way)
        if onward not in view.level.exits[here] or _is_obstacle(view, onward):
            break
        run.append(onward)
        here = onward
    return run


def _jumps(view: View, fighter: Fighter) -> Iterator[Offer]:
    """Offers the jumps that clear acid or a fighter."""
    start = view.squares[fighter.id]
    for square in view.level.jumps(start, fighter.speed):
        clears_something = any(_is_obstacle(view, cell) for (cell,) in crossings(start, square))
        if clears_something and not _is_obstacle(view, square) and allowed(routes.jump, view, Jump(to=square)):
            order = Order.of("do", who=fighter.id, what=f"jump {name(square)}")
            yield Offer(f"Jump to {name(square)}", order, "Step or jump…")


def _is_obstacle(view: View, square: Cell) -> bool:
    return view.level.at[square] == ACID or square in view.squares.values()


def example_deeds(view: View, fighter: Fighter) -> Iterator[str]:
    """Yields what would be accepted after `/do`, which out of turn is only a card played as text."""
    if fighter is view.mover and view.asked is None:
        yield from deeds(view, fighter)
    else:
        yield from text_cards.plays(fighter, map(view.cards.called, view.hand))


def deeds(view: View, fighter: Fighter) -> Iterator[str]:
    """Yields what he may type after `/do`."""
    yield from _plays(view, fighter)
    here = view.remains_under(fighter)
    if allowed(kit.check_hurt, fighter) and allowed(kit.find_blood, here):
        yield "take blood"
    if allowed(kit.check_room, fighter):
        for _, weapon in kit.dropped_in(here):
            yield f"pick up {weapon.name}"
    for weapon in fighter.extra_weapons:
        yield f"drop {weapon.name}"
    for card in view.hand:
        yield f"discard {card}"


def _plays(view: View, fighter: Fighter) -> Iterator[str]:
    for card in map(view.cards.called, view.hand):
        if isinstance(card, GadgetCard) and card.stat:
            yield from boosts.plays(view, fighter, card)
            continue
        if not allowed(kit.check_play, fighter, card):
            continue
        goes_on_a_weapon = kit.check_play(fighter, card) is not None
        if goes_on_a_weapon:
            for weapon in fighter.weapons:
                if allowed(kit.check_play, fighter, card, weapon.name):
                    yield f"play {card.name} on {weapon.name}"
        else:
            yield f"play {card.name}"
