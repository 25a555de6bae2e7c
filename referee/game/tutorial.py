"""`/learn`: opening a guided game, and following the learner through it."""

from referee.computer import seats as computers
from referee.draft import Draft
from referee.events import LessonLearnt, PlayedOn
from referee.game import lobby, seats
from referee.game.orders import give_orders
from referee.game.people import COMPUTERS
from referee.game.record import Game
from referee.journal.entry import EntryKind
from referee.scenarios.setups import Setup, scenario_called
from rules.refusal import Refusal
from rules.registry import LESSONS, ruleset_preferring
from rules.scenario import read_toml
from rules.text.orders import parse
from rules.text.spans import Command


def open_lesson(key: str, draft: Draft) -> None:
    """Opens a game's lesson, with the caller in the first seat and the computer in the second."""
    rules = ruleset_preferring(key, board=True)
    scenario = rules.scenario_type.model_validate(read_toml(LESSONS[key].scenario_file))
    lobby.new_game(Setup(rules, scenario), None, draft)
    learner, opponent = draft.game.seats
    seats.sit(draft, learner, draft.call.by)
    seats.sit(draft, opponent, COMPUTERS["veteran"])
    draft.game.lesson = 0
    draft.pings.append(draft.call.by.id)  # which also brings them into the thread


def follow(game: Game, draft: Draft) -> None:
    """Moves a lesson on if its idea has been learnt: by one idea an entry at most, so that each is read."""
    if game.lesson is None:
        return
    if game.lesson_is_over:
        if draft.played_steps:  # which is to play on
            game.lesson = None
        return
    ideas = LESSONS[game.game].ideas
    if not any(ideas[game.lesson].learnt(event) for event in draft.events):
        return
    game.lesson += 1
    if game.lesson_is_over:
        draft.events.append(LessonLearnt(game=game.game))


def _check_lesson_is_over(draft: Draft) -> Game:
    game = draft.running_game
    if not game.lesson_is_over:
        raise Refusal("That button is out of date: the lesson has been played on.")
    if not game.is_referee(draft.call.by):
        raise Refusal(f"That is {game.referee.name}'s lesson. ", Command("learn"), " opens your own.")
    return game


def play_on(draft: Draft) -> None:
    """Lets a finished lesson go on as a real game."""
    _check_lesson_is_over(draft).lesson = None
    draft.record(EntryKind.SEAT, PlayedOn())


async def finish(draft: Draft) -> None:
    """Ends a finished lesson's game, to make room for a full one."""
    _check_lesson_is_over(draft).lesson = None
    await lobby.end(draft)


def open_full_game(key: str, draft: Draft) -> None:
    """Opens a game's first scenario on the board, with the caller against the computer."""
    rules = ruleset_preferring(key, board=True)
    lobby.new_game(Setup(rules, scenario_called(rules, None)), None, draft)
    computers.play_against(draft)


async def do_it(acted: int, draft: Draft) -> None:
    """Gives the first of the current idea's orders that is legal."""
    game = draft.running_game
    if game.lesson is None or game.lesson_is_over or game.seats[0].acted != acted:
        raise Refusal("That button is out of date. Use the one on the last card.")
    *tries, last = LESSONS[game.game].ideas[game.lesson].orders
    for lines in tries:
        try:
            await give_orders(parse(lines), draft)
        except Refusal:
            continue
        return
    await give_orders(parse(last), draft)
