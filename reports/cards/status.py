"""Where a game stands."""

from collections.abc import Iterator

from referee.game.record import Chair, Game, Stage
from reports.card import Line, Small, Strong, marked
from reports.registry import PRESENTATIONS
from reports.wording.referee import pace_text
from rules.text.english import listed


def _chair(game: Game, chair: Chair) -> Line:
    if chair.player:
        return Strong(chair.name), ": ", chair.player, " (open to a substitute)" * chair.offered
    return Strong(chair.name), ": free, so the referee plays it" if game.holder(chair.id) else ": free"


def _differences(game: Game) -> list[Line]:
    return [f"Differs from the default: {', '.join(game.differences)}."] if game.differences else []


def lobby(game: Game) -> Iterator[Line]:
    presentation = PRESENTATIONS[game.game]
    if game.state.about:
        yield game.state.about
    yield from _differences(game)
    for chair in game.chairs:
        yield _chair(game, chair)
        yield from presentation.roster(game.state, chair.id)
    yield Small(*marked(presentation.roster_help))


def standing(game: Game, viewer: str | None) -> Iterator[Line]:
    yield Strong(f"{game.rules.title}, on the {game.mode}")
    yield f"{game.scenario_name}. Referee: ", game.referee
    if game.stage is Stage.OVER:
        result = game.state.result if game.started else None
        winners = listed(game.chair(seat).name for seat in result.winners) if result else ""
        outcome = f"{f'won by {winners}' if winners else 'drawn'}: {result.way}" if result else "ended with no winner"
        yield Strong(f"Over, {outcome}")
    if game.started:
        yield from _differences(game)
    if game.pace or game.paused:
        yield f"⏳ {pace_text(game.pace)}" + (f", paused: {game.paused.why}." if game.paused else ".")
    if not game.started:
        yield from lobby(game)
        return
    presentation, view = PRESENTATIONS[game.game], game.view(viewer)
    yield from presentation.situation(view)
    for chair in game.chairs:
        yield ""
        yield _chair(game, chair)
        yield from presentation.forces(view, chair.id)
    if game.typed:
        yield f"Typed dice waiting for the next roll: {' '.join(str(typed.face) for typed in game.typed)}."
