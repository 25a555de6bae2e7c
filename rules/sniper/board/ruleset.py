"""Sniper! on the board, as the referee sees it."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import cycle
from math import prod
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids import hexes
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Enlisted, Offer, Ruleset, Sender
from rules.refusal import Refusal
from rules.sniper import events, forces, melee, partisans, turns
from rules.sniper.board import actions, corrections, fog, offers, plotting, resolving
from rules.sniper.board.actions import Clear, Fire, Give, HandIn, Melee, Plotting
from rules.sniper.board.state import State, View
from rules.sniper.board.town import Scenario
from rules.sniper.forces import Side
from rules.sniper.state import Skirmish
from rules.text.names import runs


class SniperBoard(Ruleset[Scenario, State, View]):
    game = "sniper"
    mode = "board"
    title = "Sniper! with Arvold's rules"
    verbs = ("move", "fire", "melee", "camp", "do", "done", "give")
    fields = corrections.FIELDS
    purposes = ()
    has_secrets = True
    scenario_files = tuple(Path(__file__).parents[1] / f"scenarios/{n}.toml" for n in ("patrol", "block", "ambush"))
    scenario_type = Scenario
    state_type = State

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return forces.enlist(scenario, order)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate({**Skirmish.fields_from(scenario), "scenario": scenario})
        for squad, muster in zip(state.squads, scenario.squads, strict=True):
            for man, start in zip(squad.men, cycle(scenario.starts(muster)), strict=False):
                taken = set(state.hexes.values())
                state.hexes[man.id] = next(cell for cell in state.town.around(start) if cell not in taken)
        for man in state.men(state.hexes):
            enemy = state.men_of(state.side_of(man).enemy)[0]
            state.facings[man.id] = hexes.towards(state.hexes[man.id], state.hexes[enemy.id])
            state.sightings[man.id] = fog.sighting(state, man, 0)  # the scenario is no secret
        return state, [*partisans.roll_kit(state, scenario, dice, sealed=True), *fog.look(state), *_first_turn(state)]

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return actions.read(view, sender.seat, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Concede():
                yield turns.win(state, Side(seat).enemy, turns.Ending.CONCEDED)
            case Correct():
                yield from corrections.correct(state, action)
            case HandIn() if state.sharing:
                yield partisans.share_the_rest(state, Side(seat)).but(audience=(seat,))
                yield events.SideDone(name=state.side_names[Side(seat)])
                yield from _first_turn(state)
            case HandIn():
                state.finished.append(Side(seat))
                yield events.HandedIn(name=state.side_names[Side(seat)])
                if len(state.finished) == len(Side):
                    yield from resolving.resolve_turn(state, dice)
            case Give():
                if seat not in state.sharing:
                    raise Refusal("Only partisans have blades and tools to share out, before the first turn.")
                yield partisans.give(state, state.men(action.who), tool=action.tool)
            case Plotting():
                yield from _plot(state, Side(seat), action)

    def pending(self, state: State) -> list[Decision]:
        if state.result:
            return []
        if state.sharing:
            return [partisans.decision(side, "the partisans' blades and tools in secret") for side in state.sharing]
        hand_in = Offer("Hand in", Order.of("done"))
        return [Decision(side, f"t{state.round}", "Plotting.", hand_in) for side in Side if side not in state.finished]

    def view(self, state: State, viewer: str | None) -> View:
        return fog.view(state, viewer)

    def reveals(self, before: State, after: State) -> bool:
        return after.round > before.round

    def rewound(self, earlier: State, now: State) -> State:
        if earlier.round < now.round:
            return earlier
        squads = [new if new.side in now.sharing else old for old, new in zip(earlier.squads, now.squads, strict=True)]
        return earlier.model_copy(update={"plots": now.plots, "squads": squads})

    def layout(self, view: View) -> object:
        men = [(man.condition, man.prone) for squad in view.squads for man in squad.men]
        return view.hexes, view.facings, view.shots, men, view.result

    def plotted(self, view: View, seat: str) -> list[Order]:
        lines = [order for who, plot in view.plots.items() for order in plotting.orders_for(who, plot)]
        return [Order.of("do", what="clear"), *lines] if lines else []

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        if view.sharing or seat == REFEREE:
            return partisans.offers(view, seat)
        return () if seat in view.finished else offers.offers(view, seat)

    def names(self, view: View) -> Mapping[str, str]:
        hidden = {man.id for squad in view.squads for man in squad.men} - view.hexes.keys()
        return {key: view.squad(key).name if key in hidden else called for key, called in view.names.items()}

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        return hexes.FACINGS if option == "face" else ["clear"] if option == "what" and view.plots else ()

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if not isinstance(action, Fire | Melee):
            return None
        misses = (
            1 - plotting.chance_to_hit(view, view.man(who), view.man(plot.target or ""))
            if isinstance(action, Fire)
            else melee.odds(melee.Blow() if plot.drops else view.man(who).blow, view.tables)["none"]
            for who, plot in plotting.plot(view, action)[0].items()
        )
        return 1 - prod(misses, start=Fraction(1))


def _first_turn(state: State) -> Iterator[Event]:
    if not state.sharing:
        yield events.TurnBegan(turn=1, of=state.turn_limit)


def _plot(state: State, side: Side, action: Plotting) -> Iterator[Event]:
    if state.sharing:
        raise Refusal(f"{state.side_names[state.sharing[0]]} must first share out their blades and tools.")
    if side in state.finished:
        raise Refusal("You have handed in this turn's plot.")
    if isinstance(action, Clear):
        state.plots = {who: plot for who, plot in state.plots.items() if who not in action.who}
        yield events.Plotted(lines=(), cleared=runs(action.who))
        return
    plots, skipped = plotting.plot(fog.view(state, side), action)
    state.plots |= plots
    yield events.Plotted(lines=tuple(str(o) for who, plot in plots.items() for o in plotting.orders_for(who, plot)))
    if skipped:
        yield events.Skipped.of(skipped)
