"""`umpire play`: the same referee, driven by order lines."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from referee import queries
from referee.computer import seats as computers
from referee.draft import Call, Draft
from referee.game import consent, lobby, powers, seats
from referee.game import orders as turns
from referee.game.people import KEYBOARD, UMPIRE, Person
from referee.game.record import Game, Stage
from referee.journal import free_rolls
from referee.play import Change, Play
from reports.card import Card, Strong
from reports.cards import entry as entry_cards
from reports.cards import help as help_cards
from reports.wording.dispatch import told
from rules.dice import notation
from rules.orders import VERBS, Order
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.scenario import Scenario
from rules.text.numbers import whole
from storage import posts as owed_posts
from terminal import commands
from terminal.printing import show
from terminal.queries import look_up, own_seat
from terminal.rewording import for_the_prompt

_OVER = "The game is over. Type `new` for another, or `quit`."


def _say(card: Card) -> None:
    show(for_the_prompt(card))


def _take_seats(draft: Draft) -> None:
    """One keyboard plays every side. On the tabletop the referee holds the empty seats anyway."""
    game = draft.game
    while len(game.chairs) < 2 and (ready_made := game.recruits):
        lobby.change_roster(ready_made[0].order, draft)
    for chair in seats.free_chairs(game) if game.mode == "board" else ():
        seats.sit(draft, chair, KEYBOARD)


def _face_the_computer(level: str, draft: Draft) -> None:
    seats.join(None, draft)
    while len(draft.game.chairs) < 2 or seats.free_chairs(draft.game):
        computers.seat(None, level, draft)


def _change_for(order: Order) -> Change | None:
    match order.verb:
        case "undo":
            return consent.take_back
        case "rewind":
            entry = order.get("entry")
            return partial(powers.rewind, whole(entry, "The entry", 1, 10**6) if entry else None)
        case "end":
            return lobby.end
        case "concede":
            return partial(turns.concede, order.get("seat"))
        case "dice":
            return partial(powers.type_dice, order.need("faces", "6 4 4"))
        case "set":
            return partial(powers.correct, order)
    return partial(lobby.change_roster, order) if order.verb in commands.ROSTER else None


class Quit(Exception):
    pass


class Table:
    """One kind of game at one keyboard. Each slot keeps its own game, as a channel does."""

    def __init__(self, play: Play, rules: AnyRuleset, scenario: Scenario, against: str | None, slot: int) -> None:
        self._against = against
        self._play = play
        self._rules = rules
        self._scenario = scenario
        self._call = Call(guild_id=0, channel_id=slot, by=KEYBOARD)
        self.stopped_early = False
        """Whether any orders have been handed back."""

    async def sit_down(self) -> None:
        if game := await queries.running_game(self._play.db, self._call.channel_id):
            card = help_cards.status_card(game, own_seat(game))
            card.lines.insert(0, (Strong("Resuming your saved game."), " For a fresh one, type `end; new`."))
            if game.started and game.mode == "board":
                card.illustration = help_cards.board_card(game, own_seat(game)).illustration
            _say(card)
            await self._let_computer_play(game)
        else:
            await self._new_game()
        advice = ", or `suggest` for advice and `auto` to take it" * (self._rules.mode == "board")
        _say(Card([f"Type orders, such as `done`{advice}. `help` lists them, and `quit` saves."]))

    async def obey(self, line: str) -> None:
        if not line.strip() or line.lstrip().startswith("#"):
            return
        orders = commands.read(line, self._rules.fields)
        for in_play, run in groupby(orders, lambda order: order.verb in VERBS and order.verb != "give"):
            if in_play:
                await self._give(list(run))
            else:
                for order in run:
                    await self._command(order)

    async def _new_game(self) -> None:
        await self._change(partial(lobby.new_game, self._rules, self._scenario, None), opens="game")
        if self._against:
            await self._start()

    async def _start(self) -> None:
        """Seats go in an entry of their own, because a replay takes the start's for the rules' work alone."""
        game = await self._running()
        if not game.started and (len(game.chairs) < 2 or (game.mode == "board" and seats.free_chairs(game))):
            seating = partial(_face_the_computer, self._against) if self._against else _take_seats
            await self._change(seating, whats_next=False)
        await self._change(lobby.start)

    async def _running(self) -> Game:
        if game := await queries.running_game(self._play.db, self._call.channel_id):
            return game
        raise Refusal(_OVER)

    async def _under_way(self) -> Game:
        if (await self._running()).stage is Stage.LOBBY:
            await self._start()
        return await self._running()

    async def _give(self, orders: Sequence[Order]) -> None:
        await self._under_way()
        await self._change(partial(turns.give_orders, orders))

    async def _command(self, order: Order) -> None:
        match order.verb:
            case "quit":
                raise Quit
            case "new":
                if await queries.running_game(self._play.db, self._call.channel_id):
                    raise Refusal("This game is still on. To stop it and begin another, type `end; new`.")
                await self._new_game()
            case "start":
                await self._start()
            case "auto":
                game = await self._under_way()
                await self._give(computers.suggestion(game, seats.seat_of(game, KEYBOARD)))
            case "roll":
                await self._change(partial(free_rolls.roll, notation.read(order.need("dice", "2d6"))), opens="loose")
            case _ if change := _change_for(order):
                await self._running()
                await self._change(change)
            case verb:
                if verb == "suggest":
                    await self._under_way()
                _say(await look_up(self._play.db, self._call.channel_id, order))

    async def _change(
        self, change: Change, *, opens: str | None = None, by: Person = KEYBOARD, whats_next: bool = True
    ) -> None:
        played = await self._play.change(replace(self._call, by=by), change, opens=opens)
        entry, game = played.entry, played.game
        seen = entry.events(game.seats_of(KEYBOARD) if game else ()) if entry else []
        # What the computer is told of its own plot stays its own.
        if by == KEYBOARD and (confirmed := [event for event in played.private if event not in seen]):
            _say(Card(told(confirmed)))
        if entry and played.owed:
            card = entry_cards.entry_card(entry, game, played.owed, latest=whats_next)
            if any(event.audience for event in seen):  # no onlookers here, so secrets stand where they happened
                card.lines[: len(told(entry.events()))] = told(seen)
            if game and card.illustration and self._against:  # with one person at the keyboard, it can be his own
                card.illustration = help_cards.board_card(game, own_seat(game)).illustration
            _say(card)
            await owed_posts.settle(self._play.db, played.owed)
        elif secrets := [event for event in seen if event.audience]:
            _say(Card(told(secrets)))
        if by == KEYBOARD and (handed_back := entry_cards.private_card(replace(played, private=[]))):
            self.stopped_early = True
            _say(handed_back)
        if game and game.stage is Stage.OVER:
            _say(Card([_OVER]))
        await self._let_computer_play(game)

    async def _let_computer_play(self, game: Game | None) -> None:
        if game and computers.awaited(game):
            await self._change(computers.take_turn, by=UMPIRE)
