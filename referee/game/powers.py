"""What only a game's referee may do. All of it is posted and journalled."""

from collections.abc import Sequence

from referee.clocks import deadlines, durations, pauses, pings
from referee.clocks.record import PauseReason
from referee.draft import Draft
from referee.events import Noted, RefereeActed, RefereeLooked
from referee.game import consent, seats, stakes, steps, undo
from referee.game.acts import Appointment, Correction, Handover, NewPace, Rewind, RuledOrder, TypeDice
from referee.game.carrying_out import carry_out
from referee.game.people import Person
from referee.game.record import Game, Stage
from referee.game.steps import Step
from referee.journal.dice import read_faces
from referee.journal.entry import EntryKind
from referee.journal.trail import Head, fresh_key
from rules import rulings
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.text.likeness import is_same, unpunctuated
from rules.text.names import tidy_lines
from rules.text.spans import Command


def check_referee(game: Game, person: Person) -> None:
    if not game.is_referee(person):
        raise Refusal(f"Only the referee, {game.referee.name}, can do that.")


def _refereed(draft: Draft) -> Game:
    """Gives the game, if the caller is its referee."""
    check_referee(draft.game, draft.call.by)
    return draft.game


async def type_dice(text: str, draft: Draft) -> None:
    """Takes the faces of real dice, for the next command that rolls."""
    game = _refereed(draft)
    if not game.rules.purposes:
        raise Refusal("Every roll in this game is sealed, and real dice are never used for those.")
    faces = tuple(read_faces(text, game.rules.purposes))
    await consent.do_or_ask(draft, TypeDice(faces=faces), game.referees_opponents)


def rulings_need_consent(game: Game) -> bool:
    """Says whether the referee has opponents on a board. At a real table all that players state is taken on trust."""
    return game.rules.has_board and bool(game.referees_opponents)


def check_neutral(game: Game, person: Person, to: str) -> None:
    check_referee(game, person)
    if game.plays(person):
        raise Refusal(f"You have a side in this game, and only a neutral referee may {to}.")


async def rule(order: Order, draft: Draft) -> None:
    """Makes a ruling. A playing referee needs consent for it even at a real table."""
    await _give_as_referee(order, draft, _refereed(draft).referees_opponents)


async def name_winner(typed: str, why: str | None, draft: Draft) -> None:
    """Ends the game in a side's favour, or with `draw` in a draw."""
    game = _refereed(draft)
    is_a_seat = any(is_same(typed, seat.name) for seat in game.seats)
    is_a_draw = unpunctuated(typed) in ("draw", "adraw", "nobody") and not is_a_seat
    side = None if is_a_draw else game.seat(game.seat_called(typed).side)
    await rule(Order.of("winner", seat=side and side.id, who=side and side.name, why=why), draft)


async def enlist_late(order: Order, draft: Draft) -> None:
    """Changes the roster in mid-game. That is a ruling, unless a player is only naming figures of their own."""
    game, person = draft.game, draft.call.by
    if order.verb == "name":
        figures, _ = game.rules.figures_called(game.view(None), order.need("who", "1"))
        own = {figure for seat_id in game.seats_of(person) for figure in game.figures_of(seat_id)}
        if own.issuperset(figures):
            await carry_out(draft, [order], (REFEREE,))
            return
    if not game.is_referee(person):
        raise Refusal(f"Once the game has started, only the referee, {game.referee.name}, changes the forces.")
    await rule(order, draft)


async def give_with_modifiers(orders: Sequence[Order], draft: Draft) -> None:
    """Gives the referee's orders that have a modifier, for whichever seat they are meant."""
    game = draft.game
    if not game.referees_opponents:
        await act(None, orders, draft)
    elif len(orders) > 1:
        raise Refusal("A modifier of yours needs consent, so give that order on its own.")
    else:
        rulings.stated_in(orders[0])
        await consent.do_or_ask(draft, RuledOrder(order=orders[0]), game.referees_opponents)


async def place(order: Order, draft: Draft) -> None:
    """Moves a hidden figure, and tells nobody."""
    game = draft.running_game
    check_neutral(game, draft.call.by, "move a hidden man")
    if not game.rules.hides_figures:
        raise Refusal("No figure is hidden in this game. ", Command("referee set"), " moves one openly.")
    _may_act_for(game, [])
    await carry_out(draft, [order], (REFEREE,))


async def correct(order: Order, draft: Draft) -> None:
    """Gives a correction as the referee."""
    game = _refereed(draft)
    await _give_as_referee(order, draft, game.referees_opponents if rulings_need_consent(game) else [])


async def _give_as_referee(order: Order, draft: Draft, needs: Sequence[Person]) -> None:
    """Gives an order from the referee's seat. If it needs consent, one that would be refused is refused first."""
    game = draft.running_game
    if needs:
        await draft.work.quick(_try_out, game, Step(seat=REFEREE, order=order))
    await consent.do_or_ask(draft, Correction(order=order), needs)


def _try_out(game: Game, step: Step) -> None:
    if game.rules.has_secrets:  # only read, not tried: a refusal could tell him where an unseen man is
        steps.read(game.rules, game.state, step)
    else:
        steps.take(game.rules, game.state, step, Head.opened(fresh_key).dice("trial"))


async def rewind(n: int | None, draft: Draft) -> None:
    """Takes back entry `n` and all since, or with None the last."""
    game = _refereed(draft)
    await consent.do_or_ask(draft, Rewind(to=undo.mark_of(game, n).n), game.referees_opponents)


async def set_pace(typed: str, draft: Draft) -> None:
    """Changes the time for a turn. Only a shorter one needs consent."""
    game = _refereed(draft)
    seconds, pace = durations.read_pace(typed), game.clock.pace
    if seconds == pace:
        raise Refusal("The clock is set to that already.")
    hurries = game.started and seconds is not None and (pace is None or seconds < pace)
    await consent.do_or_ask(draft, NewPace(seconds=seconds), game.referees_opponents if hurries else [])


async def replace(typed: str, player: Person, draft: Draft) -> None:
    """Hands a seat, or the referee's job, to `player`. Manage Server may too, but never to come by secrets."""
    by = draft.call.by
    game = draft.game if draft.call.manages_server else _refereed(draft)
    if unpunctuated(typed) == REFEREE:
        for person in (by, player):
            if await stakes.has_a_stake(draft, person):
                raise Refusal(f"{person.name} has a stake in this battle, so can neither referee it nor say who does.")
        # A friend made referee would be neutral, and need nobody's consent.
        needs = consent.others(game, by) if game.started and game.plays(by) and game.rules.has_board else []
        await consent.do_or_ask(draft, Appointment(referee=player), needs)
        return
    seat = game.seat_called(typed)
    seats.check_may_sit(game, seat, player)
    await stakes.check_may_fight_for(draft, player, seat.side)
    has_interest = game.plays(by) or player.id == by.id or await stakes.has_a_stake(draft, by)
    needs = []
    if game.started and has_interest and seat.player and seat.player.is_member:
        needs = [] if seat.offered or seat.is_taken_by(by) else [seat.player]
    await consent.do_or_ask(draft, Handover(seat=seat.id, name=seat.name, to=player), needs)


def pause(draft: Draft) -> None:
    _refereed(draft)
    pauses.pause(draft, PauseReason.REFEREE)


async def resume(draft: Draft) -> None:
    game = _refereed(draft)
    pauses.check_campaign_is_running(game)
    pauses.resume(draft)
    deadlines.wind(game, draft.now)
    await pings.newly_awaited(draft, [])


def note(text: str, draft: Draft) -> None:
    draft.record(EntryKind.REFEREE, Noted(by=_refereed(draft).referee, text=tidy_lines(text)))


async def act(typed: str | None, orders: Sequence[Order], draft: Draft) -> None:
    """Gives orders for the seat named, or for whichever each is meant."""
    _refereed(draft)
    game = draft.running_game
    chosen = [game.seat_called(typed).id] if typed else [seat.id for seat in game.seats]
    if game.rules.has_secrets or rulings_need_consent(game):
        chosen = _may_act_for(game, chosen)
    draft.kind = EntryKind.REFEREE
    draft.may_modify = not game.referees_opponents
    await carry_out(draft, orders, chosen)
    names = dict.fromkeys(game.seat(seat_id).name for seat_id in (*(g.seat for g in draft.given), *draft.finished))
    draft.events.insert(0, RefereeActed(by=draft.call.by, names=tuple(names)))


def _may_act_for(game: Game, chosen: list[str]) -> list[str]:
    """Narrows the seats to those whose secrets the referee may know, since a refusal can give away a hand or a plot."""
    if game.plays(game.referee):
        if own := [seat_id for seat_id in chosen if seat_id in game.seats_of(game.referee)]:
            return own
        raise Refusal("You have a side in this game, so you cannot act for another.")
    if game.referee.id not in game.interests.looked:
        raise Refusal(
            "First use ",
            Command("referee view"),
            ". It tells the players that you see their secrets, and bars you from a seat.",
        )
    return chosen


def may_look(game: Game, person: Person) -> bool:
    """Says whether someone is the neutral referee of a game under way."""
    is_neutral = game.is_referee(person) and not game.plays(person)
    return game.stage is Stage.RUNNING and is_neutral and person.id not in game.interests.self_appointed


def look(draft: Draft) -> None:
    """Lets the referee see secrets from now on."""
    _refereed(draft)
    game = draft.running_game
    if game.plays(game.referee):
        raise Refusal("You have a side in this game, so you can never see the others' secrets.")
    if game.referee.id in game.interests.self_appointed:
        raise Refusal("You made yourself this game's referee with Manage Server, which shows nobody's secrets.")
    game.interests.looked.append(game.referee.id)
    draft.record(EntryKind.REFEREE, RefereeLooked(by=game.referee))
