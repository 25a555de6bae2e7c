"""Taking and leaving seats."""

from referee.clocks import deadlines
from referee.draft import Draft
from referee.events import RefereeReplaced, SeatLeft, SeatTaken, TypedDiceDropped
from referee.game.people import UMPIRE, Person
from referee.game.record import Game, Seat, Stage
from referee.journal.entry import EntryKind
from referee.refusals import NOT_STARTED
from rules.orders import Order
from rules.refusal import Refusal
from rules.text.english import listed
from rules.text.names import fold
from rules.text.spans import Command


def free_seats(game: Game) -> list[Seat]:
    return [seat for seat in game.seats if seat.player is None or seat.offered]


def lay_out(game: Game) -> None:
    """Matches the game's seats to its scenario's. Removing a fighter renumbers the rest, so names lead."""
    wanted = game.scenario.seats
    by_name = {seat.name: seat.player for seat in game.seats}
    by_id = {seat.id: seat.player for seat in game.seats} if len(game.seats) == len(wanted) else {}
    game.seats = [
        Seat(id=seat.id, name=seat.name, player=by_name.get(seat.name, by_id.get(seat.id))) for seat in wanted
    ]


def enlist(draft: Draft, order: Order) -> str:
    """Changes the forces in the lobby, and gives the id of the seat whose they are."""
    game = draft.game
    enlisted = game.rules.enlist(game.scenario, order)
    game.scenario = enlisted.scenario
    lay_out(game)
    draft.record(EntryKind.ROSTER, enlisted.event)
    return enlisted.seat


def add_ready_made(draft: Draft) -> Seat:
    """Adds the next ready-made seat."""
    return draft.game.seat(enlist(draft, draft.game.recruits[0].order))


def find_or_enlist(draft: Draft, typed: str) -> Seat:
    """Finds a seat by name, or in a lobby adds the ready-made one that has the name."""
    game = draft.game
    for offer in game.recruits:
        if fold(offer.order.get("name") or "") == fold(typed):
            return game.seat(enlist(draft, offer.order))
    return game.seat_called(typed)


def check_may_sit(game: Game, seat: Seat, player: Person) -> None:
    """Refuses someone who knows another seat's secrets, or who would become his own opponent's substitute."""
    if not game.started:
        return
    if game.rules.has_secrets and player.is_member:
        knows = [other.name for other in game.seats if player.id in other.known_to and other is not seat]
        if player.id in game.interests.looked or (knows and player.id not in seat.known_to):
            raise Refusal(
                f"{player.name} has seen the secrets of {listed(knows) or 'every seat'}, so cannot take that one."
            )
    replaces_absentee = seat.offered and seat.player and not seat.is_taken_by(player)
    joins_battle = game.campaign_channel and player.id not in seat.known_to
    if (replaces_absentee or joins_battle) and game.plays(player):  # holding both, he would need nobody's consent
        raise Refusal(f"{player.name} has a side in this game, so cannot be the substitute for {seat.name}.")


def sit(draft: Draft, seat: Seat, player: Person) -> None:
    """Puts a player in a seat. Its secrets go with it, and a newcomer's clock starts afresh."""
    game = draft.game
    check_may_sit(game, seat, player)
    is_back = seat.is_taken_by(player) if seat.player else player.id in game.interests.took_part
    if not is_back:
        game.clock.forget(seat.id)
    if game.started and game.rules.has_board and player.id not in seat.known_to:
        seat.known_to.append(player.id)
    seat.player = player
    seat.misses = 0
    seat.offered = False
    seat.away_until = 0
    game.proposal = None
    draft.record(draft.kind or EntryKind.SEAT, SeatTaken(seat=seat.id, name=seat.name, player=player))
    if game.referee.is_forgotten and player.is_member:
        game.referee = player
        draft.events.append(RefereeReplaced(by=UMPIRE, referee=player))
    if game.typed_dice and game.referees_opponents:  # they were typed when nobody's consent was needed
        draft.events.append(TypedDiceDropped(faces=tuple(typed.face for typed in game.typed_dice)))
        game.typed_dice = []


def join(typed: str | None, draft: Draft) -> None:
    """Puts the caller in the seat named, or else in a free one, or else in a ready-made one."""
    game, person = draft.game, draft.call.by
    free = free_seats(game)
    own = [seat.name for seat in game.seats if seat.is_taken_by(person)]
    if typed:
        seat = find_or_enlist(draft, typed)
        if seat.player and seat not in free:
            others = f"Free: {listed(other.name for other in free)}." if free else "No seat is free."
            raise Refusal(f"{seat.player.name} plays {seat.name} already. {others}")
    elif own:
        raise Refusal(f"You play {listed(own)} already. For another seat as well, use ", Command("game join", "seat:"))
    elif free:
        seat = free[0]
    elif game.recruits:
        seat = add_ready_made(draft)
    else:
        raise Refusal("Every seat is taken. You can watch, or start a game of your own in a thread.")
    sit(draft, seat, person)


def leave(typed: str | None, draft: Draft) -> None:
    """Takes the caller out of the seat named, or out of all of theirs."""
    game, person = draft.game, draft.call.by
    named = [game.seat_called(typed)] if typed else game.seats
    own = [seat for seat in named if seat.is_taken_by(person)]
    if not own:
        what = "that seat" if typed else "this game"
        raise Refusal(f"You have not joined {what}. ", Command("game status"), " shows who has.")
    for seat in own:
        if seat.away_until > draft.now:  # an empty seat is on no holiday
            deadlines.hold(game, seat, until=draft.now, now=draft.now)
        seat.player = None
        draft.record(EntryKind.SEAT, SeatLeft(seat=seat.id, name=seat.name, player=person))


def viewer(game: Game, person: Person) -> str | None:
    """Gives the seat whose eyes a person looks through in private, or None for an onlooker's."""
    if game.stage is Stage.RUNNING and game.seats_of(person):
        return own_seat(game, person)
    return None


def own_seat(game: Game, person: Person, typed: str | None = None) -> str:
    """Gives the id of a person's seat: the one named, or else one that the game waits for, or else their first."""
    if not game.started:
        raise Refusal(*NOT_STARTED)
    own = game.seats_of(person)
    if typed:
        seat = game.seat_called(typed)
        if seat.id not in own:
            raise Refusal(f"You do not play {seat.name}.")
        return seat.id
    if not own:
        raise Refusal("You have no seat in this game. ", Command("game board"), " shows what everyone can see.")
    return next((decision.seat for decision in game.pending if decision.seat in own), own[0])
