"""Any playsheet on the tabletop, as the referee sees it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Event
from rules.orders import Order
from rules.playsheet import actions, attempts, calling, offers, refereeing, roster, turns
from rules.playsheet.actions import Done, Move, Take
from rules.playsheet.events import Moved, Tested
from rules.playsheet.parties import MOVE, Party
from rules.playsheet.phrases import key
from rules.playsheet.questions import OwnRules
from rules.playsheet.resolving import PURPOSES, Resolution, by_the_dice
from rules.playsheet.state import State, View, ids_of
from rules.playsheet.surveyor import PlaysheetSurveyor
from rules.playsheet.written import Playsheet, Side
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Decree, Enlist, Enlisted, Offer, Ruleset, Sender
from rules.refusal import NotYours, Refusal, allowed
from rules.text.english import listed
from rules.text.names import UnitListing

_SHEETS = Path(__file__).with_name("sheets")


class PlaysheetTabletop(Ruleset[Playsheet, State, View]):
    game = "playsheet"
    mode = "tabletop"
    title = "Playsheet"
    named_by_its_scenario = True
    verbs = ("fire", "melee", "morale", "move", "do", "done")
    fields = refereeing.FIELDS
    purposes = PURPOSES
    fates = refereeing.FATES
    late_roster_verbs = (roster.TROOPS, "name")
    scenario_files = (_SHEETS / "shieldwall.toml", _SHEETS / "powder.toml", _SHEETS / "airlocks.toml")
    scenario_type = Playsheet
    state_type = State
    surveyor = PlaysheetSurveyor()

    def enlist(self, scenario: Playsheet, order: Order) -> Enlisted:
        return roster.enlist(scenario, order)

    def setup(self, scenario: Playsheet, dice: Dice) -> tuple[State, list[Event]]:
        state = State(rules_text=scenario.rules_text, turns=scenario.turns, units=roster.mustered(scenario))
        return state, [turns.began(state)]

    def own_rules(self, setting: Playsheet | State) -> OwnRules:
        return OwnRules(text=setting.rules_text)

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return actions.read(view, sender, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        if isinstance(action, Correct | Decree | Enlist) and seat != REFEREE:
            raise NotYours("Only the referee can do that.")
        match action:
            case Concede():
                yield turns.end_game(state, Side(seat).enemy, "the other side conceded", "conceded")
            case Correct():
                yield refereeing.correct(state, action)
            case Decree():
                yield refereeing.decree(state, action, dice)
            case Enlist():
                yield roster.enlist_late(state, action.order)
            case Move():
                yield _move(state, seat, action)
            case Take():
                yield _take(state, seat, action, dice)
            case Done() if seat == state.side:
                yield from turns.end_turn(state, dice)
            case _:
                raise NotYours(f"It is for {state.side_name(state.side)} to play.")
        yield from turns.end_if_broken(state)

    def pending(self, state: State) -> list[Decision]:
        return [] if state.result else [turns.decision(state)]

    def view(self, state: State, viewer: str | None) -> View:
        return View.model_construct(**vars(state))

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        return offers.offers(view, seat)

    def offers_like(self, view: View, seat: str, draft: Order) -> Iterable[Offer]:
        return offers.offers(view, seat, draft.verb)

    def figures_called(self, view: View, typed: str) -> tuple[tuple[str, ...], str]:
        figures = view.on_table(view.pick(typed))
        return ids_of(figures), view.called(figures)

    def units(self, setting: Playsheet | State, side: str) -> Sequence[UnitListing]:
        units = setting.units if isinstance(setting, State) else roster.mustered(setting)
        return [UnitListing(unit.id, unit.name, ids_of(unit.figures)) for unit in units if unit.side == side]

    def figures_in_play(self, state: State, side: str) -> Collection[str]:
        return offers.in_play(state, side)

    def names(self, view: View) -> Mapping[str, str]:
        names = {unit.id: f"{unit.name}, {len(unit.standing)} left" for unit in view.units}
        return names | {
            each.id: f"{each.name or unit.name}, {each.troop}" for unit in view.units for each in unit.figures
        }

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        sheet = view.sheet
        test = sheet.tests.get(key(draft.get("what") or draft.verb))
        if option in ("cover", "own_cover"):
            return sheet.rules.cover
        if option == "what":
            return list(sheet.rules.tests)
        if option == "weapon" and test:
            parties = (Party(view, view.unit(each), [view.figure(each)], False) for each in offers.in_play(view, seat))
            return dict.fromkeys(weapon.name for party in parties for weapon in calling.usable(party, test))
        return map(str, sheet.statements(test)) if option == "with" and test else ()

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if not isinstance(action, Take) or "hit" not in view.sheet.outcomes(action.test):
            return None
        made = [job.attempt for job in offers.plan(view, action).jobs]
        return 1 - Fraction(prod((1 - attempts.odds(attempt)["hit"]) ** attempt.times for attempt in made))


def _move(state: State, seat: str, action: Move) -> Moved:
    state.check_owner(action.who, seat)
    named = state.on_table(action.who)
    figures = [figure for figure in named if allowed(calling.check_may_move, state, figure)]
    if not figures:
        calling.check_may_move(state, named[0])
    for figure in figures:
        figure.done, figure.cover = (*figure.done, MOVE), action.cover
    moves = dict.fromkeys(state.sheet.troops[key(figure.troop)].stats.get("move") for figure in figures)
    allowance = listed((f"{move} in" if isinstance(move, int | float) else move for move in moves if move), "or")
    return Moved(who=state.called(figures), ids=ids_of(figures), cover=action.cover, allowance=allowance)


def _take(state: State, seat: str, take: Take, dice: Dice) -> Tested:
    if seat != REFEREE:
        state.check_owner(take.who, seat)
    if len({state.unit(each).side for each in take.who}) > 1:
        raise Refusal("Name the figures of one side at a time.")
    calling.note_cover(state, take)
    call = calling.plan(state, take)
    who, target = state.called(call.figures), state.called(state.on_table(take.target)) if take.target else ""
    for figure in call.figures:
        figure.done = tuple(dict.fromkeys([*figure.done, key(take.test)]))
    resolution = Resolution(state, by_the_dice(dice))
    resolution.call(call.jobs)
    return Tested(
        test=take.test,
        who=who,
        target=target,
        range=take.range,
        batches=resolution.batches,
        changes=tuple(resolution.changes),
        skipped=ids_of(call.skipped),
        text=str(call.refusals[0]) if call.refusals else "",
        out_of_turn=seat not in (state.side, REFEREE),
    )
