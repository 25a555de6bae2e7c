"""Frag on the board, as the referee sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from pydantic import field_validator

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Corrected, Event
from rules.frag import corrections, forces, kit, turns
from rules.frag.board import decks, flow, interrupts, offers, reading, routes
from rules.frag.board.actions import Answer, Attack, Camp, Deed, Done, Interrupt, Jump, Move, StandingOrder
from rules.frag.board.level import DECKS, level_of
from rules.frag.board.state import Board, State, View
from rules.frag.events import ChoosesAnew, FirstPlayer, HandTrimmed, OrderSet, Passed
from rules.frag.firing import to_hit
from rules.frag.state import Arena
from rules.grids.cells import name
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Enlisted, Offer, Ruleset, Sender
from rules.refusal import NotYours, Refusal, allowed
from rules.text.english import listed
from rules.text.spans import Command


class Scenario(forces.Scenario):
    map: str

    @field_validator("map")
    @classmethod
    def _check_map(cls, text: str) -> str:
        level_of(text)
        return text

    def check_ready(self) -> None:
        super().check_ready()
        if len(self.fighters) > (room := len(level_of(self.map).respawns)):
            raise Refusal(f"{self.name} has {room} respawn squares, so it takes at most {room} fighters.")


class FragBoard(Ruleset[Scenario, State, View]):
    game = "frag"
    mode = "board"
    title = "Frag with Camping Out"
    verbs = ("move", "fire", "melee", "interrupt", "camp", "do", "done")
    fields = (*corrections.FIELDS, "position")
    purposes = ("first", "respawn", "movement", "hit", "damage", "defence", "reserve", "power-up", "stim")
    has_secrets = True
    scenario_files = tuple(Path(__file__).parents[1] / f"scenarios/{m}.toml" for m in ("foundry", "airlock", "reactor"))
    scenario_type = Scenario
    state_type = State

    def enlist(self, scenario: Scenario, order: Order) -> Enlisted:
        return forces.enlist(scenario, order)

    def recruits(self, scenario: Scenario) -> Sequence[Offer]:
        return forces.recruits(scenario)

    def setup(self, scenario: Scenario, dice: Dice) -> tuple[State, list[Event]]:
        state = State.model_validate({**Arena.fields_from(scenario), "map": scenario.map})
        die = roll(dice, "first", 1, state.mover_id, "the board", sides=len(state.fighters))
        state.first, state.mover_id = die.total - 1, str(die.total)
        events: list[Event] = [FirstPlayer(name=state.mover.name, roll=die.but(outcome=state.mover.name))]
        events += [flow.spawn(state, fighter, dice) for fighter in state.fighters]
        events += [decks.draw(state, fighter, deck, dice) for fighter in state.fighters for deck in DECKS.values()]
        return state, [*events, *flow.begin_turn(state, dice), *flow.play_on(state, dice)]

    def read(self, view: View, sender: Sender, order: Order) -> Action:
        return reading.read(view, sender.seat, order)

    def resolve(self, state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Camp(standing=standing):
                state.standing[seat] = standing
                yield describe(state, seat, standing)
                return
            case Concede():
                yield from turns.concede(state, seat)
            case Correct():
                yield from _correct(state, action)
            case _ if state.asked or isinstance(action, Interrupt | Answer):
                yield from _answer(state, seat, action, dice)
            case _:
                yield from _take_turn(state, seat, action, dice)
        yield from flow.play_on(state, dice)

    def pending(self, state: State) -> list[Decision]:
        return [] if state.result else [offers.pending(state)]

    def view(self, state: State, viewer: str | None) -> View:
        seat = viewer or ""
        return View.model_construct(
            **{field: getattr(state, field) for field in Board.model_fields},
            viewer=viewer if seat.isdigit() else None,
            hand_sizes={fighter.id: len(state.hands.get(fighter.id, ())) for fighter in state.fighters},
            hand=state.hands.get(seat, []),
            standing=state.standing.get(seat, StandingOrder()),
            notes=list(state.notes.get(seat, {}).values()),
        )

    def reveals(self, before: State, after: State) -> bool:
        return bool(before.asked or after.asked) or after.chances_let_go > before.chances_let_go

    def rewound(self, earlier: State, now: State) -> State:
        return earlier.model_copy(update={"standing": now.standing, "questions_asked": now.questions_asked + 1})

    def layout(self, view: View) -> object:
        remains = [(remains.square, remains.blood, bool(remains.weapons)) for remains in view.remains]
        return dict(view.squares), [fighter.health for fighter in view.fighters], remains, view.result

    def offers(self, view: View, seat: str) -> Iterable[Offer]:
        return () if seat == REFEREE else offers.offers(view, view.fighter(seat))

    def names(self, view: View) -> Mapping[str, str]:
        return view.names

    def words(self, view: View, seat: str, draft: Order, option: str) -> Iterable[str]:
        if seat == REFEREE:
            return ()
        fighter = view.fighter(seat)
        match draft.verb, option:
            case "camp", "weapon":
                return ["best", *map(str, fighter.aims)]
            case "camp", "target":
                return [other.id for other in view.fighters if other.side != fighter.side]
            case "melee", "target" if fighter is view.mover and allowed(fighter.melee_aim):
                attacks = [Attack(target=enemy.id, aim=fighter.melee_aim()) for enemy in view.enemies(fighter)]
                return [attack.target for attack in attacks if allowed(flow.attack_options, view, attack)]
            case "move", "to" if fighter is view.mover and fighter.points and not view.asked:
                return [f"nearest {what}" for what in routes.landmarks(view) if allowed(routes.nearest, view, what)]
        return ()

    def chance(self, view: View, seat: str, action: Action) -> Fraction | None:
        if isinstance(action, Attack):
            return to_hit(flow.attack_options(view, action)[0].shot).chance
        if isinstance(action, Interrupt) and seat == view.asked:
            return to_hit(interrupts.shots_at_mover(view, view.fighter(seat), action.aim)[0].shot).chance
        return None


def describe(board: Board, seat: str, standing: StandingOrder) -> OrderSet:
    event = OrderSet(name=board.fighter(seat).name, order=standing.order, audience=(seat,))
    if standing.order == "hold":
        return event
    return event.but(
        min_chance=standing.min_chance,
        weapon=standing.aim.weapon,
        head_shot=standing.aim.head_shot,
        shots=standing.shots,
        target=board.fighter(standing.target).name if standing.target else None,
    )


def _answer(state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
    if state.asked is None:
        raise NotYours(
            "On the board a camper's standing order shoots for him. To be asked first: ", Command("camp", "order:ask")
        )
    camper, opening = state.fighter(state.asked), state.opening
    if seat != camper.id:
        raise NotYours(f"{camper.name} must first say whether he shoots.")
    assert opening
    state.asked = None
    match action:
        case Interrupt():
            yield from interrupts.shoot(
                state, opening, camper, interrupts.shots_at_mover(state, camper, action.aim)[0], dice
            )
        case Done():
            yield Passed(name=camper.name, has_fired=opening.shots > 0)
            interrupts.decline(state, opening, camper, interrupts.Reason("passed", "you passed."))
        case Answer(mood=mood):
            state.moods[seat] = mood
            if isinstance(interrupts.decide(state, opening, camper), interrupts.Reason):
                # The same words as a pass, so that waiting stays secret.
                yield Passed(name=camper.name, has_fired=opening.shots > 0)
        case _:
            raise Refusal(
                f"First say whether you shoot {state.mover.name}: ",
                Command("interrupt"),
                ", or ",
                Command("done"),
                " to pass.",
            )


def _take_turn(state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
    turns.check_turn(state, seat)
    match action:
        case Move() | Jump():
            state.intent = routes.walk(state, action) if isinstance(action, Move) else routes.jump(state, action)
            state.trace, state.tracer, state.shots = [state.squares[seat]], seat, []
        case Attack() | Done():
            if isinstance(action, Attack):
                flow.attack_options(state, action)
                if state.tracer != seat:  # or the picture would pile up the shots of fighters who stand still
                    state.trace, state.tracer, state.shots = [], seat, []
            state.intent = action
            interrupts.open_chance(state, action.kind)
        case Deed():
            yield from _do(state, action, dice)


def _do(state: State, action: Deed, dice: Dice) -> Iterator[Event]:
    mover, card = state.mover, action.card or ""
    hand = state.hands.setdefault(mover.id, [])
    here = [remains for remains in state.remains if remains.square == state.squares[mover.id]]
    if action.kind == "play":
        if card not in hand:
            raise Refusal(f"You hold no {card}. Your hand: {listed(hand) or 'empty'}.")
        yield kit.play(mover, state.cards.called(card), action.on, dice)
        hand.remove(card)
    elif action.kind == "discard" and card in hand:
        hand.remove(card)
        yield HandTrimmed(name=mover.name, count=1)
        yield HandTrimmed(name=mover.name, count=1, cards=(card,), audience=(mover.id,))
    elif action.kind in ("discard", "drop"):
        yield kit.discard(mover, card)
    elif action.kind == "blood":
        yield kit.take_blood(mover, kit.find_blood(here))
    else:
        yield kit.take_weapon(mover, *kit.find_dropped(here, action.card))


def _correct(state: State, action: Correct) -> Iterator[Event]:
    fighter = state.called(action.who)
    if not fighter.alive and action.field in ("health", "position"):
        raise Refusal(f"{fighter.name} is off the board until his next turn.")
    if action.field == "position":
        square = state.level.read(action.value)
        if square not in state.level.open or square in state.squares.values():
            raise Refusal(f"{name(square)} is not free. Pick an empty square of floor.")
        state.squares[fighter.id] = square
        if fighter is state.mover:  # what was owed to the square that he left is not owed to this one
            state.opening = None
        yield Corrected(who=fighter.name, field=action.field, value=name(square), ids=(fighter.id,))
    else:
        yield from corrections.correct(state, action)
    # Whatever was under way may no longer be legal, so the camper is asked afresh and the mover chooses anew.
    if state.intent and state.mover.alive:
        yield ChoosesAnew(name=state.mover.name, about_to=state.intent.kind)
    state.asked = state.intent = None
