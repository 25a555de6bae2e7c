"""Frag on the tabletop, as the referee sees it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import corrections, decrees, forces, reinforcements, turns
from rules.frag.forces import Scenario
from rules.frag.state import Arena
from rules.frag.tabletop import flow, interrupts, offers, reading, resolving
from rules.frag.tabletop.actions import Attack, Interrupt
from rules.frag.tabletop.state import State, Tabletop, View
from rules.frag.tabletop.surveyor import FragSurveyor
from rules.orders import Order
from rules.protocol import REFEREE, Action, Decision, Enlisted, Offer, Ruleset, Sender
from rules.scenario import Seat


class FragTabletop(Ruleset[Scenario, State, View]):
    game = "frag"
    mode = "tabletop"
    title = "Frag with Camping Out"
    verbs = ("move", "fire", "melee", "interrupt", "camp", "do", "done", "give")
    fields = corrections.FIELDS
    fates = decrees.FATES
    late_roster_verbs = reinforcements.VERBS
    purposes = ("movement", "hit", "damage", "defence", "reserve", "power-up", "stim")
    surveyor = FragSurveyor()
    scenario_files = (Path(__file__).parents[1] / "scenarios/tabletop.toml",)
    scenario_type = Scenario
    state_type = State

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return forces.enlist(scenario, order)

    def recruits(self, scenario: Scenario) -> Sequence[Offer]:
        return forces.recruits(scenario)

    def seats_in(self, state: State) -> Sequence[Seat]:
        return reinforcements.seats_in(state)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate(Arena.fields_from(scenario))
        return state, list(turns.begin_turn(state, dice))

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return reading.read(view, sender, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        return resolving.resolve(state, seat, action, dice)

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

    def figures_called(self, view: View, typed: str) -> tuple[tuple[str, ...], str]:
        fighter = view.called(typed)
        return (fighter.id,), fighter.name

    def figures_in_play(self, state: State, side: str) -> Collection[str]:
        return [side] if state.fighter(side).alive else []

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
            return flow.attack_options(view, action)[0].chance
        if isinstance(action, Interrupt):
            return interrupts.check_interrupt(view, view.fighter(seat), action).chance
        return None
