"""Where a game stands."""

from collections.abc import Iterator

from referee.game.record import Game, Seat, Stage
from reports.card import Line, Small, Strong, marked
from reports.registry import PRESENTATIONS
from reports.wording.referee import PAUSES, pace_text, typed_faces
from reports.wording.rulings import marker_in_words
from rules.scenario import Differences
from rules.text.english import listed


def switch_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def differences(found: Differences) -> Iterator[Line]:
    """Lists a game's changed switches and tables, if it has any."""
    parts = [f"{name} {switch_text(value)}" for name, value in found.switches.items()]
    if found.tables:
        noun = "table" if len(found.tables) == 1 else "tables"
        parts.append(f"your {noun} for {listed(found.tables)}")
    if parts:
        yield f"Differs from the default: {', '.join(parts)}."


def outcome(game: Game) -> str:
    """Says how a game that is over ended."""
    result = game.result
    if result is None:
        return "ended with no winner"
    if not result.winners:
        return f"drawn: {result.way}"
    return f"won by {listed(_side_with_its_team(game, side) for side in result.winners)}: {result.way}"


def _side_with_its_team(game: Game, side: str) -> str:
    players = dict.fromkeys(seat.player.name for seat in game.team(side) if seat.player)
    return f"{game.seat(side).name} ({listed(players)})" if len(players) > 1 else game.seat(side).name


def who_sits(game: Game, seat: Seat) -> Line:
    units = f", with {game.command_of(seat.id)}" if game.mates_of(seat.id) else ""
    if seat.player:
        return Strong(seat.name), ": ", seat.player, " (open to a substitute)" if seat.offered else "", units
    return Strong(seat.name), ": free, so the referee plays it" if game.player_of(seat.id) else ": free", units


def markers(game: Game) -> Iterator[Line]:
    for marker in game.state.markers:
        yield f"🚩 {marker.called}: {marker_in_words(marker, PRESENTATIONS[game.game].turn_word)}"


def lobby(game: Game) -> Iterator[Line]:
    """Describes a game that has not started: its scenario, and each seat's forces."""
    presentation = PRESENTATIONS[game.game]
    if presentation.summary:
        yield "🏁 ", Strong(presentation.summary.how_to_win(game.scenario))
    if game.scenario.about:
        yield Small(game.scenario.about)
    yield from differences(game.differences)
    for side in game.side_ids:
        yield from (who_sits(game, seat) for seat in game.team(side))
        yield from presentation.roster(game.scenario, side)
    alike: dict[str, list[str]] = {}
    for offer in game.recruits:
        alike.setdefault(offer.about, []).append(offer.label)
    for about, names in alike.items():
        yield Strong(listed(names, "or")), f": {about}." if about else ""
    yield Small(*marked(presentation.roster_help))


def standing(game: Game, viewer: str | None) -> Iterator[Line]:
    """Describes a game at any stage, as a viewer may know it."""
    yield Strong(f"{game.rules.title}, on the {game.mode}")
    yield f"{game.scenario_name}. Referee: ", game.referee
    if game.stage is Stage.OVER:
        yield Strong(f"Over, {outcome(game)}")
    if game.started:
        yield from differences(game.differences)
    if game.clock.paused:
        yield f"⏳ {pace_text(game.clock.pace)}, paused: {PAUSES[game.clock.paused.reason]}."
    elif game.clock.pace:
        yield f"⏳ {pace_text(game.clock.pace)}."
    if not game.started:
        yield from lobby(game)
        return
    presentation, view = PRESENTATIONS[game.game], game.view(viewer)
    yield from presentation.situation(view)
    yield from markers(game)
    for side in game.side_ids:
        yield ""
        yield from (who_sits(game, seat) for seat in game.team(side))
        yield from presentation.forces(view, side)
    if game.typed_dice:
        yield "Typed dice waiting for the next roll: ", typed_faces(game.typed_dice)
