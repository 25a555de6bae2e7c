"""Sidney Street on the board, as the referee sees it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Corrected, Event
from rules.grids.cells import respelt
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Decree, Enlist, Enlisted, Offer, Ruleset, Sender
from rules.refusal import NotYours, Refusal
from rules.sidney import corrections, decrees, enlisting, released, roster, turns
from rules.sidney.board import actions, deployment, moving, offers, shooting
from rules.sidney.board.actions import Done, Fire, Move, PickSnipers, Surrender, TestMorale, Throw
from rules.sidney.board.falling_back import fall_back
from rules.sidney.board.scenario import Scenario
from rules.sidney.board.state import State, View
from rules.sidney.board.street import FACINGS, Spot, spot_name
from rules.sidney.events import Answer, Answered, March
from rules.sidney.firing import to_hit
from rules.sidney.forces import Side
from rules.sidney.morale import Markers
from rules.sidney.reading import check_referee, units_listed
from rules.sidney.state import Battle, Fate, ids_of
from rules.sidney.volleys import call_test, chance_of_any_hit
from rules.text.names import UnitListing, match_word
from rules.text.spans import Command, InDiscord


class SidneyBoard(Ruleset[Scenario, State, View]):
    game = "sidney"
    mode = "board"
    title = "The Siege of Sidney Street"
    version = 2
    verbs = ("fire", "move", "morale", "do", "done")
    fields = (*corrections.FIELDS, "position", "facing")
    purposes = ("hit", "morale", "rally")
    fates = decrees.FATES
    late_roster_verbs = enlisting.VERBS
    scenario_files = tuple(Path(__file__).parents[1] / f"scenarios/{name}.toml" for name in ("siege", "raid"))
    scenario_type = Scenario
    state_type = State

    def as_of(self, version: int) -> "SidneyBoard | None":
        return {1: _Version1(), self.version: self}.get(version)

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        enlisted = roster.enlist(scenario, order)
        assert isinstance(enlisted.scenario, Scenario)
        return enlisted._replace(scenario=enlisted.scenario.redeployed(scenario))

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate({**Battle.fields_from(scenario), "scenario": scenario, "deploying": list(Side)})
        deployment.bring_on(state)
        return state, [Answered(answer=Answer.SET_OUT, who="")]

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return actions.read(view, sender, order)

    def apply(self, state: State, seat: str, action: Action, dice: Dice) -> tuple[State, list[Event]]:
        """Copies only the movers for a move. A large force gives many, and each would otherwise copy every figure."""
        if not isinstance(action, Move):
            return super().apply(state, seat, action, dice)
        after = state.copy_to_move(action.who)
        return after, list(self.resolve(after, seat, action, dice))

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Concede():
                yield turns.end_game(state, Side(seat).enemy, turns.Ending.CONCEDED)
            case Correct():
                check_referee(seat)
                yield from _correct(state, action)
            case Decree():
                check_referee(seat, "referee rule")
                deployment.forget_lost_squares(state)
                yield decrees.decree(state, action, state.in_cover, dice)
                yield from _bring_on(state)
            case Enlist():
                check_referee(seat, f"roster {action.order.verb}")
                yield enlisting.enlist(state, action.order)
                deployment.check_room(state)
                yield from _bring_on(state)
            case TestMorale():
                yield call_test(state, state.unit(action.unit), state.in_cover, action.ruling, dice)
            case _ if state.deploying or isinstance(action, PickSnipers):
                yield from _deploy(state, seat, action)
            case _:
                yield from _take_turn(state, seat, action, dice)
        yield from turns.end_if_decided(state)

    def pending(self, state: State) -> list[Decision]:
        if state.result:
            return []
        if not state.deploying:
            return [turns.decision(state)]
        prompt = ("Keep your men where they are, or first place them with ", Command("move"), ".")
        ready = Offer("Ready", Order.of("done"))
        return [Decision(side, "deploy", prompt, ready) for side in state.deploying]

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
        if state.deploying:  # snipers are picked now, even from among those still to come
            return super().figures_in_play(state, side)
        return ids_of(state.standing(side))

    def sparing(self, state: State, order: Order, figures: Collection[str]) -> Order:
        return actions.with_snipers_kept(state, order, figures)

    def leaving_alone(self, view: View, figures: Collection[str]) -> View:
        spent = view.copy_to_move(figures)
        for figure in map(spent.figure, figures):
            figure.moved = figure.fired = True
        return spent

    def names(self, view: View) -> Mapping[str, str]:
        return view.names_with(building.name for building in view.scenario.buildings)

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        match draft.verb, option:
            case "move", "face":
                return [*FACINGS, actions.AT_THE_ENEMY]
            case "move", "to" if seat == view.side or seat in view.deploying:
                return offers.further_places(view)
            case "do", _ if view.deploying:
                return ()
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
        return None


class _Version1(SidneyBoard):
    """The rules when figures sent to cover took any side of it."""

    version = 1

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        if isinstance(action, Move):
            action = action.but(ignores_the_enemy=True)
        return super().resolve(state, seat, action, dice)


def _deploy(state: State, seat: str, action: Action) -> Iterator[Event]:
    if state.deploying and Side(seat) not in state.deploying:
        raise NotYours(f"The {state.deploying[0].title()} are still deploying.")
    deployment.check_deploying(state, seat)
    match action:
        case Move():
            yield deployment.deploy(state, action)
        case PickSnipers():
            yield deployment.pick_snipers(state, state.figures(action.who))
        case Done():
            ready = [side for side in state.deploying if side in action.seats]
            for side in ready:
                state.deploying.remove(side)
                yield Answered(answer=Answer.READY, side=side, who=side.title())
            if not state.deploying:
                yield from turns.begin_turn(state)
        case _:
            raise Refusal(
                "Nobody fights until both sides have deployed. ",
                InDiscord("Press Ready, or use ", otherwise="Type "),
                Command("done"),
                ".",
            )


def _take_turn(state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
    turns.check_turn(state, seat)
    match action:
        case Fire():
            yield shooting.fire(state, action, dice)
        case Throw():
            yield from shooting.throw(state, action, dice)
        case Move():
            yield from moving.move(state, action)
        case Surrender():
            yield turns.leave(state, state.on_table(action.who), Fate.CAPTURED)
        case Done():
            yield from _end_turn(state, dice)


def _end_turn(state: State, dice: Dice) -> Iterator[Event]:
    """Passes the turn to the other side, with the moves that Umpire makes for each."""
    yield from fall_back(state, Markers.RETIRING)
    yield from turns.end_turn(state, state.in_cover, dice)
    if not state.result:
        state.traces = state.traces.without(state.side)
        yield from _bring_on(state)
        yield from fall_back(state, Markers.ROUTING)


def _bring_on(state: State) -> Iterator[Event]:
    if arrivals := deployment.bring_on(state):
        yield moving.marched(state, arrivals, March.CAME_ON)


def _such_as(spots: frozenset[Spot]) -> str:
    return f", such as {spot_name(min(spots))}" if spots else ""


def _correct(state: State, action: Correct) -> Iterator[Event]:
    if action.field == "smoke":
        action = action.but(who=match_word(action.who, state.street.buildings, "building"))
    if action.field in corrections.FIELDS:
        deployment.forget_lost_squares(state)
        yield corrections.correct(state, action)
        yield from _bring_on(state)
        return
    figures = state.on_table(state.pick(action.who))
    if action.field == "facing":
        value = actions.read_facing(action.value)
        for figure in figures:
            state.facings[figure.id] = value
    else:
        spot = state.street.read_spot(action.value) or state.street.read_spot(respelt(action.value) or "")
        empty = state.street.spots - state.occupied
        if len(figures) > 1 or spot is None or spot not in empty:
            raise Refusal(f"Name one figure, and an empty square for him{_such_as(empty)}.")
        [figure] = figures
        state.place(figure, spot)
        value = released.corrected_position(spot_name(spot), state.facings[figure.id])
    yield Corrected(who=state.called(figures), ids=ids_of(figures), field=action.field, value=value)
