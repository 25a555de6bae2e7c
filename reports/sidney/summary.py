"""Sidney Street in a line or two: the goal, the score, and the news for a ping."""

from collections.abc import Iterator, Sequence

from rules.events import Event, Result
from rules.sidney import events
from rules.sidney.board import scenario as mapped
from rules.sidney.board.state import Board
from rules.sidney.board.street import EXIT
from rules.sidney.forces import Scenario, Side
from rules.sidney.state import Battle, Fate, Unit, spelt
from rules.sidney.tabletop.state import FreeShots, Tabletop
from rules.sidney.turns import ESCAPES_TO_WIN
from rules.text.english import counted, sentence

_LONGEST_NEWS = 120
_MOST_SENTENCES = 2
_LONGEST_SENTENCE = 80
"""Any longer might not fit in the news, beside the score."""
_LONGEST_NAMES = _LONGEST_SENTENCE - len("They lost ")
_MADE_BY_A_PLAYER = (events.March.MOVED, events.March.TURNED)


def _has_a_way_out(scenario: Scenario) -> bool:
    """Reads the map's text, since building the street is too slow for a lobby."""
    return not isinstance(scenario, mapped.Scenario) or EXIT in scenario.map


def how_to_win(scenario: Scenario) -> str:
    """Says what each side must do."""
    ways = f"holding out for {counted(scenario.move_limit, 'move')}"
    anarchists = sum(unit.figures for unit in scenario.units if unit.kind.side is Side.ANARCHISTS)
    if anarchists >= ESCAPES_TO_WIN and _has_a_way_out(scenario):
        ways += f" or getting {ESCAPES_TO_WIN} men away"
    return f"The Anarchists win by {ways}; the Authorities, by killing or capturing them all."


def headline(view: Battle, seat: str | None) -> str:
    """Gives the move, and the seat's goal with its progress."""
    if view.result:
        return f"Ended in move {view.round} · {_verdict(view.result, seat)}"
    if isinstance(view, Board) and view.deploying:
        return f"Setting up · {_goal(view, seat)}"
    return f"Move {view.round} of {view.move_limit} · {_goal(view, seat)}"


def _verdict(result: Result, seat: str | None) -> str:
    if not result.winners:
        return "A draw"
    return "You won" if seat in result.winners else f"The {result.winners[0].title()} won"


def _goal(view: Battle, seat: str | None) -> str:
    escaped = view.count(Side.ANARCHISTS, Fate.ESCAPED)
    left = view.count(Side.ANARCHISTS, Fate.STANDING, Fate.DUE)
    if seat == Side.AUTHORITIES:
        goal = "Stop the rest to draw" if escaped else "Stop every anarchist"
        return f"{goal} ({left} left)"
    can_escape = escaped + left >= ESCAPES_TO_WIN and (not isinstance(view, Board) or _has_a_way_out(view.scenario))
    if seat == Side.ANARCHISTS:
        return f"Hold out, or get {ESCAPES_TO_WIN} away ({escaped} so far)" if can_escape else "Hold out to the end"
    return f"{escaped} of {ESCAPES_TO_WIN} anarchists away" if can_escape else "The Anarchists must hold out"


def score(view: Battle, seat: str | None) -> str:
    """Gives each side's strength, the seat's own first."""
    sides = sorted(Side, key=lambda side: side != seat)
    return " · ".join(f"{'You' if side == seat else side.title()}: {strength(view, side)}" for side in sides)


def strength(view: Battle, side: Side) -> str:
    """Counts those standing, out of all who have come on so far."""
    due = view.count(side, Fate.DUE)
    standing = f"{view.count(side, Fate.STANDING)} of {view.count(side, *Fate) - due}"
    return f"{standing}, {due} to come" if due else standing


def news(happened: Sequence[Event], view: Battle, seat: str) -> str:
    """Tells a seat what matters most of what just happened, and then how it stands."""
    if view.result:
        return f"{_verdict(view.result, seat)}: {view.result.way}."
    side = Side(seat)
    ours, theirs = view.count(side, Fate.STANDING), view.count(side.enemy, Fate.STANDING)
    if isinstance(view, Board) and view.deploying:
        return f"Place your men, or keep them where they are. You have {ours} against {theirs}."
    standing = f"You have {ours} left against {theirs}."
    told: list[str] = []
    for item in _items(happened, view, side):
        if len(told) < _MOST_SENTENCES and len(" ".join([*told, item, standing])) <= _LONGEST_NEWS:
            told.append(item)
    return " ".join([*(told or [_uneventful(happened, view, side)]), standing])


def _items(happened: Sequence[Event], view: Battle, side: Side) -> Iterator[str]:
    """Gives a sentence for each thing worth a ping, the most pressing first."""
    if isinstance(view, Tabletop) and isinstance(view.question, FreeShots) and view.side is not side:
        yield "A bomb is lit, and you may shoot the thrower."
    yield from _losses(happened, view, side, "You")
    if escapes := [event for event in happened if isinstance(event, events.Escaped)]:
        yield f"{counted(escapes[-1].in_all, 'anarchist')} away, of the {ESCAPES_TO_WIN} needed."
    for event in happened:
        if isinstance(event, events.FireStarted):
            yield f"{sentence(event.building)} caught fire."
        elif isinstance(event, events.SmokeWarning) and view.side is side:
            when = "now" if event.turns_left <= 1 else f"by move {event.leave_by}"
            yield f"Get out of {event.building} {when}."
    yield from _losses(happened, view, side.enemy, "They")
    for event in happened:
        if isinstance(event, events.Arrived | events.Reinforced):
            yield f"{sentence(event.unit)} arrived."


def _lost_in(event: Event) -> Iterator[str]:
    """Gives the ids of those who fell, surrendered or fled."""
    for losses in events.losses_in(event):
        yield from losses.figures
    if isinstance(event, events.Surrendered | events.Fled):
        yield from event.ids


def _losses(happened: Sequence[Event], view: Battle, side: Side, subject: str) -> Iterator[str]:
    ids = dict.fromkeys(who for event in happened for who in _lost_in(event) if view.unit(who).side is side)
    lost = [figure for figure in view.figures(ids) if not figure.standing]  # a referee may have restored some
    names = spelt(lost) if any(figure.name for figure in lost) else ""
    if len(names) > _LONGEST_NAMES:
        names = ""
    match list(view.by_unit(lost)):
        case []:
            return
        case [(unit, _)] if names:
            yield _with_what_followed(f"{subject} lost {names}", unit)
        case [(unit, _)] if not unit.standing:
            yield f"{subject} lost the last of {unit.name}."
        case [(unit, _)]:
            shaken = f", who are {unit.markers.word}" if unit.markers else ""
            yield f"{subject} lost {len(lost)} of {unit.name}{shaken}."
        case _:
            yield f"{subject} lost {names or f'{len(lost)} men'}."


def _with_what_followed(loss: str, unit: Unit) -> str:
    """Ends a sentence on a unit's losses with the state that they left it in, if there is room."""
    followed = ""
    if not unit.standing:
        followed = f", the last of {unit.name}"
    elif unit.markers:
        followed = f"; {unit.name} {unit.markers.word}"
    return f"{loss}{followed}." if len(loss + followed) <= _LONGEST_SENTENCE else f"{loss}."


def _uneventful(happened: Sequence[Event], view: Battle, side: Side) -> str:
    """Says what the enemy did, when it came to nothing."""
    shots = [fired for event in happened for fired in events.shots_in(event) if view.unit(fired.firer).side is not side]
    if shots and not any(fired.roll.succeeded for fired in shots):
        return "They fired and missed."
    if any(view.unit(who).side is not side for event in happened for who in _movers_in(event)):
        return "They moved."
    return f"Move {view.round} of {view.move_limit}."


def _movers_in(event: Event) -> Sequence[str]:
    if isinstance(event, events.Marched) and event.how in _MADE_BY_A_PLAYER:
        return [who for who, _ in event.ends]
    return event.ids if isinstance(event, events.Moved) else ()
