"""Taking and leaving seats."""

from referee.clocks import deadlines
from referee.draft import Draft
from referee.events import SeatLeft, SeatTaken, TypedDiceDropped
from referee.game.people import Person
from referee.game.record import Chair, Game, Stage
from rules.orders import Order
from rules.refusal import Refusal
from rules.text.english import listed
from rules.text.names import fold, match


def find_chair(game: Game, typed: str) -> Chair:
    return match(typed, [(name, chair) for chair in game.chairs for name in (chair.name, chair.id)], "seat")


def free_chairs(game: Game) -> list[Chair]:
    return [chair for chair in game.chairs if chair.player is None or chair.offered]


def lay_out(game: Game) -> None:
    """Matches the chairs to the scenario's seats. Removing a fighter renumbers the rest, so names lead."""
    by_name = {chair.name: chair.player for chair in game.chairs}
    by_id = {chair.id: chair.player for chair in game.chairs} if len(game.chairs) == len(game.state.seats) else {}
    game.chairs = [
        Chair(id=seat.id, name=seat.name, player=by_name.get(seat.name, by_id.get(seat.id)))
        for seat in game.state.seats
    ]


def enlist(draft: Draft, order: Order) -> str:
    """Changes the forces in the lobby. Gives the seat whose they are."""
    game = draft.game
    game.state, event, seat = game.rules.enlist(game.state, order)
    lay_out(game)
    draft.record("roster", event)
    return seat


def find_or_enlist(draft: Draft, typed: str) -> Chair:
    """In a lobby, a ready-made fighter's name is as good as a seat's."""
    game = draft.game
    for offer in game.recruits:
        if fold(offer.order.get("name") or "") == fold(typed):
            return game.chair(enlist(draft, offer.order))
    return find_chair(game, typed)


def check_may_sit(game: Game, chair: Chair, player: Person) -> None:
    if game.started and game.rules.has_secrets and player.id.isdecimal():
        knows = [other.name for other in game.chairs if player.id in other.known_to and other is not chair]
        if player.id in game.looked or (knows and player.id not in chair.known_to):
            raise Refusal(
                f"{player.name} has seen the secrets of {listed(knows) or 'every seat'}, so cannot take that one."
            )
    absent = chair.offered and chair.player and chair.player.id != player.id
    contested = absent or (game.campaign_channel and player.id not in chair.known_to)
    if game.started and contested and game.plays(player):  # holding both, he would need nobody's consent
        raise Refusal(f"{player.name} has a side in this game, so cannot be the substitute for {chair.name}.")


def sit(draft: Draft, chair: Chair, player: Person) -> None:
    """A seat's secrets go with it, and its clock starts afresh."""
    game = draft.game
    check_may_sit(game, chair, player)
    newcomer = chair.player.id != player.id if chair.player else player.id not in game.took_part
    if game.started and game.mode == "board":
        chair.known_to = list(dict.fromkeys([*chair.known_to, player.id]))
    chair.misses, chair.offered, chair.away_until, game.proposal = 0, False, 0, None
    if newcomer:
        game.deadlines = [deadline for deadline in game.deadlines if deadline.seat != chair.id]
        game.nudges = [nudge for nudge in game.nudges if nudge.seat != chair.id]
    chair.player = player
    draft.record(draft.kind or "seat", SeatTaken(seat=chair.id, name=chair.name, player=player))
    if game.typed and game.referees_opponents:  # they were typed when nobody's consent was needed
        draft.events.append(TypedDiceDropped(faces=tuple(typed.face for typed in game.typed)))
        game.typed = []


def join(seat: str | None, draft: Draft) -> None:
    game, person = draft.game, draft.call.by
    free = free_chairs(game)
    if seat:
        chair = find_or_enlist(draft, seat)
        if chair not in free and chair.player:
            others = f"Free: {listed(chair.name for chair in free)}." if free else "No seat is free."
            raise Refusal(f"{chair.player.name} plays {chair.name} already. {others}")
    elif mine := [chair.name for chair in game.chairs if chair.player and chair.player.id == person.id]:
        raise Refusal(f"You play {listed(mine)} already. For another seat as well, use /game join seat:")
    elif free:
        chair = free[0]
    elif recruits := game.recruits:
        chair = game.chair(enlist(draft, recruits[0].order))
    else:
        raise Refusal("Every seat is taken. You can watch, or start a game of your own in a thread.")
    sit(draft, chair, person)


def leave(seat: str | None, draft: Draft) -> None:
    game, person = draft.game, draft.call.by
    chairs = [find_chair(game, seat)] if seat else game.chairs
    mine = [chair for chair in chairs if chair.player and chair.player.id == person.id]
    if not mine:
        raise Refusal(f"You have not joined {'that seat' if seat else 'this game'}. /game status shows who has.")
    for chair in mine:
        if chair.away_until > draft.now:  # an empty seat is on no holiday
            deadlines.hold(game, chair, draft.now, draft.now)
        chair.player = None
        draft.record("seat", SeatLeft(seat=chair.id, name=chair.name, player=person))


def viewer(game: Game, person: Person) -> str | None:
    """Whose eyes a person looks through in private: their own seat's, or with None an onlooker's."""
    return seat_of(game, person) if game.started and game.seats_of(person) and game.stage is not Stage.OVER else None


def seat_of(game: Game, person: Person, typed: str | None = None) -> str:
    """The seat named, or else the person's own: one that the game waits for, if they hold several."""
    held = game.seats_of(person)
    if not game.started:
        raise Refusal("The game has not started. Press Start, or use /game start.")
    if typed and (chair := find_chair(game, typed)).id not in held:
        raise Refusal(f"You do not play {chair.name}.")
    if not held:
        raise Refusal("You have no seat in this game. /game board shows what everyone can see.")
    return find_chair(game, typed).id if typed else next((d.seat for d in game.pending if d.seat in held), held[0])
