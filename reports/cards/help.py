"""`/help`, and the welcome to a new server."""

from referee.game.people import Person
from referee.game.record import Game, Stage
from reports.card import Card, Line, Strong, marked
from reports.cards import buttons
from reports.cards.entry import add_choices
from reports.registry import PRESENTATIONS
from rules.registry import FIRST_GAME, TITLES


def welcome_card() -> Card:
    lines: list[Line] = [
        Strong("Umpire: a game master for skirmish games"),
        "I roll the dice, apply the rules, keep the books and show my working. Every roll is on record.",
        marked("Pick a game below, or use `/game new` in any channel or thread. `/help` always says what comes next."),
        marked("New to them? `/learn` is a five-minute guided game against the computer."),
    ]
    return Card(lines, buttons=[*map(buttons.new_game, TITLES), buttons.learn(FIRST_GAME)])


def help_card(game: Game | None, person: Person) -> Card:
    """Says what a person can do here, now."""
    if game is None:
        card = welcome_card()
        card.lines.append(
            marked("With no game: `/roll` rolls any dice, `/odds` gives a ruling, and `/rules` any rule.")
        )
        return card
    presentation = PRESENTATIONS[game.game]
    own = [game.seat(seat_id).name for seat_id in game.seats_of(person)]
    advice = []
    if game.stage is Stage.LOBBY:
        advice += [presentation.roster_help, "Then press Start, or use `/game start`."]
    else:
        advice += presentation.orders_help[game.mode]
        advice.append(
            "`/orders` takes a whole turn at once. `/game status` shows the forces, and `/game undo` takes back."
        )
    advice.append("`/rules` gives any rule, and `/audit log` everything that has happened.")
    if game.is_referee(person):
        advice.append(
            "As referee: `/referee dice` for real dice, `/referee set` to correct, `/referee act`, `/game end`."
        )
    lines: list[Line] = [
        Strong(f"{game.title}, on the {game.mode}"),
        f"You play: {', '.join(own)}." if own else marked("You have no seat. `/game join` takes a free one."),
        *map(marked, advice),
    ]
    card = Card(lines, presentation.colour)
    add_choices(card, game)
    return card
