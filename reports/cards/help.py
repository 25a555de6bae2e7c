"""Cards that tell a person where they stand and what they can do."""

from referee.clocks.quiet_hours import Preferences
from referee.game.orders import waiting_for
from referee.game.people import Person
from referee.game.record import Game, Stage
from reports.card import Button, Card, Line, Moment, Place, Strong, marked
from reports.cards import buttons, status
from reports.cards import entry as entry_cards
from reports.registry import PRESENTATIONS
from reports.wording.referee import pace_text
from rules.protocol import ALL_SEEING
from rules.refusal import Refusal
from rules.registry import TITLES


def _start_buttons() -> list[Button]:
    return [buttons.new_game(game, "board") for game in TITLES]


def welcome_card() -> Card:
    lines: list[Line] = [
        Strong("Umpire: a game master for skirmish games"),
        "I roll the dice, apply the rules, keep the books and show my working. Every roll is on record.",
        marked("Pick a game below, or use `/game new` in any channel or thread. `/help` always says what comes next."),
    ]
    lines.append(marked("New to them? `/learn` is a five-minute guided game against the computer."))
    return Card(lines, buttons=[*_start_buttons(), buttons.learn("frag")])


def status_card(game: Game, viewer: str | None = None) -> Card:
    card = Card(list(status.standing(game, viewer)), PRESENTATIONS[game.game].colour)
    entry_cards.add_choices(card, game)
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
        lines.append(
            marked(
                "`/orders` takes a whole turn at once. `/game status` shows the forces, and `/game undo` takes back."
            )
        )
    lines.append(marked("`/rules` gives any rule, and `/audit log` everything that has happened."))
    if person.id == game.referee.id:
        lines.append(
            marked("As referee: `/referee dice` for real dice, `/referee set` to correct, `/referee act`, `/game end`.")
        )
    card = Card(lines, presentation.colour)
    entry_cards.add_choices(card, game)
    return card


def board_card(game: Game, viewer: str | None, around: str | None = None) -> Card:
    if game.mode != "board":
        raise Refusal("This game is on your own table, so I have no board to show. /game status has the books.")
    if not game.started:
        raise Refusal("The board is laid out when the game starts. Press Start, or use /game start.")
    presentation, view = PRESENTATIONS[game.game], game.view(viewer)
    card = Card([Strong(game.scenario_name), *presentation.situation(view)], presentation.colour)
    card.illustration = presentation.illustrate(view, around)
    return card


def referees_card(game: Game, seat: str | None) -> Card:
    """One seat's view, or with None everything."""
    presentation = PRESENTATIONS[game.game]
    card = Card(list(status.standing(game, seat or ALL_SEEING)), presentation.colour)
    if game.mode == "board":
        for chair in [game.chair(seat)] if seat else game.chairs:
            card.lines += ["", Strong(f"What {chair.name} knows"), *presentation.secrets(game.view(chair.id))]
        card.illustration = presentation.illustrate(game.view(seat or ALL_SEEING), None)
    return card


def games_card(games: list[tuple[int, Game]], person: Person) -> Card:
    lines: list[Line] = [Strong("Your games on this server")]
    for channel_id, game in games:
        mine = [deadline.at for deadline in game.deadlines if deadline.seat in game.seats_of(person)]
        due = (", until ", Moment(min(mine))) if mine and not game.paused else ()
        stage = f"paused, as {game.paused.why}" if game.paused else waiting_for(game) if game.started else "not started"
        lines.append(
            (
                Place(channel_id),
                f" {game.rules.title}: ",
                Strong("your turn") if game.waits_for(person) and not game.paused else stage,
                *due,
            )
        )
    return Card(lines if games else [marked("You are in no game on this server. `/game new` opens one.")])


def clock_card(game: Game) -> Card:
    lines: list[Line] = [Strong(f"The clock: {pace_text(game.pace)}{', paused' * bool(game.paused)}")]
    return Card(
        [
            *lines,
            *entry_cards.waiting(game, game.pending),
            marked("The referee changes it with `/game clock time:36h`."),
        ]
    )


def preferences_card(wishes: Preferences) -> Card:
    hours = " to ".join(f"{minute // 60:02}:{minute % 60:02}" for minute in wishes.quiet or ())
    quiet = f"Quiet hours: {hours}, {wishes.zone_name} time. A ping then waits until they end."
    card = Card([Strong(f"Pings are {'on' if wishes.pings else 'off'}, in all your games")])
    card.lines.append(quiet if hours else "No quiet hours.")
    if hours and wishes.zone == "UTC":
        card.lines.append(marked("For your own time zone, add such as `zone:Paris`."))
    return card
