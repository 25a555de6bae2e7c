"""One game at one keyboard: the same referee as in Discord, driven by lines."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from referee import queries
from referee.computer import seats as computers
from referee.draft import Call, Draft
from referee.game import consent, lobby, powers, seats
from referee.game.orders import concede, give_orders
from referee.game.people import COMPUTERS, KEYBOARD, UMPIRE, Person
from referee.game.record import Game, Stage
from referee.journal import free_rolls
from referee.play import Change, Play, Played
from referee.scenarios.setups import Setup
from reports.card import Board, CampaignMap, Card, Strong
from reports.cards.entry import entry_card, private_card
from reports.cards.game import board_card, status_card
from reports.pictures import boards
from reports.wording.dispatch import told
from rules.dice import notation
from rules.orders import VERBS, Order
from rules.refusal import Refusal
from rules.text.numbers import whole
from storage import posts
from storage.trails import TrailKind
from terminal import commands
from terminal.printing import show
from terminal.queries import keyboards_seat, look_up

_OVER = "The game is over. Type `new` for another, or `quit`."


def _fill_empty_seats(player: Person, draft: Draft) -> None:
    for seat in seats.free_seats(draft.game):
        seats.sit(draft, seat, player)


def _take_every_seat(draft: Draft) -> None:
    game = draft.game
    while len(game.seats) < 2 and game.recruits:
        seats.add_ready_made(draft)
    if not game.rules.referee_plays_empty_seats:
        _fill_empty_seats(KEYBOARD, draft)


def _face_the_computer(level: str, draft: Draft) -> None:
    seats.join(None, draft)
    while len(draft.game.seats) < 2 or seats.free_seats(draft.game):
        computers.seat(None, level, draft)


def _has_empty_seats(game: Game) -> bool:
    return bool(seats.free_seats(game)) and not game.rules.referee_plays_empty_seats


def _needs_seating(game: Game) -> bool:
    return not game.started and (len(game.seats) < 2 or _has_empty_seats(game))


def _is_play(order: Order) -> bool:
    return order.verb in VERBS and order.verb not in commands.roster_verbs()


def _change_for(order: Order) -> Change | None:
    """Gives the change that a command makes to the running game, if it is one that does."""
    match order.verb:
        case "undo":
            return consent.take_back
        case "rewind":
            entry = order.get("entry")
            return partial(powers.rewind, whole(entry, "The entry", 1, 10**6) if entry else None)
        case "end":
            return lobby.end
        case "concede":
            return partial(concede, order.get("seat"))
        case "dice":
            return partial(powers.type_dice, order.need("faces", "6 4 4"))
        case "set":
            return partial(powers.correct, order)
        case "mark" | "unmark" | "rule":
            return partial(powers.rule, order)
        case "winner":
            return partial(powers.name_winner, order.need("seat", "draw"), order.get("why"))
        case "correct":
            entry = order.get("entry")
            stated = {option: value for option, value in order.options.items() if option != "entry"}
            return partial(consent.correct_a_shot, whole(entry, "The entry", 1, 10**6) if entry else None, stated)
    return partial(lobby.change_roster, order) if order.verb in commands.roster_verbs() else None


class Quit(Exception):
    pass


class Session:
    def __init__(self, play: Play, setup: Setup, against: str | None, slot: int) -> None:
        self._play = play
        self._setup = setup
        self._against = against
        self._call = Call(guild_id=0, channel_id=slot, by=KEYBOARD)
        self._board_shown: object = None
        self.stopped_early = False
        """Whether any orders have been handed back."""

    async def begin(self) -> None:
        """Resumes the slot's game, or opens one."""
        if game := await self._saved_game():
            card = status_card(game, keyboards_seat(game))
            card.lines.insert(0, (Strong("Resuming your saved game."), " For a fresh one, type `end; new`."))
            if game.started and game.rules.has_board:
                card.illustration = board_card(game, keyboards_seat(game)).illustration
                self._board_shown = boards.shown(game)
            show(card)
            await self._let_computer_play(game)
        else:
            await self._new_game()
        advice = ", or `suggest` for advice and `auto` to take it" if computers.can_suggest(self._setup.rules) else ""
        show(Card([f"Type orders, such as `done`{advice}. `help` lists them, and `quit` saves."]))

    async def obey(self, line: str) -> None:
        """Carries out a line. Orders of play that follow each other go together, as one entry."""
        if not line.strip() or line.lstrip().startswith("#"):
            return
        for is_play, orders in groupby(commands.read(line, self._setup.rules.fields), _is_play):
            if is_play:
                await self._give(list(orders))
            else:
                for order in orders:
                    await self._command(order)

    async def _saved_game(self) -> Game | None:
        return await queries.running_game(self._play.db, self._call.channel_id)

    async def _running(self) -> Game:
        if game := await self._saved_game():
            return game
        raise Refusal(_OVER)

    async def _new_game(self) -> None:
        await self._change(partial(lobby.new_game, self._setup, None), opens=TrailKind.GAME)
        if self._against:
            await self._start()

    async def _start(self) -> None:
        """Fills the seats and starts, in two entries, because a replay takes the start's for the rules' work alone."""
        if _needs_seating(await self._running()):
            seating = partial(_face_the_computer, self._against) if self._against else _take_every_seat
            await self._change(seating, whats_next=False)
        await self._change(lobby.start)

    async def _seat_newcomers(self) -> None:
        """Gives any seat that came with reinforcements to the computer, if it is playing, or else to the keyboard."""
        game = await self._saved_game()
        if game and game.started and _has_empty_seats(game):
            await self._change(partial(_fill_empty_seats, COMPUTERS[self._against] if self._against else KEYBOARD))

    async def _under_way(self) -> Game:
        """Gives the running game, having started it if need be."""
        if (await self._running()).stage is Stage.LOBBY:
            await self._start()
        return await self._running()

    async def _give(self, orders: Sequence[Order]) -> None:
        await self._under_way()
        await self._change(partial(give_orders, orders))

    async def _command(self, order: Order) -> None:
        if change := _change_for(order):
            await self._running()
            await self._change(change)
            await self._seat_newcomers()
            return
        match order.verb:
            case "quit":
                raise Quit
            case "new":
                if await self._saved_game():
                    raise Refusal("This game is still on. To stop it and begin another, type `end; new`.")
                await self._new_game()
            case "start":
                await self._start()
            case "auto":
                game = await self._under_way()
                await self._give(computers.suggestion(game, seats.own_seat(game, KEYBOARD)))
            case "roll":
                requests = notation.read(order.need("dice", "2d6"))
                await self._change(partial(free_rolls.roll, requests), opens=TrailKind.FREE_ROLLS)
            case verb:
                if verb == "suggest":
                    await self._under_way()
                show(await look_up(self._play.db, self._call.channel_id, order))

    async def _change(
        self, change: Change, *, opens: TrailKind | None = None, by: Person = KEYBOARD, whats_next: bool = True
    ) -> None:
        played = await self._play.change(replace(self._call, by=by), change, opens=opens)
        self._tell(played, own=by == KEYBOARD, whats_next=whats_next)
        if played.owed:
            await posts.write_off(self._play.db, played.owed.channel_id)
        await self._let_computer_play(played.game)

    def _tell(self, played: Played, *, own: bool, whats_next: bool) -> None:
        """Prints what a change did. What the computer is told of its own plot stays its own."""
        entry, game = played.entry, played.game
        seen = entry.events(game.sides_of(KEYBOARD) if game else ()) if entry else []
        confirmations = [event for event in played.private if event not in seen]
        if own and confirmations:
            show(Card(told(confirmations)))
        if entry and played.owed:
            card = entry_card(entry, game, played.owed, latest=whats_next)
            if any(event.audience for event in seen):  # no onlookers here, so secrets stand where they happened
                card.lines[: len(told(entry.events()))] = told(seen)
            card.illustration = self._board_if_changed(game) if game and whats_next else None
            show(card)
        if own and (handed_back := private_card(replace(played, private=[]))):
            self.stopped_early = True
            show(handed_back)
        if game and game.stage is Stage.OVER:
            show(Card([_OVER]))

    def _board_if_changed(self, game: Game) -> Board | CampaignMap | None:
        before, self._board_shown = self._board_shown, boards.shown(game)
        if self._board_shown == before:
            return None
        viewer = keyboards_seat(game) if self._against else None  # with one person at the keyboard, it is their own
        return board_card(game, viewer).illustration

    async def _let_computer_play(self, game: Game | None) -> None:
        if game and computers.awaited(game):
            await self._change(computers.take_turn, by=UMPIRE)
