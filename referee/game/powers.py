"""What only a game's referee may do. All of it is posted and journalled."""

from collections.abc import Sequence

from referee.clocks import deadlines, durations, pauses, pings
from referee.draft import Draft
from referee.events import Noted, RefereeActed, RefereeLooked, RefereeReplaced
from referee.game import consent, seats, steps, undo
from referee.game import orders as turns
from referee.game.acts import Correction, Handover, NewPace, Rewind, TypeDice
from referee.game.people import Person
from referee.game.record import Game, Step
from referee.journal.dice import read_faces
from referee.journal.trail import Head, fresh_key
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.text.names import fold, tidy


def _refereed(draft: Draft) -> Game:
    if draft.call.by.id != draft.game.referee.id:
        raise Refusal(f"Only the referee, {draft.game.referee.name}, can do that.")
    return draft.game


async def type_dice(text: str, draft: Draft) -> None:
    game = _refereed(draft)
    if not game.rules.purposes:
        raise Refusal("Every roll in this game is sealed, and real dice are never used for those.")
    faces = tuple(read_faces(text, game.rules.purposes))
    await consent.do_or_ask(draft, TypeDice(faces=faces), game.referees_opponents)


async def correct(order: Order, draft: Draft) -> None:
    _refereed(draft)
    game = draft.running_game
    needs = game.referees_opponents if game.mode == "board" else []
    step = Step(seat=REFEREE, order=order)
    if needs and game.rules.has_secrets:  # only read, not tried: a refusal could tell him where an unseen man is
        steps.read(game.rules, game.state, step)
    elif needs:
        steps.take(game.rules, game.state, step, Head.opened(fresh_key).dice("trial"))
    await consent.do_or_ask(draft, Correction(order=order), needs)


async def rewind(n: int | None, draft: Draft) -> None:
    game = _refereed(draft)
    await consent.do_or_ask(draft, Rewind(to=undo.mark_of(game, n).n), game.referees_opponents)


async def set_pace(typed: str, draft: Draft) -> None:
    game, seconds = _refereed(draft), durations.read_pace(typed)
    if seconds == game.pace:
        raise Refusal("The clock is set to that already.")
    hurries = game.started and seconds is not None and (game.pace is None or seconds < game.pace)
    await consent.do_or_ask(draft, NewPace(seconds=seconds), game.referees_opponents if hurries else [])


async def replace(seat: str, player: Person, draft: Draft) -> None:
    """Open to members with Manage Server too, but never as a way to come by secrets."""
    call = draft.call
    game = draft.game if call.manages_server else _refereed(draft)
    if fold(seat) == REFEREE:
        if player.id == call.by.id and player.id != game.referee.id:
            game.self_appointed.append(player.id)
        game.referee, game.typed, game.proposal = player, [], None
        draft.record("referee", RefereeReplaced(by=call.by, referee=player))
        return
    chair = seats.find_chair(game, seat)
    seats.check_may_sit(game, chair, player)
    sitting = chair.player if chair.player and not chair.offered and chair.player.id != call.by.id else None
    interested = game.plays(call.by) or player.id == call.by.id
    needs = [sitting] if sitting and sitting.id.isdecimal() and interested and game.started else []
    await consent.do_or_ask(draft, Handover(seat=chair.id, name=chair.name, to=player), needs)


def pause(draft: Draft) -> None:
    _refereed(draft)
    pauses.pause(draft, pauses.BY_REFEREE)


async def resume(draft: Draft) -> None:
    game = _refereed(draft)
    pauses.resume(draft)
    deadlines.wind(game, draft.now)
    await pings.newly_awaited(draft, [])


def note(text: str, draft: Draft) -> None:
    draft.record("referee", Noted(by=_refereed(draft).referee, text=tidy(text)))


def act(seat: str | None, orders: Sequence[Order], draft: Draft) -> None:
    _refereed(draft)
    game = draft.running_game
    chosen = [seats.find_chair(game, seat).id] if seat else [chair.id for chair in game.chairs]
    if game.rules.has_secrets or (game.mode == "board" and game.referees_opponents):
        chosen = _may_act_for(draft, chosen)
    draft.kind = "referee"
    turns.carry_out(draft, orders, chosen)
    names = dict.fromkeys(game.chair(step.seat).name for step, _ in draft.steps)
    draft.events[:0] = [RefereeActed(by=draft.call.by, names=tuple(names))]


def _may_act_for(draft: Draft, chosen: list[str]) -> list[str]:
    """A refusal can give away a hand or a plot, so acting for a seat is looking at its secrets."""
    game = draft.game
    if game.plays(game.referee):
        if own := [seat for seat in chosen if seat in game.seats_of(game.referee)]:
            return own
        raise Refusal("You have a side in this game, so you cannot act for another.")
    if game.referee.id not in game.looked:
        raise Refusal(
            "First use /referee view. It tells the players that you see their secrets, and bars you from a seat."
        )
    return chosen


def look(draft: Draft) -> None:
    """Lets the referee see secrets from now on."""
    _refereed(draft)
    game = draft.running_game
    if game.plays(game.referee):
        raise Refusal("You have a side in this game, so you can never see the others' secrets.")
    if game.referee.id in game.self_appointed:
        raise Refusal("You made yourself this game's referee with Manage Server, which shows nobody's secrets.")
    game.looked.append(game.referee.id)
    draft.record("referee", RefereeLooked(by=game.referee))
