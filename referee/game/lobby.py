"""Opening a game, settling its forces, starting it and ending it."""

from referee.draft import Draft
from referee.events import GameEnded, GameOpened, GameStarted, PaceSet
from referee.game import orders as turns
from referee.game import seats
from referee.game.record import Game, Stage
from rules.orders import Order
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.scenario import Scenario
from rules.text.english import listed
from rules.text.names import match


def scenario_called(rules: AnyRuleset, typed: str | None) -> Scenario:
    names = [(name, scenario) for key, scenario in rules.scenarios.items() for name in (key, scenario.name)]
    chosen: Scenario = match(typed, names, "scenario") if typed else names[0][1]
    return chosen


def filled(rules: AnyRuleset, scenario: Scenario, seats: int) -> Scenario:
    """With ready-made seats added, in a game that has them."""
    while len(scenario.seats) < seats and (recruits := rules.recruits(scenario)):
        scenario = rules.enlist(scenario, recruits[0].order).scenario
    return scenario


def new_game(rules: AnyRuleset, scenario: Scenario, pace: int | None, draft: Draft) -> None:
    if running := draft.maybe_game:
        raise Refusal(
            f"This channel has a game of {running.rules.title} already. Its referee can stop it with "
            "/game end, or you can start yours in a thread."
        )
    referee = draft.call.by
    game = draft.maybe_game = Game(
        game=rules.game, mode=rules.mode, scenario_name=scenario.name, referee=referee, pace=pace, state=scenario
    )
    game.differences = scenario.differences
    seats.lay_out(game)
    draft.record("new", GameOpened(game=rules.game, mode=rules.mode, scenario=scenario.name, referee=referee))
    if pace:
        draft.events.append(PaceSet(seconds=pace))


def change_roster(order: Order, draft: Draft, *, take_seat: bool = False) -> None:
    game, person = draft.game, draft.call.by
    if game.stage is not Stage.LOBBY:
        if order.verb != "give":
            raise Refusal("The forces are set once the game starts. A referee can use /referee set.")
        turns.give_orders([order], draft)
        return
    known, mine = {chair.id: chair.name for chair in game.chairs}, game.seats_of(person)
    seat = seats.enlist(draft, order)
    is_referee = person.id == game.referee.id
    if seat in known and seat not in mine and not is_referee:
        raise Refusal(f"Only the referee, or whoever plays {known[seat]}, may change their forces.")
    if seat not in known and (take_seat or not is_referee):
        seats.sit(draft, game.chair(seat), person)


def recruit(name: str, draft: Draft) -> None:
    """Adds a ready-made seat, and puts the caller in it."""
    offer = next((offer for offer in draft.game.recruits if offer.order.get("name") == name), None)
    if offer is None:
        raise Refusal(f"{name} can no longer be added. /game status shows who is playing.")
    change_roster(offer.order, draft, take_seat=True)


def start(draft: Draft) -> None:
    game, person = draft.game, draft.call.by
    if game.stage is not Stage.LOBBY:
        raise Refusal(f"The game has started already. {turns.waiting_for(game)}")
    if person.id != game.referee.id and not game.seats_of(person):
        raise Refusal("Only the referee or a player can start the game. Press Join first.")
    begin(draft)


def begin(draft: Draft) -> None:
    game = draft.game
    game.state.check_ready()
    if game.mode == "board":
        _fill_seats(draft)
    draft.action["scenario"] = game.state.model_dump(mode="json")
    draft.use_typed_dice()
    game.state, events = game.rules.setup(game.state, draft.dice)
    game.stage, game.started = Stage.RUNNING, True
    draft.record("start", GameStarted(title=game.rules.title), *events)


def _fill_seats(draft: Draft) -> None:
    game, person = draft.game, draft.call.by
    if len(free := seats.free_chairs(game)) == 1 and not game.seats_of(person):
        seats.sit(draft, free.pop(), person)
    if free:
        raise Refusal(f"Nobody plays {listed(chair.name for chair in free)} yet. Press Join, or Add the computer.")
    for chair in game.chairs:
        chair.known_to = [chair.player.id] if chair.player else []


def end(draft: Draft) -> None:
    game, call = draft.game, draft.call
    if call.by.id != game.referee.id and not call.manages_server:
        raise Refusal(
            f"Only the referee, {game.referee.name}, or a member with Manage Server can end the game. "
            "A player can use /game concede."
        )
    game.stage = Stage.OVER
    draft.record("end", GameEnded(by=call.by))
