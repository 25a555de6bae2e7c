"""Opening a game, settling its forces, starting it and ending it."""

from referee.draft import Draft
from referee.events import GameEnded, GameOpened, GameStarted, PaceSet, SwitchSet
from referee.game import powers, seats, stakes
from referee.game.carrying_out import carry_out
from referee.game.orders import give_orders
from referee.game.people import Person
from referee.game.record import Game, Stage
from referee.journal import key_order
from referee.journal.dice import EntryDice
from referee.journal.entry import EntryKind
from referee.scenarios.setups import Setup
from rules.events import Event
from rules.orders import Order
from rules.protocol import REFEREE, Position
from rules.refusal import Refusal
from rules.scenario import Scenario, revised
from rules.text.english import listed
from rules.text.spans import Command, InDiscord


def new_game(setup: Setup, pace: int | None, draft: Draft, referee: Person | None = None) -> None:
    """Opens a lobby. Unless someone else is named, the caller is its referee."""
    if running := draft.maybe_game:
        raise Refusal(
            f"This channel has a game of {running.title} already. Its referee can stop it with ",
            Command("game end"),
            ", or you can start yours in a thread.",
        )
    rules, scenario, referee = setup.rules, setup.scenario, referee or draft.call.by
    game = Game(
        game=rules.game, mode=rules.mode, scenario_name=scenario.name, differences=setup.differences, referee=referee
    )
    game.scenario = scenario
    game.clock.pace = pace
    seats.lay_out(game)
    draft.maybe_game = game
    draft.record(EntryKind.NEW, GameOpened(game=rules.game, mode=rules.mode, scenario=scenario.name, referee=referee))
    if pace:
        draft.events.append(PaceSet(seconds=pace))


async def change_roster(order: Order, draft: Draft, *, take_seat: bool = False) -> None:
    """Carries out a `/roster` order. Whoever adds a seat sits in it, but the referee only with `take_seat`."""
    game, person = draft.game, draft.call.by
    if game.stage is not Stage.LOBBY:
        if order.verb in game.rules.late_roster_verbs:
            await powers.enlist_late(order, draft)
            return
        if order.verb != "give":
            raise Refusal("The forces are set once the game starts. A referee can use ", Command("referee set"), ".")
        await give_orders([order], draft)
        return
    names_before = {seat.id: seat.name for seat in game.seats}
    own = game.sides_of(person)
    seat_id = seats.enlist(draft, order)
    if seat_id == REFEREE:
        if not game.is_referee(person):
            raise Refusal(f"Only the referee, {game.referee.name}, may change everyone's forces at once.")
    elif seat_id not in names_before:
        if take_seat or not game.is_referee(person):
            seats.sit(draft, game.seat(seat_id), person)
    elif seat_id not in own and not game.is_referee(person):
        raise Refusal(f"Only the referee, or whoever plays {names_before[seat_id]}, may change their forces.")


async def recruit(name: str, draft: Draft) -> None:
    """Adds a ready-made seat and puts the caller in it, in place of any that they have."""
    game = draft.game
    offer = next((offer for offer in game.recruits if offer.order.get("name") == name), None)
    if offer is None:
        raise Refusal(f"{name} can no longer be added. ", Command("game status"), " shows who is playing.")
    if own := [seat for seat in game.seats if seat.is_taken_by(draft.call.by)]:
        _withdraw(own[-1].name, draft)
    await change_roster(offer.order, draft, take_seat=True)


def add_empty_seat(draft: Draft) -> None:
    """Adds a ready-made seat for the referee to play."""
    game = draft.game
    if not game.is_referee(draft.call.by):
        raise Refusal(f"Only the referee, {game.referee.name}, plays empty seats.")
    if not game.recruits:
        raise Refusal("No more seats can be added. ", Command("game status"), " shows who is playing.")
    seats.add_ready_made(draft)


def leave(draft: Draft) -> None:
    """Takes the caller out of a lobby."""
    game = draft.game
    if game.stage is not Stage.LOBBY:
        raise Refusal("The game has started. ", Command("game leave"), " gives your seat up for someone else.")
    own = [seat.name for seat in game.seats if seat.is_taken_by(draft.call.by)]
    if not own:
        raise Refusal("You have not joined this game.")
    for name in own:
        _withdraw(name, draft)


def _withdraw(name: str, draft: Draft) -> None:
    """Frees a seat. A ready-made one goes back on offer, or it would hold up the start."""
    game, removal = draft.game, Order.of("remove", who=name)
    seats.leave(name, draft)
    if seats.has_teams(game):
        return
    try:
        without = game.rules.enlist(game.scenario, removal).scenario
    except Refusal:  # it is one of the game's fixed sides
        return
    if any(offer.order.get("name") == name for offer in game.rules.recruits(without)):
        seats.enlist(draft, removal)


def play_again(last: Game, scenario: Scenario, draft: Draft) -> None:
    """Opens a lobby like that of a finished game, with each player moved on one seat."""
    if not last.is_referee(draft.call.by) and not last.seats_of(draft.call.by):
        raise Refusal("That is for those who played. ", Command("game new"), " opens a game of your own.")
    new_game(Setup(last.rules, scenario, last.differences), last.clock.pace, draft)
    game, sides = draft.game, last.side_ids
    for side, before in zip(game.sides, sides[-1:] + sides[:-1], strict=False):
        players = [seat.player for seat in last.team(before) if seat.player and not seat.player.is_forgotten]
        for player in {player.id: player for player in players}.values():
            if side.player is None:
                seats.sit(draft, side, player)
            elif share := seats.fair_share(game, side.id):
                seats.seat_ally(draft, side.id, share, player)


def set_switch(switch: str, draft: Draft) -> None:
    """Turns one of the lobby's switches the other way."""
    game = draft.game
    if game.stage is not Stage.LOBBY or switch not in game.scenario.lobby_switches:
        raise Refusal("That switch can be set only before the game starts.")
    powers.check_referee(game, draft.call.by)
    label, on = game.scenario.lobby_switches[switch], not getattr(game.scenario, switch)
    game.scenario = revised(game.scenario, **{switch: on})
    changed = dict(game.differences.switches)
    if changed.pop(switch, None) is None:
        changed[switch] = on
    game.differences = game.differences.but(switches=changed)
    draft.record(EntryKind.ROSTER, SwitchSet(switch=switch, label=label, on=on))


async def start(draft: Draft) -> None:
    """Starts the game, if the caller may."""
    game, person = draft.game, draft.call.by
    if game.stage is not Stage.LOBBY:
        raise Refusal(f"The game has started already. {game.waiting_for}")
    if not game.is_referee(person) and not game.seats_of(person):
        raise Refusal("Only the referee or a player can start the game.", InDiscord(" Press Join first."))
    await begin(draft)


async def begin(draft: Draft) -> None:
    """Sets up the first state, whoever the caller is."""
    game = draft.game
    game.scenario.check_ready()
    seats.deal_to_the_empty_handed(game)
    if not game.rules.referee_plays_empty_seats:
        _fill_seats(draft)
    draft.action["scenario"] = game.scenario.model_dump(mode="json")
    draft.action["key_order"] = key_order.order_of(draft.action["scenario"])
    draft.use_typed_dice()
    if game.rules.has_board:
        game.state, events, draft.dice = await draft.work.quick(_set_up, game, draft.dice)
    else:
        game.state, events, draft.dice = _set_up(game, draft.dice)
    game.stage = Stage.RUNNING
    game.started = True
    draft.record(EntryKind.START, GameStarted(title=game.title), *events)
    if order := game.map_to_lay:
        game.map_to_lay = None
        await carry_out(draft, [order], (REFEREE,))


def _set_up(game: Game, dice: EntryDice) -> tuple[Position, list[Event], EntryDice]:
    state, events = game.rules.setup(game.scenario, dice)
    return state, events, dice


def _fill_seats(draft: Draft) -> None:
    """Gives the last free seat to a caller who has none, and refuses if any is left."""
    game, person = draft.game, draft.call.by
    free = seats.free_seats(game)
    if len(free) == 1 and not game.seats_of(person):
        seats.sit(draft, free.pop(), person)
    if free:
        names = listed(seat.name for seat in free)
        raise Refusal(f"Nobody plays {names} yet.", InDiscord(" Press Join, or Add the computer."))
    for seat in game.seats:
        seat.known_to = [seat.player.id] if seat.player else []


async def end(draft: Draft) -> None:
    """Stops the game with no winner."""
    game, call = draft.game, draft.call
    if not game.is_referee(call.by) and not call.manages_server:
        raise Refusal(
            f"Only the referee, {game.referee.name}, or a member with Manage Server can end the game. "
            "A player can use ",
            Command("game concede"),
            ".",
        )
    if await stakes.has_a_stake(draft, call.by):
        ways = Command("game concede"), ", or agree on a result with ", Command("campaign result")
        raise Refusal("A campaign would judge this battle as it stands, so no player may stop it. Use ", *ways, ".")
    game.stage = Stage.OVER
    draft.record(EntryKind.END, GameEnded(by=call.by))
