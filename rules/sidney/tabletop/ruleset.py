"""Sidney Street on the tabletop, as the referee sees it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Corrected, Event
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Decree, Enlist, Enlisted, Offer, Ruleset, Sender
from rules.refusal import NotYours, Refusal
from rules.sidney import corrections, decrees, enlisting, roster, turns
from rules.sidney.events import Answer, Answered
from rules.sidney.firing import Cover, to_hit
from rules.sidney.forces import Scenario, Side
from rules.sidney.reading import check_referee, units_listed
from rules.sidney.state import Battle, ids_of
from rules.sidney.tabletop import actions, buildings, moving, offers, shooting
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
from rules.sidney.tabletop.state import FreeShots, State, StateWithCoverByUnit, View, WhereHeFell, WhoIsInside
from rules.sidney.tabletop.surveyor import SidneySurveyor
from rules.sidney.volleys import call_test, chance_of_any_hit
from rules.text.names import UnitListing, fold
from rules.text.numbers import whole
from rules.text.spans import Command, spans_in


class SidneyTabletop(Ruleset[Scenario, State, View]):
    game = "sidney"
    mode = "tabletop"
    title = "The Siege of Sidney Street"
    version = 3
    verbs = ("fire", "move", "morale", "interrupt", "do", "done", "give")
    fields = (*corrections.FIELDS, "cover", "building", "floor")
    purposes = ("hit", "morale", "rally")
    fates = decrees.FATES
    late_roster_verbs = enlisting.VERBS
    surveyor = SidneySurveyor()
    scenario_files = (Path(__file__).parents[1] / "scenarios/tabletop.toml",)
    scenario_type = Scenario
    state_type = State
    _building_called = staticmethod(buildings.as_meant)

    def as_of(self, version: int) -> "SidneyTabletop | None":
        return {1: _Version1(), 2: _Version2(), self.version: self}.get(version)

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return roster.enlist(scenario, order)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate(Battle.fields_from(scenario))
        return state, list(turns.begin_turn(state))

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return actions.read(view, sender, order, self._building_called)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Concede():
                yield turns.end_game(state, Side(seat).enemy, turns.Ending.CONCEDED)
            case Correct():
                check_referee(seat)
                yield _correct(state, action, self._building_called)
                _cancel_a_stranded_bomb(state)
            case Decree():
                check_referee(seat, "referee rule")
                yield decrees.decree(state, action, state.in_cover, dice)
                yield from shooting.after_a_ruling(state)
            case Enlist():
                check_referee(seat, f"roster {action.order.verb}")
                yield enlisting.enlist(state, action.order)
            case TestMorale():
                yield _test_morale(state, action, dice)
            case _ if state.question:
                yield from _answer(state, seat, action, dice)
            case _:
                yield from _take_turn(state, seat, action, dice)
        asked = map(state.unit, state.routers_to_ask)
        state.routers_to_ask = [unit.id for unit in asked if unit.routing and unit.standing]
        yield from turns.end_if_decided(state)

    def pending(self, state: State) -> list[Decision]:
        return [] if state.result else offers.pending(state)

    def view(self, state: State, viewer: str | None) -> View:
        return View.model_construct(**vars(state))

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        return offers.offers(view, seat)

    def offers_like(self, view: View, seat: str, draft: Order) -> Iterable[Offer]:
        return offers.offers(view, seat, draft)

    def figures_called(self, view: View, typed: str) -> tuple[tuple[str, ...], str]:
        figures = view.here_or_due(view.pick(typed))
        return ids_of(figures), view.called(figures)

    def figures_ever_called(self, view: View, typed: str) -> tuple[tuple[str, ...], str]:
        ids = view.pick(typed)
        return ids, view.called(view.figures(ids))

    def units(self, setting: Scenario | State, side: str) -> Sequence[UnitListing]:
        return units_listed(setting, side)

    def figures_in_play(self, state: State, side: str) -> Collection[str]:
        return ids_of(state.standing(side))

    def names(self, view: View) -> Mapping[str, str]:
        return view.names_with(view.buildings)

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        match draft.verb, option:
            case _, "cover" | "own_cover":
                return list(Cover)
            case "fire", "building":
                return view.buildings
            case "fire", "weapon" if seat == view.side:
                return dict.fromkeys(figure.weapon for figure in view.standing(seat))
            case "do", "what" if isinstance(view.question, WhereHeFell):
                return [f"burn {building}" for building in view.buildings] or ["burn"]
            case "do", "what" if isinstance(view.question, WhoIsInside):
                return ["inside", "not inside"]
            case "do", "what":
                return ["surrender"]
            case "do" | "morale", "who":
                return [unit.id for unit in view.units if unit.standing and seat in (unit.side, REFEREE)]
        return ()

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if isinstance(action, Throw):
            return to_hit(shooting.plan_throw(view, action).shot, view.tables).chance
        if isinstance(action, Fire):
            return chance_of_any_hit(shooting.chances(view, action))
        if isinstance(action, FreeShot) and isinstance(view.question, FreeShots):
            shots = shooting.free_shots(view, view.question, action)
            return chance_of_any_hit(to_hit(shot, view.tables).chance for shot in shots)
        return None


class _Version2(SidneyTabletop):
    """The rules when any slip in a building's name made a new building."""

    version = 2
    _building_called = staticmethod(buildings.as_typed)


class _Version1(_Version2):
    """The rules when a unit had one cover for all its figures."""

    version = 1

    def apply(self, state: State, seat: str, action: Action, dice: Dice) -> tuple[State, list[Event]]:
        after, events = super().apply(StateWithCoverByUnit.model_construct(**vars(state)), seat, action, dice)
        return State.model_construct(**vars(after)), events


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
            yield from moving.remind_to_retire(state)
            yield from turns.end_turn(state, state.in_cover, dice)
            state.routers_to_ask = [unit.id for unit in state.units_of(state.side) if unit.routing]
        case _:
            raise Refusal("Nobody has asked that. To enter a building, use ", Command("move", "to:"), " with its name.")


def _answer(state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
    """Takes an action as the answer to the open question, and refuses one that is not."""
    asked = offers.pending(state)
    own = [decision for decision in asked if decision.seat == seat]
    if not own:
        raise NotYours(f"The {asked[0].seat.title()} must answer first: ", *spans_in(asked[0].prompt))
    match state.question, action:
        case FreeShots() as bomb, FreeShot():
            yield from shooting.free_shot(state, bomb, action, dice)
        case FreeShots() as bomb, Done():
            yield Answered(answer=Answer.NO_FREE_SHOT, who=seat.title(), side=Side(seat))
            yield from shooting.throw_bomb(state, bomb, dice)
        case WhereHeFell(thrower=thrower), FellAt(building=building):
            yield Answered(answer=Answer.FELL_AT, who=state.figure(thrower).label, ids=(thrower,), building=building)
            yield from shooting.burst(state, building)
        case WhereHeFell(thrower=thrower), Done():
            yield Answered(answer=Answer.FELL_IN_THE_OPEN, who=state.figure(thrower).label, ids=(thrower,))
            state.question = None
        case WhoIsInside(building=building), Inside():
            yield _note_inside(state, building, action)
        case WhoIsInside() as question, Done():
            yield _nobody_else_inside(state, question, action.seats)
        case _:
            raise Refusal("First: ", *spans_in(own[0].prompt))


def _note_inside(state: State, building: str, action: Inside) -> Event:
    figures = state.on_table(action.who)
    for figure in figures:
        if action.inside:
            figure.building = building
        elif figure.building == building:
            figure.building = None
    answer = Answer.INSIDE if action.inside else Answer.NOT_INSIDE
    return Answered(answer=answer, who=state.called(figures), ids=ids_of(figures), building=building)


def _nobody_else_inside(state: State, question: WhoIsInside, seats: tuple[str, ...]) -> Event:
    """Closes the question for `seats`, and altogether once both sides have answered."""
    inside = []
    for side in question.sides:
        if side in seats:
            inside += state.inside(question.building, side)
    question.sides = [side for side in question.sides if side not in seats]
    if not question.sides:
        state.question = None
    return Answered(answer=Answer.ALL_INSIDE, who=state.called(inside), ids=ids_of(inside), building=question.building)


def _test_morale(state: State, action: TestMorale, dice: Dice) -> Event:
    state.note_cover(state.figures(action.who), action.cover)
    return call_test(state, state.unit(action.unit), state.in_cover, action.ruling, dice)


def _correct(state: State, action: Correct, building_called: buildings.Reader) -> Event:
    if action.field == "smoke":
        action = action.but(who=state.known_building(action.who))
    if action.field in corrections.FIELDS:
        return corrections.correct(state, action)
    figures = state.on_table(state.pick(action.who))
    if action.field == "cover":
        state.note_cover(figures, Cover.read(action.value))
    elif action.field == "floor":
        for figure in figures:
            figure.floor = whole(action.value, "The floor", 1, 20)
    elif fold(action.value) in ("outside", "none"):
        for figure in figures:
            figure.building = None
            figure.floor = 1
    else:
        building = building_called(action.value, state.buildings)
        for figure in figures:
            figure.building = building
    return Corrected(who=state.called(figures), ids=ids_of(figures), field=action.field, value=action.value)


def _cancel_a_stranded_bomb(state: State) -> None:
    """Closes the free shots if a correction has removed the thrower or his target."""
    bomb = state.question
    if not isinstance(bomb, FreeShots):
        return
    thrower_is_gone = not state.figure(bomb.thrower).standing
    target_is_gone = bomb.target is not None and not state.figure(bomb.target).standing
    if thrower_is_gone or target_is_gone:
        state.question = None
