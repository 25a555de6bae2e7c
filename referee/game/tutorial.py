"""`/learn`: opening a guided game, and following the learner through it."""

from referee.draft import Draft
from referee.events import LessonLearnt
from referee.game import lobby, seats
from referee.game import orders as turns
from referee.game.people import COMPUTERS
from referee.game.record import Game
from rules.refusal import Refusal
from rules.registry import LESSONS, RULESETS
from rules.scenario import read_toml
from rules.text.orders import parse


def open_lesson(name: str, draft: Draft) -> None:
    rules = RULESETS[name, "board"]
    lobby.new_game(rules, rules.scenario_type.model_validate(read_toml(LESSONS[name].scenario_file)), None, draft)
    for chair, player in zip(draft.game.chairs, (draft.call.by, COMPUTERS["veteran"]), strict=True):
        seats.sit(draft, chair, player)
    draft.game.lesson = 0
    draft.pings.append(draft.call.by.id)  # which also brings them into the thread


def follow(game: Game, draft: Draft) -> None:
    """One idea an entry at most, so that each is read."""
    lesson = LESSONS[game.game]
    if game.lesson is not None and any(map(lesson.ideas[game.lesson].learnt, draft.events)):
        game.lesson += 1
        if game.lesson == len(lesson.ideas):
            game.lesson = None
            draft.events.append(LessonLearnt(game=game.game))


def do_it(acted: int, draft: Draft) -> None:
    """The lesson's button."""
    game = draft.running_game
    if game.lesson is None or game.chairs[0].acted != acted:
        raise Refusal("That button is out of date. Use the one on the last card.")
    *tries, last = LESSONS[game.game].ideas[game.lesson].orders
    for lines in tries:
        try:
            return turns.give_orders(parse(lines), draft)
        except Refusal:
            continue
    return turns.give_orders(parse(last), draft)
