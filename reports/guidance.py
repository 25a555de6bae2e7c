"""Cards that tell a person where they stand and what they can do."""

from referee.game import Game, Person, Stage
from reports import buttons, posts, status
from reports.card import Button, Card, Line, Strong, marked
from reports.registry import PRESENTATIONS
from rules.registry import RULESETS, TITLES


def _start_buttons() -> list[Button]:
    return [buttons.new_game(game, "board" if (game, "board") in RULESETS else "tabletop") for game in TITLES]


def welcome_card() -> Card:
    lines: list[Line] = [
        Strong("Umpire: a game master for skirmish games"),
        "I roll the dice, apply the rules, keep the books and show my working. Every roll is on record.",
        marked("Pick a game below, or use `/game new` in any channel or thread. `/help` always says what comes next."),
    ]
    return Card(lines, buttons=_start_buttons())


def status_card(game: Game, viewer: str | None = None) -> Card:
    card = Card(list(status.standing(game, viewer)), PRESENTATIONS[game.game].colour)
    return _with_whats_next(card, game)


def _with_whats_next(card: Card, game: Game) -> Card:
    if game.stage is Stage.LOBBY:
        card.buttons += buttons.lobby(game)
    elif decisions := game.pending:
        card.lines += ["", *posts.waiting(game, decisions)]
        card.buttons += buttons.answers(game, decisions)
    return card


def help_card(game: Game | None, person: Person) -> Card:
    if game is None:
        card = welcome_card()
        card.lines.append(
            marked("With no game: `/roll` rolls any dice, `/odds` gives a ruling, and `/rules` any rule.")
        )
        return card
    presentation = PRESENTATIONS[game.game]
    seats = [game.chair(seat).name for seat in game.seats_of(person)]
    lines: list[Line] = [Strong(f"{game.rules.title}, on the {game.mode}")]
    lines.append(
        f"You play: {', '.join(seats)}." if seats else marked("You have no seat. `/game join` takes a free one.")
    )
    if game.stage is Stage.LOBBY:
        lines += [marked(presentation.roster_help), marked("Then press Start, or use `/game start`.")]
    else:
        lines += map(marked, presentation.orders_help[game.mode])
        lines.append(marked("`/orders` takes a whole turn at once. `/game status` shows the forces."))
    lines.append(marked("`/rules` gives any rule, and `/audit log` everything that has happened."))
    if person.id == game.referee.id:
        lines.append(
            marked("As referee: `/referee dice` for real dice, `/referee set` to correct, `/referee act`, `/game end`.")
        )
    return _with_whats_next(Card(lines, presentation.colour), game)
