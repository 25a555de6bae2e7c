"""Sniper! on the tabletop, as the referee sees it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Event
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Decree, Enlist, Enlisted, Offer, Ruleset, Sender
from rules.sniper import corrections, events, midgame, partisans, roster, turns
from rules.sniper.forces import Issue, Scenario, Side
from rules.sniper.state import Skirmish, squads_listed
from rules.sniper.tabletop import actions, offers, plotting, resolving, secrecy
from rules.sniper.tabletop.actions import CheckPanic, Done, Fire, Give, Melee, Mission, Watch
from rules.sniper.tabletop.state import State, View
from rules.sniper.tabletop.surveyor import SniperSurveyor
from rules.text.names import UnitListing, runs


class SniperTabletop(Ruleset[Scenario, State, View]):
    game = "sniper"
    mode = "tabletop"
    title = "Sniper! with Arvold's rules"
    version = 2
    verbs = ("fire", "melee", "move", "camp", "interrupt", "do", "morale", "done", "give")
    fields = corrections.FIELDS
    purposes = ("panic", "hit", "effect", "melee", "blades", "tools")
    fates = midgame.FATES
    late_roster_verbs = midgame.ROSTER_VERBS
    surveyor = SniperSurveyor()
    scenario_files = (Path(__file__).parents[1] / "scenarios/tabletop.toml",)
    scenario_type = Scenario
    state_type = State

    def as_of(self, version: int) -> Ruleset[Scenario, State, View] | None:
        return _Version1() if version == 1 else super().as_of(version)

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return roster.enlist(scenario, order)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate({**Skirmish.fields_from(scenario), "issue": scenario.issue})
        kit_rolled = list(partisans.roll_kit(state, scenario.issue, dice, sealed=False))
        return state, [*kit_rolled, *partisans.begin_once_shared(state)]

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return actions.read(view, sender, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        return (events.with_names(state, event) for event in self._resolve(state, seat, action, dice))

    def _resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Decree():
                midgame.check_referee(seat)
                yield from _decree(state, action)
            case Enlist():
                midgame.check_referee(seat)
                yield from _enlist(state, action.order, dice)
            case Concede():
                yield turns.win(state, Side(seat).enemy, turns.Ending.CONCEDED)
            case Correct():
                yield corrections.correct(state, action)
                yield from turns.end_if_wiped_out(state)
            case CheckPanic():
                yield resolving.call_panic_checks(state, seat, action, dice)
            case Give():
                yield from _give(state, action)
            case Done() if state.sharing:
                yield partisans.share_the_rest(state, Side(seat))
                yield from partisans.begin_once_shared(state)
            case Done():
                yield from _done(state, action)
            case Mission():
                yield from resolving.carry_out(state, action, dice)

    def pending(self, state: State) -> list[Decision]:
        if state.result:
            return []
        if state.sharing:
            return [partisans.decision(side, partisans.left_to_share(state, side)) for side in state.sharing]
        known_to_all = secrecy.view(state, None)
        return [_turn_decision(known_to_all, side) for side in Side if side not in state.finished]

    def view(self, state: State, viewer: str | None) -> View:
        return secrecy.view(state, viewer)

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        if view.sharing or seat == REFEREE:
            return partisans.offers(view, seat)
        return offers.offers(view, seat)

    def figures_called(self, view: View, typed: str) -> tuple[tuple[str, ...], str]:
        ids = view.pick(typed)
        return ids, runs(ids)

    def units(self, setting: Scenario | State, side: str) -> Sequence[UnitListing]:
        return squads_listed(setting, side)

    def figures_in_play(self, state: State, side: str) -> Collection[str]:
        return [man.id for squad in state.squads_of(side) for man in squad.able]

    def names(self, view: View) -> Mapping[str, str]:
        return view.names

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        if option == "cover" and draft.verb != "morale":
            return view.tables.covers
        if option == "who" and draft.verb in ("morale", "move", "camp"):
            return [squad.id for squad in view.squads_of(seat) if squad.able]
        return ()

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if not isinstance(action, Fire | Melee):
            return None
        plan = plotting.plan(view, action)
        all_miss = Fraction(1)
        for man, target in zip(plan.men, plan.targets, strict=True):
            if isinstance(action, Fire):
                all_miss *= 1 - plotting.chance_to_hit(view, action, man, target)
            else:
                all_miss *= 1 - plotting.chance_to_hurt(view, action, man)
        return 1 - all_miss


class _Version1(SniperTabletop):
    """It announced a watch, and kept nothing for reinforcements or for men who are restored."""

    version = 1

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state, happened = super().setup(scenario, dice)
        state.issue = Issue()
        return state, happened

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        for event in super().resolve(state, seat, action, dice):
            if isinstance(action, Watch) and isinstance(event, events.PanicChecked):
                yield event.but(called=False)
            else:
                yield event.but(audience=None)
        state.unannounced = []
        state.fell_with = {}


def _decree(state: State, action: Decree) -> Iterator[Event]:
    """Harms or restores some men at once. A restored man is spared any hits to come, and takes back his gun."""
    men = midgame.subjects(state, action)
    for man in men:
        yield midgame.befall(man, action.fate)
        if not man.able:
            resolving.drop_as_he_falls(state, man)
        elif action.fate == midgame.RESTORED:
            state.hits = [hit for hit in state.hits if hit.target != man.id]
            state.blows = [blow for blow in state.blows if blow.target != man.id]
            gun = state.fell_with.pop(man.id, None)
            if gun and gun in state.dropped and not (man.gun or man.holding):
                state.dropped.remove(gun)
                man.gun = gun
    yield from midgame.aftermath(state, action, men)


def _enlist(state: State, order: Order, dice: Dice) -> Iterator[Event]:
    if order.verb == "name":
        yield midgame.name_men(state, order)
    else:
        yield from midgame.reinforce(state, midgame.read_reinforcements(state, order), state.issue, dice, sealed=False)


def _give(state: State, action: Give) -> Iterator[Event]:
    """Hands out blades or tools. A side with none left has finished sharing."""
    partisans.check_sharing(state, state.squad(action.who[0]).side)
    yield partisans.give(state, state.men(action.who), tool=action.tool)
    state.sharing = [side for side in state.sharing if partisans.with_kit_left(state, side)]
    yield from partisans.begin_once_shared(state)


def _done(state: State, action: Done) -> Iterator[Event]:
    """Marks the sender's sides as done, and ends the turn once both are."""
    for side in Side:
        if side in action.seats and side not in state.finished:
            state.finished.append(side)
            yield events.SideDone(name=state.side_names[side])
    if len(state.finished) == len(Side):
        yield from resolving.end_turn(state)


def _turn_decision(view: View, side: Side) -> Decision:
    idle = [man.id for man in view.able(side) if view.awaits_a_mission(man)]
    prompt = f"Still to act: {runs(idle)}." if idle else "Every man has acted, so end your turn."
    return Decision(side, f"t{view.round}", prompt, Offer("Done", Order.of("done")))
