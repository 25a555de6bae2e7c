"""Sidney Street on the tabletop, as the referee sees it."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Corrected, Event
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Enlisted, Offer, Ruleset, Sender
from rules.refusal import NotYours, Refusal
from rules.sidney import corrections, forces, turns
from rules.sidney.events import Answer, Answered, MoraleCalled
from rules.sidney.firing import Cover, to_hit
from rules.sidney.forces import Scenario, Side
from rules.sidney.state import Battle, ids_of
from rules.sidney.tabletop import actions, moving, offers, shooting
from rules.sidney.tabletop.actions import (
    Done,
    FellAt,
    Fire,
    FreeShot,
    Inside,
    Leave,
    Move,
    StillRunning,
    TestMorale,
    Throw,
)
from rules.sidney.tabletop.state import FreeShots, State, View, WhereHeFell, WhoIsInside
from rules.sidney.volleys import take_test
from rules.text.names import fold
from rules.text.numbers import whole
from rules.text.spans import Command, spans_in


class SidneyTabletop(Ruleset[Scenario, State, View]):
    game = "sidney"
    mode = "tabletop"
    title = "The Siege of Sidney Street"
    verbs = ("fire", "move", "morale", "interrupt", "do", "done", "give")
    fields = (*corrections.FIELDS, "cover", "building", "floor")
    purposes = ("hit", "morale", "rally")
    scenario_files = (Path(__file__).parents[1] / "scenarios/tabletop.toml",)
    scenario_type = Scenario
    state_type = State

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return forces.enlist(scenario, order)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate(Battle.fields_from(scenario))
        return state, list(turns.begin_turn(state))

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return actions.read(view, sender, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Concede():
                yield turns.win(state, Side(seat).enemy, turns.Ending.CONCEDED)
            case Correct():
                yield from _correct(state, action)
            case TestMorale():
                yield _test_morale(state, seat, action, dice)
            case _ if state.question:
                yield from _answer(state, seat, action, dice)
            case _:
                yield from _take_turn(state, seat, action, dice)
        asked = map(state.unit, state.routers_to_ask)
        state.routers_to_ask = [unit.id for unit in asked if unit.routing and unit.standing]
        yield from turns.judge(state)

    def pending(self, state: State) -> list[Decision]:
        return [] if state.result else offers.pending(state)

    def view(self, state: State, viewer: str | None) -> View:
        return View.model_construct(**vars(state))

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        return offers.offers(view, seat)

    def names(self, view: View) -> Mapping[str, str]:
        return view.names_with(view.buildings)

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        match draft.verb, option:
            case _, "cover" | "own_cover":
                return list(Cover)
            case "fire", "building":
                return view.buildings
            case "fire", "weapon" if seat == view.side:
                return [figure.weapon for figure in view.standing(seat)]
            case "do", "what" if isinstance(view.question, WhereHeFell):
                return [f"burn {building}" for building in view.buildings] or ["burn"]
            case "do", "what":
                return ["inside", "not inside"] if isinstance(view.question, WhoIsInside) else ["surrender"]
            case "do" | "morale", "who":
                return [unit.id for unit in view.units if unit.standing and seat in (unit.side, REFEREE)]
        return ()

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if isinstance(action, Throw):
            return to_hit(shooting.plan_throw(view, action).shot, view.tables).chance
        if not isinstance(action, Fire):
            return None
        firers, targets = shooting.firers(view, action), view.on_table(action.target)
        all_miss = Fraction(1)
        for firer in firers:
            try:
                all_miss *= 1 - to_hit(shooting.aim(view, action, firer, targets)[1], view.tables).chance
            except Refusal:
                continue
        return 1 - all_miss


def _take_turn(state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
    turns.check_turn(state, seat)
    match action:
        case Fire():
            yield from shooting.fire(state, action, dice)
        case Throw():
            yield from shooting.light_bomb(state, action, dice)
        case Move():
            yield from moving.move(state, action)
        case Leave():
            yield from moving.leave(state, action)
        case StillRunning():
            yield from moving.still_running(state, action.unit)
        case Done() if state.routers_to_ask:
            yield from moving.still_running(state, state.routers_to_ask[0])
        case Done():
            yield from moving.unretired(state)
            yield from turns.end_turn(state, state.in_cover, dice)
            state.routers_to_ask = [unit.id for unit in state.units_of(state.side) if unit.routing]
        case _:
            raise Refusal("Nobody has asked that. To enter a building, use ", Command("move", "to:"), " with its name.")


def _answer(state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
    asked = offers.pending(state)
    if all(decision.seat != seat for decision in asked):
        raise NotYours(f"The {asked[0].seat.title()} must answer first: ", *spans_in(asked[0].prompt))
    match state.question, action:
        case FreeShots() as bomb, FreeShot():
            yield from shooting.free_shot(state, bomb, action, dice)
        case FreeShots() as bomb, Done():
            yield Answered(answer=Answer.NO_FREE_SHOT, side=Side(seat), who=seat.title())
            yield from shooting.throw_bomb(state, bomb, dice)
        case WhereHeFell(thrower=thrower), FellAt(building=building):
            yield Answered(answer=Answer.FELL_AT, ids=(thrower,), who=thrower, building=building)
            yield from shooting.burst(state, building)
        case WhereHeFell(thrower=thrower), Done():
            yield Answered(answer=Answer.FELL_IN_THE_OPEN, ids=(thrower,), who=thrower)
            state.question = None
        case WhoIsInside(building=building), Inside():
            figures = state.on_table(action.who)
            for figure in figures:
                if action.inside or figure.building == building:
                    figure.building = building if action.inside else None
            answer = Answer.INSIDE if action.inside else Answer.NOT_INSIDE
            yield Answered(answer=answer, who=state.called(figures), ids=ids_of(figures), building=building)
        case WhoIsInside() as question, Done():
            answering = [side for side in question.sides if side in action.seats]
            question.sides = [side for side in question.sides if side not in answering]
            inside = [f for side in answering for f in state.standing(side) if f.building == question.building]
            yield Answered(
                answer=Answer.ALL_INSIDE, ids=ids_of(inside), who=state.called(inside), building=question.building
            )
            state.question = question if question.sides else None
        case _:
            raise Refusal("First: ", *spans_in(next(d.prompt for d in asked if d.seat == seat)))


def _test_morale(state: State, seat: str, action: TestMorale, dice: Dice) -> Event:
    unit = state.unit(action.unit)
    state.state_cover(state.on_table(figure.id for figure in unit.figures), action.cover)
    return MoraleCalled(unit=unit.name, tested=take_test(state, unit, state.in_cover(unit), dice))


def _correct(state: State, action: Correct) -> Iterator[Event]:
    if action.field in corrections.FIELDS:
        who = state.known_building(action.who) if action.field == "smoke" else action.who
        yield from corrections.correct(state, action.but(who=who))
    else:
        figures = state.on_table(state.pick(action.who))
        if action.field == "cover":
            state.state_cover(figures, Cover.read(action.value))
        for figure in figures:
            if action.field == "floor":
                figure.floor = whole(action.value, "The floor", 1, 20)
            elif action.field == "building":
                outside = fold(action.value) in ("outside", "none")
                figure.building = None if outside else state.building_called(action.value)
                figure.floor = 1 if outside else figure.floor
        yield Corrected(who=state.called(figures), ids=ids_of(figures), field=action.field, value=action.value)
    if isinstance(bomb := state.question, FreeShots) and not all(
        state.figure(figure).standing for figure in (bomb.thrower, bomb.target) if figure
    ):
        state.question = None
