"""Frag on the tabletop, as the referee sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import combat, corrections, forces, kit, turns
from rules.frag.events import ChoosesAnew, Moved, OrderSet, PowerUp
from rules.frag.firing import to_hit
from rules.frag.forces import Scenario
from rules.frag.state import Arena
from rules.frag.tabletop import actions, interrupts, offers
from rules.frag.tabletop.actions import Attack, Deed, Done, Give, Hold, InHand, Interrupt, Move
from rules.frag.tabletop.state import State, Tabletop, View
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Enlisted, Offer, Ruleset, Sender
from rules.refusal import Refusal, allowed
from rules.text.english import counted


class FragTabletop(Ruleset[Scenario, State, View]):
    game = "frag"
    mode = "tabletop"
    title = "Frag with Camping Out"
    verbs = ("move", "fire", "melee", "interrupt", "camp", "do", "done", "give")
    fields = corrections.FIELDS
    purposes = ("movement", "hit", "damage", "defence", "reserve", "power-up", "stim")
    scenario_files = (Path(__file__).parents[1] / "scenarios/tabletop.toml",)
    scenario_type = Scenario
    state_type = State

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return forces.enlist(scenario, order)

    def recruits(self, scenario: Scenario) -> Sequence[Offer]:
        return forces.recruits(scenario)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate(Arena.fields_from(scenario))
        return state, [turns.begin_turn(state, dice)]

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return actions.read(view, sender, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Hold():
                yield _hold(state, seat, action)
                return
            case Concede():
                yield from turns.concede(state, seat)
            case Correct():
                yield from corrections.correct(state, action)
                interrupts.drop_declared(state)
            case Give():
                if not state.fighter(action.who).alive:
                    raise Refusal("A fragged fighter can be given nothing until he is back.")
                yield kit.play(state.fighter(action.who), action.card, None, dice)
            case Interrupt():
                yield from interrupts.declare(state, state.fighter(seat), action)
            case Done() if state.interruption and state.interruption.campers[0].id == seat:
                yield interrupts.decline(state, seat)
            case InHand():
                yield from _take_turn(state, seat, action, dice)
        yield from _play_on(state, dice)

    def pending(self, state: State) -> list[Decision]:
        return [] if state.result else [offers.pending(state)]

    def view(self, state: State, viewer: str | None) -> View:
        public = {name: getattr(state, name) for name in Tabletop.model_fields}
        return View.model_construct(**public, i_hold=viewer in state.holding)

    def reveals(self, before: State, after: State) -> bool:
        return after.questions_asked > before.questions_asked

    def rewound(self, earlier: State, now: State) -> State:
        return earlier.model_copy(update={"holding": now.holding, "questions_asked": now.questions_asked + 1})

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        return () if seat == REFEREE else offers.offers(view, view.fighter(seat))

    def names(self, view: View) -> Mapping[str, str]:
        return view.names

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        if draft.verb != "give":
            return ()
        if option == "item":
            return [card.name for card in view.cards.weapons]
        return [fighter.id for fighter in view.fighters if fighter.alive and seat in (fighter.id, REFEREE)]

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if isinstance(action, Attack):
            return to_hit(offers.attack_option(view, action).shot).chance
        if isinstance(action, Interrupt):
            return to_hit(interrupts.check_interrupt(view, view.fighter(seat), action).shot).chance
        return None


def _hold(state: State, seat: str, action: Hold) -> Event:
    if action.hold is not None:
        state.holding = sorted({*state.holding, seat} if action.hold else {*state.holding} - {seat})
    order = "never_ask" if seat in state.holding else "ask_at_table"
    return OrderSet(name=state.fighter(seat).name, order=order, audience=(seat,))


def _take_turn(state: State, seat: str, action: InHand, dice: Dice) -> Iterator[Event]:
    turns.check_turn(state, seat)
    interrupts.check_mover_may_go_on(state, action.holds)
    state.interruption = None
    mover = state.mover
    match action:
        case Move(points=points):
            if points > mover.points:
                raise Refusal(f"{mover.name} has {counted(mover.points, 'movement point')} left, not {points}.")
            mover.points -= points
            state.last_move = points
            yield Moved(name=mover.name, spent=points, left=mover.points)
        case Deed():
            yield from _do(state, action, dice)
            state.last_move = None
        case Attack() | Done():
            if isinstance(action, Attack):
                offers.attack_option(state, action)
            yield from interrupts.hold_up(state, action)
            if state.interruption is None:
                yield from _go_through_with(state, action, dice)


def _go_through_with(state: State, action: Attack | Done, dice: Dice) -> Iterator[Event]:
    state.last_move = None
    if isinstance(action, Done):
        yield from _next_turn(state, dice)
    elif allowed(offers.attack_option, state, action):
        option = offers.attack_option(state, action)
        yield from combat.attack(state, state.mover, state.fighter(action.target), option, dice)
    else:  # the target conceded, or the referee changed something, while the attack waited
        yield ChoosesAnew(name=state.mover.name, about_to=action.kind)


def _next_turn(state: State, dice: Dice) -> Iterator[Event]:
    state.last_move = None
    yield from turns.pass_turn(state)
    if not state.result:
        yield turns.begin_turn(state, dice)


def _play_on(state: State, dice: Dice) -> Iterator[Event]:
    yield from turns.judge(state)
    if state.result:
        return
    yield from interrupts.advance(state, dice)
    held_up, events = interrupts.close(state)
    yield from events
    if held_up:
        yield from _go_through_with(state, held_up, dice)
    yield from turns.judge(state)
    if not state.result and not state.mover.alive:
        yield from _next_turn(state, dice)


def _do(state: State, action: Deed, dice: Dice) -> Iterator[Event]:
    mover = state.mover
    match action.kind:
        case "play":
            yield kit.play(mover, state.cards.called(action.card or ""), action.on, dice)
        case "discard":
            yield kit.discard(mover, action.card or "")
        case "power_up":
            yield PowerUp(name=mover.name, roll=kit.POWER_UP.roll(dice, mover.id))
        case "acid":
            yield from combat.acid(state, mover, dice)
        case "blood":
            yield kit.take_blood(mover, kit.find_blood(state.remains))
        case _:
            yield kit.take_weapon(mover, *kit.find_dropped(state.remains, action.card))
