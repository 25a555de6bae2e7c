"""`umpire play`: the same referee, driven by order lines."""

import re
import zlib
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from referee import computers, consent, lobby, lookup, refereeing, seats, turns
from referee.draft import Call, Draft
from referee.game import Game, Stage
from referee.lookup import Filter
from referee.people import KEYBOARD
from referee.play import Change, Play
from reports import audit, guidance, posts, rulebook
from reports.card import Card, Strong, marked
from reports.panel import panel_card, suggestion_card
from rules.amounts import whole
from rules.orders import VERBS, Order, Verb, parse
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.scenario import Scenario
from storage import posts as owed_posts
from terminal.printing import show

_BARE = Verb(takes_who=False)
_ROSTER = {
    "fighter": Verb("name", ("health", "speed", "accuracy"), takes_who=False),
    "unit": Verb("name", ("side", "class", "figures", "weapon", "snipers", "bombs"), takes_who=False),
    "squad": Verb("name", ("side", "kind", "men", "weapons"), takes_who=False),
    "remove": Verb(),
    "give": VERBS["give"],
}
_COMMANDS = {
    **VERBS,
    **_ROSTER,
    **dict.fromkeys(
        ("start", "status", "show", "turn", "undo", "suggest", "auto", "new", "end", "help", "quit"), _BARE
    ),
    "board": Verb("around", takes_who=False),
    "concede": Verb("seat", takes_who=False),
    "dice": Verb("faces", takes_who=False),
    "set": Verb("field", ("value",)),
    "log": Verb("entry", takes_who=False),
    "audit": Verb("number", takes_who=False),
    "rules": Verb("topic", takes_who=False),
}
# So that commands copied from Discord work as they are.
_GROUP = re.compile(r"(^|;)\s*/?(?:game|roster|referee|audit(?= log))\s+|(?<=audit) roll\b", re.IGNORECASE)

_HELP = (
    "Here orders are lines, with no slash: `fire 1 2 range:6`, or several split by `;`.",
    "Also: `board`, `turn`, `suggest`, `auto`, `undo`, `status`, `log`, "
    "`audit 12` (a roll), `rules morale`, `dice 6 4 4`, "
    "`set 1 markers value:0`, `concede`, `end`, `new`, `quit`. The game is saved after every line.",
)


def _take_seats_and_start(draft: Draft) -> None:
    """One keyboard plays every side that has no other player."""
    game = draft.game
    if game.stage is Stage.LOBBY and game.mode == "board":
        while len(game.chairs) < 2:
            lobby.change_roster(game.rules.recruits(game.state)[0].order, draft)
        for chair in seats.free_chairs(game):
            seats.sit(draft, chair, KEYBOARD)
    lobby.start(draft)


def _face_the_computer(level: str, draft: Draft) -> None:
    seats.join(None, draft)
    while len(draft.game.chairs) < 2 or seats.free_chairs(draft.game):
        computers.seat(None, level, draft)
    lobby.start(draft)


class Quit(Exception):
    pass


class Table:
    """One kind of game at one keyboard. Each scenario keeps its own game, as if in its own channel."""

    def __init__(self, play: Play, rules: AnyRuleset, scenario: Scenario, against: str | None) -> None:
        self._against = against
        self._play = play
        self._rules = rules
        self._scenario = scenario
        channel = zlib.crc32(
            f"{rules.game} {rules.mode} {scenario.name} {scenario.differences} {bool(against)}".encode()
        )
        self._call = Call(guild_id=0, channel_id=channel, by=KEYBOARD)

    async def sit_down(self) -> None:
        if game := await lookup.running_game(self._play.db, self._call.channel_id):
            board = (
                guidance.board_card(game, seats.seat_of(game, KEYBOARD))
                if game.started and game.mode == "board"
                else None
            )
            lines = [Strong("Resuming your saved game."), *guidance.status_card(game).lines]
            show(Card(lines, illustration=board.illustration if board else None))
            await self._let_computer_play(game)
        else:
            await self._new_game()
        advice = ", or `suggest` for advice and `auto` to take it" * (self._rules.mode == "board")
        show(Card([marked(f"Type orders, such as `done`{advice}. `help` lists them, and `quit` saves.")]))

    async def obey(self, line: str) -> None:
        if not line.strip() or line.lstrip().startswith("#"):
            return
        orders = parse(_GROUP.sub(r"\1", line), _COMMANDS)
        for in_play, run in groupby(orders, lambda order: order.verb in VERBS and order.verb != "give"):
            if in_play:
                await self._give(list(run))
            else:
                for order in run:
                    await self._command(order)

    async def _new_game(self) -> None:
        await self._change(partial(lobby.new_game, self._rules, self._scenario, None), opens="game")
        if self._against:
            await self._change(partial(_face_the_computer, self._against))

    async def _give(self, orders: Sequence[Order]) -> None:
        game = await lookup.running_game(self._play.db, self._call.channel_id)
        if game is None:
            raise Refusal("The game is over. Type new for another, or quit.")
        if game.stage is Stage.LOBBY:
            await self._change(_take_seats_and_start)
        await self._change(partial(turns.give_orders, orders))

    async def _command(self, order: Order) -> None:
        match order.verb:
            case "quit":
                raise Quit
            case "new":
                await self._new_game()
            case "start":
                await self._change(_take_seats_and_start)
            case "auto":
                game = await lookup.latest_game(self._play.db, self._call.channel_id)
                await self._give(computers.suggestion(game, seats.seat_of(game, KEYBOARD)))
            case "undo":
                await self._change(consent.take_back)
            case "end":
                await self._change(lobby.end)
            case "concede":
                await self._change(partial(turns.concede, order.get("seat")))
            case "dice":
                await self._change(partial(refereeing.type_dice, order.need("faces", "6 4 4")))
            case "set":
                await self._change(partial(refereeing.correct, order))
            case verb if verb in _ROSTER:
                await self._change(partial(lobby.change_roster, order))
            case _:
                show(await self._look_up(order))

    async def _look_up(self, order: Order) -> Card:
        db, channel = self._play.db, self._call.channel_id
        if order.verb == "rules":
            return rulebook.rule_card(order.get("topic"), self._rules.game)
        if order.verb == "help":
            card = guidance.help_card(await lookup.latest_game(db, channel), KEYBOARD)
            return Card([*card.lines, "", *map(marked, _HELP)])
        if order.verb in ("status", "show"):
            return guidance.status_card(await lookup.latest_game(db, channel))
        if order.verb in ("board", "turn", "suggest"):
            game = await lookup.latest_game(db, channel)
            seat = seats.seat_of(game, KEYBOARD)
            if order.verb == "board":
                return guidance.board_card(game, seat, order.get("around"))
            return panel_card(game, seat) if order.verb == "turn" else suggestion_card(game, seat)
        trail = await lookup.trail(db, channel)
        if order.verb == "audit":
            number = whole(order.need("number", "1"), "A roll's number", 1, 10**6)
            return audit.roll_card(await lookup.entry_of_roll(db, trail, number), number)
        last = whole(order.get("entry") or str(trail.head.entries), "The entry", 1, trail.head.entries)
        return audit.log_card(trail, await lookup.log_page(db, trail, Filter(), last), Filter())

    async def _change(self, change: Change, opens: str | None = None) -> None:
        played = await self._play.change(self._call, change, opens=opens)
        if played.entry and played.owed:
            card, game = posts.entry_card(played.entry, played.game, played.owed), played.game
            if game and card.illustration and self._against:  # with one person at the keyboard, it can be his own
                card.illustration = guidance.board_card(game, seats.seat_of(game, KEYBOARD)).illustration
            show(card)
            await owed_posts.settle(self._play.db, played.owed)
        if private := posts.private_card(played):
            show(private)
        await self._let_computer_play(played.game)

    async def _let_computer_play(self, game: Game | None) -> None:
        if game and computers.awaited(game):
            await self._change(computers.take_turn)
