"""`/learn`: opening a guided game, and following the learner through it."""

from referee.draft import Draft
from referee.events import LessonLearnt
from referee.game import lobby, seats
from referee.game.orders import give_orders
from referee.game.people import COMPUTERS
from referee.game.record import Game
from referee.scenarios.setups import Setup
from rules.refusal import Refusal
from rules.registry import LESSONS, ruleset_preferring
from rules.scenario import read_toml
from rules.text.orders import parse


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
    ideas = LESSONS[game.game].ideas
    if not any(ideas[game.lesson].learnt(event) for event in draft.events):
        return
    game.lesson += 1
    if game.lesson == len(ideas):
        game.lesson = None
        draft.events.append(LessonLearnt(game=game.game))


async def do_it(acted: int, draft: Draft) -> None:
    """Gives the first of the current idea's orders that is legal."""
    game = draft.running_game
    if game.lesson is None or game.seats[0].acted != acted:
        raise Refusal("That button is out of date. Use the one on the last card.")
    *tries, last = LESSONS[game.game].ideas[game.lesson].orders
    for lines in tries:
        try:
            await give_orders(parse(lines), draft)
        except Refusal:
            continue
        return
    await give_orders(parse(last), draft)
