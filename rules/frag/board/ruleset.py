"""Frag on the board, as the referee sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from pydantic import ValidationInfo, field_validator

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import corrections, decrees, forces, reinforcements
from rules.frag.board import decks, flow, interrupts, offers, reading, resolving, routes
from rules.frag.board.actions import Attack, Interrupt
from rules.frag.board.level import level_of
from rules.frag.board.state import Board, State, View
from rules.frag.events import Attacked, Boosted, CardPlayed, Discarded, FirstPlayer, TextPlayed, Took, TurnEnded, Walked
from rules.frag.fighter import BEST
from rules.frag.state import Arena
from rules.orders import Order
from rules.protocol import REFEREE, Action, Decision, Enlisted, Offer, Ruleset, Sender
from rules.refusal import Refusal, allowed
from rules.scenario import Seat, is_stored

_SCENARIOS = Path(__file__).parents[1] / "scenarios"


class Scenario(forces.Scenario):
    map: str

    @field_validator("map")
    @classmethod
    def _check_map(cls, text: str, info: ValidationInfo) -> str:
        if not is_stored(info):
            level_of(text).check_respawns()
        return text

    def check_ready(self) -> None:
        super().check_ready()
        room = len(level_of(self.map).respawns)
        if len(self.fighters) > room:
            raise Refusal(f"{self.name} has {room} respawn squares, so it takes at most {room} fighters.")


class FragBoard(Ruleset[Scenario, State, View]):
    game = "frag"
    mode = "board"
    title = "Frag with Camping Out"
    verbs = ("move", "fire", "melee", "interrupt", "camp", "do", "done")
    fields = (*corrections.FIELDS, "position")
    fates = decrees.FATES
    late_roster_verbs = reinforcements.VERBS
    purposes = ("first", "respawn", "movement", "hit", "damage", "defence", "reserve", "power-up", "stim")
    has_secrets = True
    scenario_files = (_SCENARIOS / "foundry.toml", _SCENARIOS / "airlock.toml", _SCENARIOS / "reactor.toml")
    scenario_type = Scenario
    state_type = State

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return forces.enlist(scenario, order)

    def recruits(self, scenario: Scenario) -> Sequence[Offer]:
        return forces.recruits(scenario)

    def seats_in(self, state: State) -> Sequence[Seat]:
        return reinforcements.seats_in(state)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        """Rolls for the first player, places and deals to everyone, and begins the first turn."""
        state = State.model_validate({**Arena.fields_from(scenario), "map": scenario.map})
        die = roll(dice, "first", 1, state.mover_id, "the board", sides=len(state.fighters))
        state.first = die.total - 1
        state.mover_id = state.fighters[state.first].id
        events: list[Event] = [FirstPlayer(name=state.mover.name, roll=die.but(outcome=state.mover.name))]
        events += [flow.spawn(state, fighter, dice) for fighter in state.fighters]
        for fighter in state.fighters:
            events += decks.deal(state, fighter, dice)
        events += flow.begin_turn(state, dice)
        events += flow.play_on(state, dice)
        return state, events

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return reading.read(view, sender.seat, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        return resolving.resolve(state, seat, action, dice)

    def pending(self, state: State) -> list[Decision]:
        return [] if state.result else [offers.pending(state)]

    def view(self, state: State, viewer: str | None) -> View:
        public = {field: getattr(state, field) for field in Board.model_fields}
        hand_sizes = {fighter.id: len(state.hands.get(fighter.id, ())) for fighter in state.fighters}
        seat = viewer or ""
        has_fighter = any(fighter.id == seat for fighter in state.fighters)
        return View.model_construct(
            **public,
            viewer=seat if has_fighter else None,
            hand_sizes=hand_sizes,
            hand=state.hands.get(seat, []),
            standing=state.standing_order(seat),
            notes=list(state.notes.get(seat, {}).values()),
        )

    def reveals(self, before: State, after: State) -> bool:
        return bool(before.asked or after.asked) or after.chances_let_go > before.chances_let_go

    def rewound(self, earlier: State, now: State) -> State:
        """Keeps today's standing orders, but not those of or against a fighter whose joining is taken back."""
        gone = {fighter.id for fighter in now.fighters[len(earlier.fighters) :]}
        standing = {seat: order for seat, order in now.standing.items() if gone.isdisjoint((seat, order.target))}
        return earlier.model_copy(update={"standing": standing, "questions_asked": now.questions_asked + 1})

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        return () if seat == REFEREE else offers.offers(view, view.fighter(seat), self.verbs)

    def offers_like(self, view: View, seat: str, draft: Order) -> Iterable[Offer]:
        return () if seat == REFEREE else offers.offers(view, view.fighter(seat), [draft.verb])

    def verbs_behind(self, event: Event) -> tuple[str, ...]:
        if isinstance(event, Attacked):
            verbs = ["melee", "fire"] if event.shot.weapon.adjacent_only else ["fire"]
            return (*verbs, "interrupt", "camp") if event.interrupts else tuple(verbs)
        if isinstance(event, CardPlayed | Boosted | TextPlayed | Took | Discarded):
            return ("do",)
        if isinstance(event, Walked):
            return ("move",)
        return ("done",) if isinstance(event, TurnEnded) else ()

    def figures_called(self, view: View, typed: str) -> tuple[tuple[str, ...], str]:
        fighter = view.called(typed)
        return (fighter.id,), fighter.name

    def names(self, view: View) -> Mapping[str, str]:
        return view.names

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        if seat == REFEREE:
            return ()
        fighter = view.fighter(seat)
        match draft.verb, option:
            case "camp", "weapon":
                return [BEST, *map(str, fighter.aims)]
            case "camp", "target":
                return [other.id for other in view.fighters if other.side != fighter.side]
            case "melee", "target" if fighter is view.mover and allowed(fighter.melee_aim):
                attacks = [Attack(target=enemy.id, aim=fighter.melee_aim()) for enemy in view.enemies(fighter)]
                return [attack.target for attack in attacks if allowed(flow.attack_options, view, attack)]
            case "move", "to" if fighter is view.mover and fighter.points and not view.asked:
                return [f"nearest {routes.LANDMARK_WORDS[landmark]}" for landmark in routes.within_reach(view)]
        return ()

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if isinstance(action, Attack):
            return flow.attack_options(view, action)[0].chance
        if isinstance(action, Interrupt) and seat == view.asked:
            return interrupts.shots_at_mover(view, view.fighter(seat), action.aim, action.ruling)[0].chance
        return None
