"""Computer players in real games."""

import asyncio
import random

from referee.computer import deciding
from referee.draft import Draft
from referee.events import StandInSet
from referee.game import orders as turns
from referee.game import seats
from referee.game.people import COMPUTERS
from referee.game.record import Game
from referee.journal import proof
from rules.orders import Order
from rules.protocol import Decision
from rules.refusal import Refusal
from rules.registry import LESSONS


def _on_a_board(game: Game) -> None:
    if game.mode != "board":
        raise Refusal("The computer cannot see your table. It plays only games with mode:board.")


def seat(typed: str | None, level: str, draft: Draft) -> None:
    """In a free seat, or a new one, or the caller's own."""
    game, person = draft.game, draft.call.by
    _on_a_board(game)
    if person.id != game.referee.id and not game.seats_of(person):
        raise Refusal("Only the referee or a player can bring in the computer. Press Join first.")
    if game.campaign_channel:
        raise Refusal("A campaign's battles are between people. /game computer stand_in:True covers missed turns.")
    if typed:
        chair = seats.find_or_enlist(draft, typed)
        if chair not in seats.free_chairs(game) and chair.player and chair.player.id not in (person.id, *COMPUTERS):
            raise Refusal(f"{chair.player.name} plays {chair.name}. Pick a free seat, or your own.")
    elif free := seats.free_chairs(game):
        chair = free[-1]  # the first is left for whoever asked
    elif recruits := game.recruits:
        chair = game.chair(seats.enlist(draft, recruits[0].order))
    else:
        raise Refusal("Every seat is taken. To hand yours over, name it with seat:")
    seats.sit(draft, chair, COMPUTERS[level])


def play_against(draft: Draft) -> None:
    """The lobby's button: one tap from a new game to one that can start."""
    if not draft.game.seats_of(draft.call.by) and not any(chair.player for chair in draft.game.chairs):
        seats.join(None, draft)
    seat(None, "veteran", draft)


def stand_in(wanted: bool, draft: Draft) -> None:
    game, person = draft.game, draft.call.by
    _on_a_board(game)
    if not game.seats_of(person):
        raise Refusal("You have no seat in this game, so no turns to miss.")
    for own in game.seats_of(person):
        game.chair(own).stand_in = wanted
    draft.record("seat", StandInSet(player=person, wanted=wanted))


def awaited(game: Game) -> Decision | None:
    return None if game.paused else next((d for d in game.pending if game.chair(d.seat).computer), None)


async def play(draft: Draft, decision: Decision, level: str) -> None:
    """The whole decision, as one entry. The draft is this command's alone, so a thread may work on it."""
    game = draft.game
    # From the sealed key, so that no player can foresee his choices, and the same keys give the same game.
    chooser = random.Random(proof.digest(f"{draft.head.sealed_key} choices {draft.head.entries}"))  # noqa: S311
    think = deciding.player(game.rules, level, chooser) if game.lesson is None else LESSONS[game.game].sparring

    def give(order: Order) -> None:
        turns.carry_out(draft, [order], (decision.seat,), alone=True)

    await asyncio.to_thread(deciding.decide, game.rules, think, decision, lambda: game.state, give)


async def take_turn(draft: Draft) -> None:
    if (decision := awaited(draft.game)) is None:
        raise Refusal("The game is not waiting for the computer.")
    draft.kind = "computer"
    await play(draft, decision, draft.game.chair(decision.seat).computer or "")


def suggestion(game: Game, seat: str) -> list[Order]:
    """What the veteran would do next, as far as can be known before a die falls."""
    _on_a_board(game)
    if (decision := next((d for d in game.pending if d.seat == seat), None)) is None:
        raise Refusal(f"There is nothing for you to decide now. {turns.waiting_for(game)}")
    veteran = deciding.player(game.rules, "veteran", random.SystemRandom())
    return list(veteran(game.view(seat), decision)) or [decision.default.order]
