"""Sniper! on the tabletop, as the referee sees it."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import prod
from pathlib import Path

from rules.dice.throws import Dice
from rules.events import Event
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Enlisted, Offer, Ruleset, Sender
from rules.refusal import Refusal, allowed
from rules.sniper import events, firing, forces, melee, partisans, turns
from rules.sniper.forces import Scenario, Side
from rules.sniper.men import Man
from rules.sniper.missions import Deed
from rules.sniper.state import Skirmish
from rules.sniper.tables import Defence
from rules.sniper.tabletop import actions, plotting, resolving
from rules.sniper.tabletop.actions import CheckPanic, Do, Done, Fire, Give, Melee, Mission, Move, Watch
from rules.sniper.tabletop.state import State, View
from rules.text.names import runs

_SAMPLE_RANGE = 10


class SniperTabletop(Ruleset[Scenario, State, View]):
    game = "sniper"
    mode = "tabletop"
    title = "Sniper! with Arvold's rules"
    verbs = ("fire", "melee", "move", "camp", "interrupt", "do", "morale", "done", "give")
    fields = turns.FIELDS
    purposes = ("panic", "hit", "effect", "melee", "blades", "tools")
    scenario_files = (Path(__file__).parents[1] / "scenarios/tabletop.toml",)
    scenario_type = Scenario
    state_type = State

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return forces.enlist(scenario, order)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate(Skirmish.fields_from(scenario))
        return state, [*partisans.roll_kit(state, scenario, dice, sealed=False), *_first_turn(state)]

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return actions.read(view, sender, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Concede():
                yield turns.win(state, Side(seat).enemy, turns.Ending.CONCEDED)
            case Correct():
                yield turns.correct(state, action)
                yield from turns.wiped_out(state)
            case CheckPanic():
                yield resolving.call_panic_checks(state, action.who, dice)
            case Give():
                yield from _give(state, action)
            case Done() if state.sharing:
                yield partisans.share_the_rest(state, Side(seat))
                yield from _first_turn(state)
            case Done():
                for side in Side:
                    if side in action.seats and side not in state.finished:
                        state.finished.append(side)
                        yield events.SideDone(name=state.side_names[side])
                if len(state.finished) == len(Side):
                    yield from resolving.end_turn(state)
            case Mission():
                yield from resolving.carry_out(state, action, dice)

    def pending(self, state: State) -> list[Decision]:
        if state.result:
            return []
        if state.sharing:
            return [partisans.decision(side, partisans.left_to_share(state, side)) for side in state.sharing]
        return [_turn(state, side) for side in Side if side not in state.finished]

    def view(self, state: State, viewer: str | None) -> View:
        return View.model_construct(**vars(state))

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        if view.sharing or seat == REFEREE:
            return partisans.offers(view, seat)
        return (
            Offer(man.id, order)
            for man in view.able(seat)
            for action, order in _candidates(view, man)
            if allowed(plotting.plan, view, action)
        )

    def names(self, view: View) -> Mapping[str, str]:
        return view.names

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        if option == "cover" and draft.verb != "morale":
            return list(Defence)
        if option == "who" and draft.verb in ("morale", "move", "camp"):
            return [squad.id for squad in view.squads if squad.able and seat == squad.side]
        return ()

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if not isinstance(action, Fire | Melee):
            return None
        plan = plotting.plan(view, action)
        misses = (
            firing.odds(plotting.shot_of(view, action, man, target), view.tables)["miss"]
            if isinstance(action, Fire)
            else melee.odds(man.blow, view.tables)["none"]
            for man, target in zip(plan.men, plan.targets, strict=True)
        )
        return 1 - prod(misses, start=Fraction(1))


def _first_turn(state: State) -> Iterator[Event]:
    if not state.sharing:
        yield events.TurnBegan(turn=1, of=state.turn_limit)


def _give(state: State, action: Give) -> Iterator[Event]:
    side = state.squad(action.who[0]).side
    if side not in state.sharing:
        raise Refusal("Only partisans have blades and tools to share out, before the first turn.")
    yield partisans.give(state, state.men(action.who), tool=action.tool)
    for side in [side for side in state.sharing if not partisans.left_to_share(state, side)]:
        state.sharing.remove(side)
    yield from _first_turn(state)


def _turn(state: State, side: Side) -> Decision:
    idle = [
        man.id
        for man in state.able(side)
        if not (man.stunned or man.watching or state.turn_of(man).mission) and state.turn_of(man).calm is not False
    ]
    prompt = f"No mission yet: {runs(idle)}." if idle else "Every man has had his mission."
    return Decision(side, f"t{state.round}", prompt, Offer("Done", Order.of("done")))


def _candidates(view: View, man: Man) -> Iterator[tuple[Mission, Order]]:
    who = (man.id,)
    for enemy in view.able(view.side_of(man).enemy):
        target = (enemy.id,)
        for verb in ("fire", "interrupt") if man.watching and enemy.id in view.moved else ("fire",):
            shot = Fire(who=who, target=target, range=_SAMPLE_RANGE, opportunity=verb == "interrupt")
            weapon = man.gun.weapon if man.gun else None
            yield shot, Order.of(verb, who=man.id, target=enemy.id, weapon=weapon, range=_SAMPLE_RANGE)
        yield Melee(who=who, target=target), Order.of("melee", who=man.id, target=enemy.id)
    yield Move(who=who, points=3), Order.of("move", who=man.id, points=3)
    yield Watch(who=who), Order.of("camp", who=man.id)
    for deed in Deed:
        for weapon in dict.fromkeys(gun.weapon for gun in view.dropped) if deed is Deed.PICK_UP else (None,):
            yield Do(who=who, deed=deed, weapon=weapon), Order.of("do", who=man.id, what=f"{deed} {weapon or ''}")
