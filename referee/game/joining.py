"""Joining a side, as its first player or as a team-mate, and sharing out its units."""

import re

from referee.draft import Draft
from referee.events import UnitsAssigned
from referee.game import consent, seats, stakes
from referee.game.acts import Joining
from referee.game.people import Person
from referee.game.record import Game, Seat, Stage
from referee.journal.entry import EntryKind
from rules.refusal import Refusal
from rules.text.english import listed
from rules.text.names import by_unit, fold, pick_figures, unit_of
from rules.text.spans import Command


async def join(typed: str | None, units: str | None, draft: Draft) -> None:
    """Seats the caller. On a side that is taken they become a team-mate, in mid-game only if the side agrees."""
    game, person = draft.game, draft.call.by
    side = _side_to_share(game, person, typed, units)
    if side is None:
        seats.join(typed, draft)
        for own in game.sides_of(person):
            await stakes.check_may_fight_for(draft, person, own)
        if units:
            seat = next(seat for seat in reversed(game.seats) if seat.is_taken_by(person))
            seats.keep_only(draft, seat, read_units(game, seat.side, units))
        return
    if any(seat.is_taken_by(person) for seat in game.team(side.id)):
        raise Refusal(f"You play for {side.name} already. ", Command("game assign"), " hands units to a team-mate.")
    if game.started and game.plays(person) and not any(person.id in seat.known_to for seat in game.team(side.id)):
        raise Refusal(f"You have played for another side in this game, so you cannot join {side.name}.")
    seats.check_may_sit(game, side, person)
    await stakes.check_may_fight_for(draft, person, side.id)
    chosen = read_units(game, side.id, units) if units else seats.fair_share(game, side.id)
    seats.check_can_share(game, side.id, chosen)
    needs = [seat.player for seat in game.team(side.id) if seat.player and seat.player.is_member and not seat.offered]
    if game.started and game.proposal and game.proposal.by.id != person.id and needs:
        raise Refusal(f"A request from {game.proposal.by.name} is still open. Ask when it has been answered.")
    names = by_unit(chosen, game.units_on(side.id))
    act = Joining(side=side.id, name=side.name, figures=tuple(chosen), names=tuple(names))
    await consent.do_or_ask(draft, act, needs if game.started else [])


def _side_to_share(game: Game, person: Person, typed: str | None, units: str | None) -> Seat | None:
    """Gives the first seat of the side that the caller would share, or None if they are simply taking a seat."""
    if not seats.has_teams(game) and not units:
        return None
    free = seats.free_seats(game)
    if typed or units:
        seat = game.seat_called(typed) if typed else game.seat(side_with(game, units or ""))
        return None if seat in free else game.seat(seat.side)
    if free or game.started or any(seat.is_taken_by(person) for seat in game.seats):
        return None
    return max(seats.sides_with_room(game), key=lambda side: -len(game.team(side.id)), default=None)


def _figures_named(game: Game, typed: str) -> list[str]:
    """Reads `2,3`, `2 3`, `Constables and Guards` or `1a-c`, of either side."""
    if not seats.has_teams(game):
        raise Refusal("This game has no units to share out.")
    units = [unit for side in game.side_ids for unit in game.units_on(side)]
    if all(fold(unit.name) != fold(typed) for unit in units):  # a name may hold "and"
        typed = re.sub(r"\s+and\s+|(?<=\d)\s+(?=\d)", ",", typed)
    return pick_figures(typed, units, "unit")


def side_with(game: Game, typed: str) -> str:
    """Gives the side of the first unit named."""
    first = _figures_named(game, typed)[0]
    return next(side for side in game.side_ids if any(first in unit.figures for unit in game.units_on(side)))


def read_units(game: Game, side: str, typed: str) -> list[str]:
    """Gives the ids of the figures named, who must all be of one side."""
    figures, units = _figures_named(game, typed), game.units_on(side)
    if not set(map(unit_of, figures)) <= {unit.id for unit in units}:
        its_own = listed(unit.name for unit in units)
        raise Refusal(f"Those are not all units of {game.seat(side).name}, which has {its_own}.")
    return figures


def assign(typed: str, to: Person, draft: Draft) -> None:
    """Hands figures to a team-mate. Their owner may, and so may a referee who does not play against them."""
    game, person = draft.game, draft.call.by
    side = side_with(game, typed)
    figures = read_units(game, side, typed)
    receiver = next((seat for seat in game.team(side) if seat.is_taken_by(to)), None)
    if receiver is None:
        raise Refusal(f"{to.name} does not play for {game.seat(side).name}. They can ask to: ", Command("game join"))
    check_may_hand_over(game, person, figures)
    seats.hand_over(game, receiver, figures)
    draft.record(EntryKind.SEAT, UnitsAssigned(names=tuple(by_unit(figures, game.units_on(side))), player=to))


def check_may_hand_over(game: Game, person: Person, figures: list[str]) -> None:
    own = {figure for seat_id in game.seats_of(person) for figure in game.figures_of(seat_id)}
    is_impartial = game.stage is Stage.LOBBY or not game.referees_opponents
    if not own.issuperset(figures) and not (game.is_referee(person) and is_impartial):
        raise Refusal("Only whoever commands those units, or a referee with no side, can hand them over.")
