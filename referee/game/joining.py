"""Joining a side, as its first player or as a team-mate, and sharing out its units."""

from referee.draft import Draft
from referee.events import UnitsAssigned
from referee.game import consent, seats
from referee.game.acts import Joining
from referee.game.people import Person
from referee.game.record import Game, Seat, Stage
from referee.journal.entry import EntryKind
from rules.refusal import Refusal
from rules.text.english import listed
from rules.text.names import match
from rules.text.spans import Command


async def join(typed: str | None, units: str | None, draft: Draft) -> None:
    """Seats the caller. On a side that is taken they become a team-mate, in mid-game only if the side agrees."""
    game, person = draft.game, draft.call.by
    side = _side_to_share(game, person, typed, units)
    if side is None:
        seats.join(typed, draft)
        if units:
            seat = next(seat for seat in reversed(game.seats) if seat.is_taken_by(person))
            seats.keep_only(draft, seat, read_units(game, seat.side, units))
        return
    if any(seat.is_taken_by(person) for seat in game.team(side.id)):
        raise Refusal(f"You play for {side.name} already. ", Command("game assign"), " hands units to a team-mate.")
    if game.started and game.plays(person) and not any(person.id in seat.known_to for seat in game.team(side.id)):
        raise Refusal(f"You have played for another side in this game, so you cannot join {side.name}.")
    seats.check_may_sit(game, side, person)
    chosen = read_units(game, side.id, units) if units else seats.fair_share(game, side.id)
    seats.check_can_share(game, side.id, chosen)
    needs = [seat.player for seat in game.team(side.id) if seat.player and seat.player.is_member and not seat.offered]
    if game.started and game.proposal and game.proposal.by.id != person.id and needs:
        raise Refusal(f"A request from {game.proposal.by.name} is still open. Ask when it has been answered.")
    names = game.rules.units(game.setting, side.id)
    act = Joining(side=side.id, name=side.name, units=tuple(chosen), names=tuple(names[unit] for unit in chosen))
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


def _all_units(game: Game) -> list[tuple[str, tuple[str, str]]]:
    """Gives each name of each unit, with its side and its id."""
    return [
        (called, (side.id, unit))
        for side in game.sides
        for unit, name in game.rules.units(game.setting, side.id).items()
        for called in (name, unit, f"{unit} {name}")
    ]


def _units_named(game: Game, typed: str) -> list[tuple[str, str]]:
    known = _all_units(game)
    try:
        return [match(typed, known, "unit")]  # a name may hold a comma, or "and"
    except Refusal:
        parts = [part for part in typed.replace(" and ", ",").split(",") if part.strip()]
        if len(parts) == 1 and all(word.isdecimal() for word in typed.split()):
            parts = typed.split()
        return [match(part.strip(), known, "unit") for part in parts or [typed]]


def side_with(game: Game, typed: str) -> str:
    """Gives the side of the first unit named."""
    if not seats.has_teams(game):
        raise Refusal("This game has no units to share out.")
    return _units_named(game, typed)[0][0]


def read_units(game: Game, side: str, typed: str) -> list[str]:
    """Reads `2,3` or `Constables and Guards` as the ids of some of a side's units."""
    found = _units_named(game, typed)
    if any(owner != side for owner, _ in found):
        yours = listed(game.rules.units(game.setting, side).values())
        raise Refusal(f"Those are not all units of {game.seat(side).name}, which has {yours}.")
    return list(dict.fromkeys(unit for _, unit in found))


def assign(typed: str, to: Person, draft: Draft) -> None:
    """Hands units to a team-mate. Their owner may, and so may a referee who does not play against them."""
    game, person = draft.game, draft.call.by
    side = side_with(game, typed)
    units = read_units(game, side, typed)
    receiver = next((seat for seat in game.team(side) if seat.is_taken_by(to)), None)
    if receiver is None:
        raise Refusal(f"{to.name} does not play for {game.seat(side).name}. They can ask to: ", Command("game join"))
    check_may_hand_over(game, person, side, units)
    seats.hand_units(game, receiver, units)
    names = game.rules.units(game.setting, side)
    draft.record(EntryKind.SEAT, UnitsAssigned(names=tuple(names[unit] for unit in units), player=to))


def check_may_hand_over(game: Game, person: Person, side: str, units: list[str]) -> None:
    own = {
        unit for seat_id in game.seats_of(person) if game.side_of(seat_id) == side for unit in game.units_of(seat_id)
    }
    is_impartial = game.stage is Stage.LOBBY or not game.referees_opponents
    if not own.issuperset(units) and not (game.is_referee(person) and is_impartial):
        raise Refusal("Only whoever commands those units, or a referee with no side, can hand them over.")
