"""The private answers to `/game status`, `board`, `list`, `clock` and `notify`, and to `/referee view`."""

from referee.clocks.quiet_hours import Preferences
from referee.game.people import Person
from referee.game.record import Game
from reports import own_map
from reports.card import Card, Line, Moment, Place, Span, Strong, marked
from reports.cards import status
from reports.cards.entry import add_choices, waiting
from reports.pictures.scene import Focus
from reports.registry import PRESENTATIONS
from reports.wording.referee import PAUSES, pace_text
from rules.protocol import ALL_SEEING
from rules.refusal import Refusal
from rules.text.spans import Command, InDiscord


def status_card(game: Game, viewer: str | None = None) -> Card:
    card = Card(list(status.standing(game, viewer)), PRESENTATIONS[game.game].colour)
    add_choices(card, game)
    return card


def board_card(game: Game, viewer: str | None, around: str | None = None) -> Card:
    if bare_map := own_map.preview(game):
        return Card([Strong(game.scenario_name)], PRESENTATIONS[game.game].colour, illustration=bare_map)
    if not game.rules.has_board and not own_map.has_a_picture(game):
        raise Refusal(
            "This game is on your own table, so I have no board to show. ", Command("game status"), " has the books."
        )
    if not game.started:
        how = InDiscord("Press Start, or use ", "Type ")
        raise Refusal("The board is laid out when the game starts. ", how, Command("game start"), ".")
    presentation, view = PRESENTATIONS[game.game], game.view(viewer)
    card = Card([Strong(game.scenario_name), *presentation.situation(view)], presentation.colour)
    card.illustration = own_map.board_of(game, view, Focus(around, viewer and game.side_of(viewer)))
    return card


def referees_card(game: Game, seat_id: str | None) -> Card:
    """Shows one seat's view, or with None everything."""
    presentation = PRESENTATIONS[game.game]
    card = Card(list(status.standing(game, seat_id or ALL_SEEING)), presentation.colour)
    if game.rules.has_board and game.started:
        for seat in game.sides:
            if seat_id is None or game.side_of(seat_id) == seat.id:
                card.lines += ["", Strong(f"What {seat.name} knows"), *presentation.secrets(game.view(seat.id))]
    if game.started:
        card.illustration = own_map.board_of(game, game.view(seat_id or ALL_SEEING))
    return card


def games_card(games: list[tuple[int, Game]], person: Person) -> Card:
    """Lists a person's games, each with its channel."""
    if not games:
        return Card([marked("You are in no game on this server. `/game new` opens one.")])
    lines: list[Line] = [Strong("Your games on this server")]
    for channel_id, game in games:
        lines.append((Place(channel_id), f" {game.title}: ", *_stage_for(game, person)))
    return Card(lines)


def _stage_for(game: Game, person: Person) -> list[Span]:
    if game.clock.paused:
        return [f"paused, as {PAUSES[game.clock.paused.reason]}"]
    if not game.started:
        return ["not started"]
    spans: list[Span] = [Strong("your turn") if game.waits_for(person) else game.waiting_for]
    if own := [deadline.at for deadline in game.clock.deadlines if deadline.seat in game.seats_of(person)]:
        spans += [", until ", Moment(min(own))]
    return spans


def clock_card(game: Game) -> Card:
    heading = f"The clock: {pace_text(game.clock.pace)}"
    if game.clock.paused:
        heading += ", paused"
    advice = marked("The referee changes it with `/game clock time:36h`.")
    return Card([Strong(heading), *waiting(game, game.pending), advice])


def preferences_card(wishes: Preferences, now: int) -> Card:
    card = Card([Strong(f"Pings are {'on' if wishes.pings else 'off'}, in all your games")])
    if wishes.quiet is None:
        card.lines.append("No quiet hours.")
    else:
        hours = " to ".join(f"{minute // 60:02}:{minute % 60:02}" for minute in wishes.quiet)
        card.lines.append(f"Quiet hours: {hours}. A ping then waits until they end.")
    card.lines.append(f"I go by {wishes.zone_name} time, in which it is now {wishes.local_time(now):%H:%M on %A}.")
    if wishes.quiet and wishes.zone == "UTC":
        card.lines.append(marked("For your own time zone, add such as `zone:Paris`."))
    return card
