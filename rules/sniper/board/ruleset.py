"""Sniper! on the board, as the referee sees it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids import hexes
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Decree, Enlist, Enlisted, Offer, Ruleset, Sender
from rules.refusal import Refusal
from rules.sniper import events, melee, partisans, roster, turns
from rules.sniper.board import (
    actions,
    corrections,
    deployment,
    fog,
    midgame,
    offers,
    plotting,
    resolving,
    spelling,
    undoing,
)
from rules.sniper.board.actions import Clear, Fire, Give, HandIn, Melee, Plotting, Shift
from rules.sniper.board.scenario import Scenario
from rules.sniper.board.state import State, View
from rules.sniper.forces import Side
from rules.sniper.harm import Harm
from rules.sniper.midgame import FATES, ROSTER_VERBS, check_referee
from rules.sniper.state import Skirmish, squads_listed
from rules.text.names import UnitListing, runs

_SCENARIOS = Path(__file__).parents[1] / "scenarios"
_PROMPT = "Give your men their orders in secret, then hand them in."
_SET_UP_PROMPT = "Set your men down in your zone, in secret, then hand in."


class SniperBoard(Ruleset[Scenario, State, View]):
    game = "sniper"
    mode = "board"
    title = "Sniper! with Arvold's rules"
    version = 2
    verbs = ("move", "fire", "melee", "camp", "do", "done", "give", "place")
    fields = corrections.FIELDS
    purposes = ()
    fates = FATES
    late_roster_verbs = ROSTER_VERBS
    has_secrets = True
    clear_plot = Order.of("do", what="clear")
    scenario_files = (_SCENARIOS / "patrol.toml", _SCENARIOS / "block.toml", _SCENARIOS / "ambush.toml")
    scenario_type = Scenario
    state_type = State

    def as_of(self, version: int) -> Ruleset[Scenario, State, View] | None:
        return _Version1() if version == 1 else super().as_of(version)

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return roster.enlist(scenario, order)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate({**Skirmish.fields_from(scenario), "scenario": scenario})
        state.free_deeds_linger = self.version == 1
        if scenario.secret_setup:
            deployment.in_secret(state, dice)
        else:
            deployment.in_the_open(state)
        kit_rolled = list(partisans.roll_kit(state, scenario.issue, dice, sealed=True))
        spotted = [events.with_names(state, event) for event in fog.look(state)]
        return state, [*kit_rolled, *spotted, *_begin(state)]

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return actions.read(view, sender.seat, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        return (events.with_names(state, event) for event in self._resolve(state, seat, action, dice))

    def _resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Decree():
                check_referee(seat)
                yield from midgame.decree(state, action)
            case Enlist():
                check_referee(seat)
                yield from midgame.enlist(state, action.order, dice)
            case Shift():
                yield midgame.shift(state, action)
            case Concede():
                yield turns.win(state, Side(seat).enemy, turns.Ending.CONCEDED)
            case Correct():
                yield from corrections.correct(state, action)
            case HandIn() if state.sharing:
                yield partisans.share_the_rest(state, Side(seat)).but(audience=(seat,))
                yield events.SideDone(name=state.side_names[Side(seat)], sharing=True)
                yield from _begin(state)
            case HandIn():
                yield from _hand_in(state, Side(seat), dice)
            case Give():
                partisans.check_sharing(state, seat)
                yield partisans.give(state, state.men(action.who), tool=action.tool)
            case Plotting():
                yield from _plot(state, Side(seat), action)

    def pending(self, state: State) -> list[Decision]:
        if state.result:
            return []
        if state.sharing:
            return [partisans.decision(side, "the partisans' blades and tools in secret") for side in state.sharing]
        hand_in = Offer("Hand in", Order.of("done"))
        key, prompt = ("setup", _SET_UP_PROMPT) if state.setting_up else (f"t{state.round}", _PROMPT)
        return [Decision(side, key, prompt, hand_in) for side in Side if side not in state.finished]

    def view(self, state: State, viewer: str | None) -> View:
        return fog.view(state, viewer)

    def reveals(self, before: State, after: State) -> bool:
        return after.round > before.round or before.setting_up != after.setting_up

    def rewound(self, earlier: State, now: State) -> State:
        return undoing.rewound(earlier, now)

    def plotted(self, view: View, seat: str) -> list[Order]:
        orders = [*spelling.orders_to_place(view.placed), *spelling.orders_for(view.plots)]
        return [self.clear_plot, *orders] if orders else []

    def verbs_behind(self, event: Event) -> tuple[str, ...]:
        if isinstance(event, events.ShotFired):
            return ("fire", "camp") if event.opportunity else ("fire",)
        verbs = {events.BlowStruck: "melee", events.Went: "move", events.DeedDone: "do", events.HandedIn: "done"}
        return tuple(verb for kind, verb in verbs.items() if isinstance(event, kind))

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        if _is_plotting(view, seat):
            return offers.offers(view, seat, self.verbs)
        if view.setting_up and _has_orders_to_give(view, seat):
            return offers.in_the_set_up(view, seat)
        return partisans.offers(view, seat)

    def offers_like(self, view: View, seat: str, draft: Order) -> Iterable[Offer]:
        if not _is_plotting(view, seat):
            return super().offers_like(view, seat, draft)
        return offers.like(view, seat, draft)

    def figures_called(self, view: View, typed: str) -> tuple[tuple[str, ...], str]:
        ids = view.pick(typed)
        return ids, runs(ids)

    def units(self, setting: Scenario | State, side: str) -> Sequence[UnitListing]:
        return squads_listed(setting, side)

    def figures_in_play(self, state: State, side: str) -> Collection[str]:
        return [man.id for squad in state.squads_of(side) for man in squad.able]

    def names(self, view: View) -> Mapping[str, str]:
        names = view.names
        for man in view.everyone:
            if man.id not in view.hexes:  # unseen, so his weapon is unknown
                names[man.id] = ", ".join(filter(None, (man.name, view.squad(man.id).name)))
        return names

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        if option == "face":
            return hexes.FACINGS
        if option == "what" and (view.plots or view.placed):
            return ["clear"]
        if draft.verb == "move" and _is_plotting(view, seat):
            return offers.sure_to_move(view, seat, draft, option)
        return ()

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if not isinstance(action, Fire | Melee):
            return None
        plots, _ = plotting.plot(view, action)
        all_miss = Fraction(1)
        for who, plot in plots.items():
            man = view.man(who)
            if isinstance(action, Fire):
                assert plot.target
                all_miss *= 1 - plotting.chance_to_hit(view, man, view.man(plot.target), stated=action.ruling)
            else:
                rulings = view.rulings_on("melee", man, stated=action.ruling)
                all_miss *= melee.odds(plotting.blow_of(man, plot), view.tables, rulings)[Harm.NONE]
        return 1 - all_miss


class _Version1(SniperBoard):
    """It kept a man's free deeds through his next mission, and did not report a long move that was cut short."""

    version = 1

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        return (event for event in super().resolve(state, seat, action, dice) if not isinstance(event, events.Halted))


def _has_orders_to_give(view: View, seat: str) -> bool:
    return not view.sharing and seat != REFEREE and seat not in view.finished


def _is_plotting(view: View, seat: str) -> bool:
    return _has_orders_to_give(view, seat) and not view.setting_up


def _begin(state: State) -> Iterator[Event]:
    """Announces the set-up or the first turn, unless a side is still sharing out."""
    if state.setting_up and not state.sharing:
        yield events.SetUpBegan()
    else:
        yield from partisans.begin_once_shared(state)


def _hand_in(state: State, side: Side, dice: Dice) -> Iterator[Event]:
    """Takes a side's set-up or plot, and goes on once it has both."""
    state.finished.append(side)
    yield events.HandedIn(name=state.side_names[side])
    if len(state.finished) < len(Side):
        return
    if state.setting_up:
        deployment.close(state)
        yield from fog.look(state)
        yield from _begin(state)
    else:
        yield from resolving.resolve_turn(state, dice)


def _plot(state: State, side: Side, action: Plotting) -> Iterator[Event]:
    """Changes a side's plots, or cancels some."""
    if state.sharing:
        raise Refusal(f"{state.side_names[state.sharing[0]]} must first share out the partisans' blades and tools.")
    if side in state.finished:
        raise Refusal("You have handed in your set-up." if state.setting_up else "You have handed in this turn's plot.")
    if state.setting_up:
        deployment.set_down(state, side, action)
        yield deployment.standing(state, action.who)
        return
    if isinstance(action, Clear):
        state.plots = {who: plot for who, plot in state.plots.items() if who not in action.who}
        yield events.Plotted(lines=(), cleared=runs(action.who))
        return
    plots, left_out = plotting.plot(fog.view(state, side), action)
    lines = tuple(map(str, spelling.orders_for(plots)))
    cancelled = tuple(map(str, spelling.orders_for(spelling.free_deeds_lost(state.plots, plots))))
    state.plots |= plots
    yield events.Plotted(lines=lines, cancelled=cancelled)
    if left_out:
        yield events.Skipped.of(left_out)
