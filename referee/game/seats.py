"""Taking and leaving seats."""

from collections.abc import Sequence
from itertools import count, groupby

from referee.clocks import deadlines
from referee.draft import Draft
from referee.events import RefereeReplaced, SeatLeft, SeatTaken, TypedDiceDropped, UnitsAssigned
from referee.game.people import UMPIRE, Person
from referee.game.record import Game, Seat, Stage
from referee.journal.entry import EntryKind
from referee.refusals import NOT_STARTED
from rules.orders import Order
from rules.refusal import Refusal
from rules.scenario import Scenario
from rules.text.english import listed
from rules.text.likeness import is_same
from rules.text.names import by_unit, unit_of
from rules.text.spans import Command

LARGEST_TEAM = 6


def free_seats(game: Game) -> list[Seat]:
    return [seat for seat in game.seats if seat.player is None or seat.offered]


def lay_out(game: Game) -> None:
    """Matches the game's seats to its scenario's. Removing a fighter renumbers the rest, so names lead."""
    wanted = game.scenario.seats
    by_name = {seat.name: seat.player for seat in game.sides}
    by_id = {seat.id: seat.player for seat in game.sides} if len(game.sides) == len(wanted) else {}
    sides = [Seat(id=seat.id, name=seat.name, player=by_name.get(seat.name, by_id.get(seat.id))) for seat in wanted]
    allies = [seat for seat in game.seats if seat.ally_of]
    for ally in allies:  # their side may have a new name, or its name a new place
        was, number = game.seat(ally.side), ally.id.rpartition("_")[2]
        side = {seat.name: seat for seat in sides}.get(was.name) or next(seat for seat in sides if seat.id == was.id)
        ally.id, ally.name, ally.ally_of = f"{side.id}_{number}", f"{side.name} {number}", side.id
    game.seats = [*sides, *allies]


def follow_the_roster(game: Game, scenario: Scenario) -> None:
    """Gives a lobby a changed scenario. Units are renumbered, so a team-mate keeps theirs by name."""
    allies = [(seat, {u.name: u.figures for u in game.units_on(seat.side)}) for seat in game.seats if seat.ally_of]
    game.scenario = scenario
    lay_out(game)
    for ally, before in allies:
        ally.figures = [
            new
            for unit in game.units_on(ally.side)
            for old, new in zip(before.get(unit.name, ()), unit.figures, strict=False)
            if old in ally.figures
        ]


def enlist(draft: Draft, order: Order) -> str:
    """Changes the forces in the lobby, and gives the id of the seat whose they are."""
    game = draft.game
    enlisted = game.rules.enlist(game.scenario, order)
    follow_the_roster(game, enlisted.scenario)
    draft.record(EntryKind.ROSTER, enlisted.event)
    return enlisted.seat


def follow_the_state(game: Game, draft: Draft) -> None:
    """Adds a seat for reinforcements that need one, or drops it again, and forgets who finished an earlier round."""
    if draft.before.state and draft.before.state.round != game.state.round:
        for seat in game.seats:
            seat.finished = {}
    if wanted := game.rules.seats_in(game.state):
        known = {seat.id: seat for seat in game.seats}
        game.seats = [known.get(seat.id) or Seat(id=seat.id, name=seat.name, offered=True) for seat in wanted]
        for gone in known.keys() - game.side_ids:
            game.clock.forget(gone)
            game.sealed_plots.pop(gone, None)


def has_teams(game: Game) -> bool:
    return not game.starts_itself and any(map(game.units_on, game.side_ids))


def fair_share(game: Game, side: str) -> list[str]:
    """Gives the figures for a new team-mate: whole units from whoever has most, or else half of the largest."""
    held = [[list(part) for _, part in groupby(game.figures_of(seat.id), unit_of)] for seat in game.team(side)]
    share: list[list[str]] = []
    while len(richest := max(held, key=len)) > len(share) + 1:
        share.insert(0, richest.pop())
    if share:
        return [figure for unit in share for figure in unit]
    largest = max((unit for units in held for unit in units), key=len, default=[])
    return largest[(len(largest) + 1) // 2 :]


def sides_with_room(game: Game) -> list[Seat]:
    """Gives the sides that are taken, but have figures to spare for a team-mate."""
    taken = [side for side in game.sides if side.player and not side.offered] if has_teams(game) else []
    return [side for side in taken if len(game.team(side.id)) < LARGEST_TEAM and fair_share(game, side.id)]


def check_can_share(game: Game, side: str, figures: Sequence[str]) -> None:
    """Refuses a new team-mate who would have no figure, or leave someone else with none."""
    name, team = game.seat(side).name, game.team(side)
    if len(team) >= LARGEST_TEAM:
        raise Refusal(f"{name} has {LARGEST_TEAM} players already, which is the most for a side.")
    if not figures:
        raise Refusal(f"{name} has no figure to spare for another player.")
    for seat in team:
        if (own := game.figures_of(seat.id)) and set(own) <= set(figures):
            whose = seat.player.name if seat.player else seat.name
            raise Refusal(f"That would leave {whose} with nobody to command. Name only some, such as {own[-1]}.")


def hand_over(game: Game, seat: Seat, figures: Sequence[str]) -> None:
    for mate in game.mates_of(seat.id):
        mate.figures = [figure for figure in mate.figures if figure not in figures]
    if seat.ally_of:
        seat.figures = list(dict.fromkeys([*seat.figures, *figures]))


def add_ally(game: Game, side: str, figures: Sequence[str]) -> Seat:
    """Adds an empty seat to a side, with some of its figures."""
    taken = {seat.id for seat in game.seats}
    number = next(number for number in count(2) if f"{side}_{number}" not in taken)
    seat = Seat(id=f"{side}_{number}", name=f"{game.seat(side).name} {number}", ally_of=side)
    game.seats.append(seat)
    hand_over(game, seat, figures)
    return seat


def seat_ally(draft: Draft, side: str, figures: Sequence[str], player: Person) -> None:
    game = draft.game
    check_may_sit(game, game.seat(side), player)
    sit(draft, add_ally(game, side, figures), player)
    draft.events.append(UnitsAssigned(names=tuple(by_unit(figures, game.units_on(side))), player=player))


def keep_only(draft: Draft, seat: Seat, figures: Sequence[str]) -> None:
    """Gives a seat just some figures, and leaves any others that it had to a free seat, for a team-mate."""
    game = draft.game
    if not set(figures) <= set(game.figures_of(seat.id)):
        raise Refusal(f"Not all of those go with {seat.name}. Their owner can use ", Command("game assign"), ".")
    if rest := [figure for figure in game.figures_of(seat.id) if figure not in figures]:
        add_ally(game, seat.side, rest)


def deal_to_the_empty_handed(game: Game) -> None:
    """Gives a share to each team-mate whose figures went when the roster was changed."""
    for seat in game.seats:
        if game.mates_of(seat.id) and not game.figures_of(seat.id):
            hand_over(game, seat, fair_share(game, seat.side))


def add_ready_made(draft: Draft) -> Seat:
    """Adds the next ready-made seat."""
    return draft.game.seat(enlist(draft, draft.game.recruits[0].order))


def find_or_enlist(draft: Draft, typed: str) -> Seat:
    """Finds a seat by name, or in a lobby adds the ready-made one that has the name."""
    game = draft.game
    for offer in game.recruits:
        if is_same(typed, offer.order.get("name") or ""):
            return game.seat(enlist(draft, offer.order))
    return game.seat_called(typed)


def check_may_sit(game: Game, seat: Seat, player: Person) -> None:
    """Refuses someone who knows another seat's secrets, or who would become his own opponent's substitute."""
    if not game.started:
        return
    is_of_the_side = any(player.id in mate.known_to for mate in game.team(seat.side))
    if game.rules.has_secrets and player.is_member:
        knows = [other.name for other in game.seats if player.id in other.known_to and other.side != seat.side]
        if player.id in game.interests.looked or (knows and not is_of_the_side):
            raise Refusal(
                f"{player.name} has seen the secrets of {listed(knows) or 'every seat'}, so cannot take that one."
            )
    replaces_absentee = seat.offered and seat.player and not seat.is_taken_by(player)
    joins_battle = game.campaign_channel and player.id not in seat.known_to
    is_a_mate = game.sides_of(player) == (seat.side,)
    if (
        (replaces_absentee or joins_battle) and game.plays(player) and not is_a_mate
    ):  # holding both, he would need nobody's consent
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
        if seat.ally_of and not game.started:  # its units go back to the side
            game.seats.remove(seat)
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
