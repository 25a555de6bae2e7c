"""Computer players in real games."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee.computer import deciding
from referee.draft import Draft
from referee.events import ComputerGaveUp, StandInSet
from referee.game import carrying_out, joining, seats, teams
from referee.game.execution import Execution, run_one
from referee.game.people import COMPUTERS
from referee.game.record import Game, Seat
from referee.journal import proof
from referee.journal.entry import EntryKind
from referee.workers import TooMuchWork
from rules.orders import Order
from rules.protocol import AnyRuleset, Decision
from rules.refusal import Refusal
from rules.registry import LESSONS
from rules.tactics import Player
from rules.text.spans import Command, InDiscord


def _check_can_play(game: Game, level: str) -> None:
    if not game.rules.has_board:
        only = InDiscord("games with mode:board", "on the board")
        raise Refusal("The computer cannot see your table. It plays only ", only, ".")
    if level not in deciding.levels(game.game):
        raise Refusal(f"{game.rules.title} has no {level} computer. It has only one that plays at random.")


def seat(typed: str | None, level: str, draft: Draft, units: str | None = None) -> None:
    """Puts the computer in a free seat, or a new one, or the caller's own. With `units` it takes only those."""
    game, person = draft.game, draft.call.by
    _check_can_play(game, level)
    if not game.is_referee(person) and not game.seats_of(person):
        raise Refusal("Only the referee or a player can bring in the computer.", InDiscord(" Press Join first."))
    if game.campaign_channel:
        stand_in = Command("game computer", "stand_in:True")
        raise Refusal("A campaign says who fights its battles. ", stand_in, " covers missed turns.")
    if units:
        _take_units(units, level, draft)
        return
    chosen = _seat_for_computer(typed, draft)
    is_an_opponents = game.started and game.plays(person) and not chosen.is_taken_by(person) and not chosen.computer
    if is_an_opponents and level != deciding.best_level(game.game):
        raise Refusal("Only the veteran can take over from your opponent. Leave level: out.")
    seats.sit(draft, chosen, COMPUTERS[level])


def _take_units(typed: str, level: str, draft: Draft) -> None:
    game = draft.game
    side = joining.side_with(game, typed)
    figures = joining.read_units(game, side, typed)
    joining.check_may_hand_over(game, draft.call.by, figures)
    seats.check_can_share(game, side, figures)
    seats.seat_ally(draft, side, figures, COMPUTERS[level])


def _seat_for_computer(typed: str | None, draft: Draft) -> Seat:
    game = draft.game
    if typed:
        chosen = seats.find_or_enlist(draft, typed)
        if chosen.player and not (chosen.offered or chosen.computer or chosen.is_taken_by(draft.call.by)):
            raise Refusal(f"{chosen.player.name} plays {chosen.name}. Pick a free seat, or your own.")
        return chosen
    if free := seats.free_seats(game):
        return free[-1]  # the first is left for whoever asked
    if game.recruits:
        return seats.add_ready_made(draft)
    raise Refusal("Every seat is taken. To hand yours over, name it with seat:")


def play_against(draft: Draft) -> None:
    """Seats the game's best computer, and in an empty lobby the caller too, so that one tap readies a game."""
    if not draft.game.players:
        seats.join(None, draft)
    seat(None, deciding.best_level(draft.game.game), draft)


def stand_in(wanted: bool, draft: Draft) -> None:
    """Sets whether the veteran plays the turns that the caller misses."""
    game, person = draft.game, draft.call.by
    _check_can_play(game, "veteran")
    if not game.seats_of(person):
        raise Refusal("You have no seat in this game, so no turns to miss.")
    for seat_id in game.seats_of(person):
        game.seat(seat_id).stand_in = wanted
    draft.record(EntryKind.SEAT, StandInSet(player=person, wanted=wanted))


def awaited(game: Game) -> Decision | None:
    """Gives the first open decision that is a computer's."""
    if game.clock.paused or game.lesson_is_over:
        return None
    return next((decision for decision in game.pending if game.seat(decision.seat).computer), None)


async def play(draft: Draft, decision: Decision, level: str) -> None:
    """Plays a whole decision as one entry. If that is too much for a worker, it plays the default."""
    # From the sealed key, so that no player can foresee his choices, and the same keys give the same game.
    seed = proof.digest(f"{draft.head.sealed_key} choices {draft.head.entries}")
    started = carrying_out.begin(draft, (decision.seat,), alone=True)
    try:
        carrying_out.adopt(draft, await draft.work.long(_decide, started, decision, level, seed))
    except TooMuchWork:
        draft.events.append(ComputerGaveUp(name=draft.game.seat(decision.seat).name))
        await carrying_out.carry_out(draft, [decision.default.order], (decision.seat,), alone=True)


def _decide(execution: Execution, decision: Decision, level: str, seed: str) -> Execution:
    game = execution.game
    chooser = random.Random(seed)  # noqa: S311
    think = deciding.player(game.rules, level, chooser) if game.lesson is None else LESSONS[game.game].sparring
    deciding.decide(
        game.rules,
        partial(_for_own_units, game, decision.seat, think),
        replace(decision, seat=game.side_of(decision.seat)),
        lambda: game.state,
        partial(run_one, execution),
        lambda: bool(execution.finished),
    )
    return execution


def _for_own_units(game: Game, seat_id: str, think: Player, view: object, decision: Decision) -> Sequence[Order]:
    """Asks a computer player, which thinks for a whole side, what one seat should do."""
    if not game.mates_of(seat_id):
        return think(view, decision)
    own_view = game.rules.leaving_alone(view, game.mates_figures(seat_id))
    return list(teams.own_part(game, seat_id, think(own_view, decision)))


async def take_turn(draft: Draft) -> None:
    decision = awaited(draft.game)
    if decision is None:
        raise Refusal("The game is not waiting for the computer.")
    draft.kind = EntryKind.COMPUTER
    await play(draft, decision, draft.game.seat(decision.seat).computer or "")


def can_suggest(rules: AnyRuleset) -> bool:
    return rules.has_board and "veteran" in deciding.levels(rules.game)


def suggestion(game: Game, seat_id: str) -> list[Order]:
    """Gives what the veteran would do next, as far as can be known before a die falls."""
    _check_can_play(game, "veteran")
    decision = game.decision_of(seat_id)
    if decision is None:
        raise Refusal(f"There is nothing for you to decide now. {game.waiting_for}")
    veteran = deciding.player(game.rules, "veteran", random.SystemRandom())
    for_the_side = replace(decision, seat=game.side_of(seat_id))
    return list(_for_own_units(game, seat_id, veteran, game.view(seat_id), for_the_side)) or [decision.default.order]


def digest_of(orders: Sequence[Order]) -> str:
    """Gives a short fingerprint of some orders."""
    return proof.digest("\n".join(map(str, orders)))[:8]
