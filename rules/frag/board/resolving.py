"""Carrying out one action on the board."""

from collections.abc import Iterator

from rules.dice.throws import Dice
from rules.events import Corrected, Event
from rules.frag import corrections, decrees, kit, reinforcements, text_cards, turns
from rules.frag.board import decks, flow, interrupts, routes
from rules.frag.board.actions import Answer, Attack, Camp, Deed, Done, Interrupt, Jump, Move, StandingOrder
from rules.frag.board.interrupts import Reason
from rules.frag.board.state import Board, State
from rules.frag.deeds import DeedKind
from rules.frag.events import ChoosesAnew, OrderSet, Passed
from rules.frag.fighter import Fighter
from rules.grids.cells import Cell, name
from rules.protocol import Action, Concede, Correct, Decree, Enlist
from rules.refusal import NotYours, Refusal
from rules.text.spans import Command


def resolve(state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
    """Carries out `action` in place, and plays on until a person has something to decide."""
    if isinstance(action, Camp):
        state.standing[seat] = action.standing
        yield order_set(state, seat, action.standing)
        return
    if isinstance(action, text_cards.PlayText):
        yield _play_text(state, seat, action)
        return
    if isinstance(action, Enlist):
        yield reinforcements.add(state, seat, action.order, len(state.level.respawns))
        yield from decks.deal(state, state.fighters[-1], dice)
        return
    if isinstance(action, Decree):
        yield from _decree(state, seat, action, dice)
    elif isinstance(action, Concede):
        yield from turns.concede(state, seat)
    elif isinstance(action, Correct):
        yield from _correct(state, action)
    elif state.asked or isinstance(action, Interrupt | Answer):
        yield from _answer(state, seat, action, dice)
    else:
        yield from _take_turn(state, seat, action, dice)
    yield from flow.play_on(state, dice)


def order_set(board: Board, seat: str, standing: StandingOrder) -> OrderSet:
    """Makes the event that tells a seat, and nobody else, its standing order."""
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
    """Carries out the answer of the camper who has been asked whether he shoots."""
    if state.asked is None:
        raise NotYours(
            "On the board a camper's standing order does the shooting. To be asked first: ",
            Command("camp", "order:ask"),
        )
    camper = state.fighter(state.asked)
    if seat != camper.id:
        raise NotYours(f"{camper.name} must first say whether to shoot.")
    opening = state.opening
    assert opening
    state.asked = None
    passed = Passed(name=camper.name, has_fired=opening.shots > 0)
    match action:
        case Interrupt():
            best = interrupts.shots_at_mover(state, camper, action.aim, action.ruling)[0]
            yield from interrupts.shoot(state, opening, camper, best, dice)
        case Done():
            yield passed
            interrupts.decline(state, opening, camper, Reason("passed", "you passed."))
        case Answer():
            state.moods[seat] = action.mood
            if isinstance(interrupts.decide(state, opening, camper), Reason):
                yield passed  # the same event as a pass, so that waiting stays secret
        case _:
            raise Refusal(
                f"First say whether you shoot {state.mover.name}: ",
                Command("interrupt"),
                ", or ",
                Command("done"),
                " to pass.",
            )


def _take_turn(state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
    """Takes one of the mover's own actions. All but a deed become his intent, which campers may interrupt."""
    turns.check_turn(state, seat)
    match action:
        case Move():
            state.intent = routes.walk(state, action)
        case Jump():
            state.intent = routes.jump(state, action)
        case Attack():
            flow.attack_options(state, action)  # refuses before any camper is asked
            state.intent = action
            interrupts.open_chance(state, "attack")
        case Done():
            state.intent = action
            interrupts.open_chance(state, "end_turn")
        case Deed():
            yield from _do(state, action, dice)


def _do(state: State, deed: Deed, dice: Dice) -> Iterator[Event]:
    mover = state.mover
    card = deed.card or ""
    hand = state.hands.setdefault(mover.id, [])
    match deed.kind:
        case DeedKind.PLAY:
            decks.check_holds(state, mover.id, card)
            yield kit.play(state, mover, state.cards.called(card), deed.on, dice)
            hand.remove(card)
        case DeedKind.DISCARD if card in hand:
            yield from decks.discard(state, mover, [card])
        case DeedKind.DISCARD | DeedKind.DROP:
            yield kit.discard(mover, card)
        case DeedKind.BLOOD:
            yield kit.take_blood(mover, kit.find_blood(state.remains_under(mover)))
        case DeedKind.PICK_UP:
            remains, weapon = kit.find_dropped(state.remains_under(mover), deed.card)
            yield kit.take_weapon(mover, remains, weapon)


def _play_text(state: State, seat: str, action: text_cards.PlayText) -> Event:
    assert action.card
    played = text_cards.play(state.fighter(seat), action)
    decks.check_holds(state, seat, action.card).remove(action.card)
    return played


def _decree(state: State, seat: str, action: Decree, dice: Dice) -> Iterator[Event]:
    """Carries out a ruling. The fragged are restored where they fell, or if that cannot be on a respawn square."""
    fighter = state.called(action.who)
    remains = state.fallen(fighter)
    yield from decrees.carry_out(state, seat, action)
    if fighter.alive and fighter.id not in state.squares:
        if remains and remains.square and remains.square not in state.squares.values():
            state.squares[fighter.id] = remains.square
        else:
            yield flow.spawn(state, fighter, dice)
    yield from _start_afresh(state)


def _correct(state: State, action: Correct) -> Iterator[Event]:
    fighter = state.called(action.who)
    if not fighter.alive and action.field in ("health", "position"):
        raise Refusal(f"{fighter.name} is off the board until respawning.")
    if action.field == "position":
        yield _correct_position(state, fighter, state.level.read(action.value))
    else:
        yield from corrections.correct(state, action)
    yield from _start_afresh(state)


def _start_afresh(state: State) -> Iterator[Event]:
    """Has the camper asked again and the mover choose anew, as what was under way may no longer be legal."""
    if state.intent and state.mover.alive:
        yield ChoosesAnew(name=state.mover.name, about_to=state.intent.kind)
    state.asked = None
    state.intent = None


def _correct_position(state: State, fighter: Fighter, square: Cell) -> Event:
    if square not in state.level.open or square in state.squares.values():
        raise Refusal(f"{name(square)} is not free. Pick an empty square of floor.")
    state.squares[fighter.id] = square
    if fighter is state.mover:  # what was owed to the square that he left is not owed to this one
        state.opening = None
    return Corrected(who=fighter.name, field="position", value=name(square), ids=(fighter.id,))
