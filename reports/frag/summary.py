"""Frag in a line or two: how to win, who is winning, and what has just happened."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from rules.events import Corrected, Event
from rules.frag import events
from rules.frag.firing import Damage
from rules.frag.forces import LAST_MAN_STANDING, Scenario
from rules.frag.state import Arena
from rules.text.english import counted, sentence, shortened

_PHONE_LINE = 45
_LONGEST_NAME = 16
"""Longer names are cut, so that three fit in a notification."""
_MOST_SCORES = 4
_HELD_UP: dict[events.AboutTo, str] = {
    "attack": "is about to attack",
    "shoot": "is about to shoot",
    "end_turn": "is about to end the turn",
}


class Side(NamedTuple):
    """A team, or a fighter who has none."""

    name: str
    score: int
    """Lives in Last Man Standing, and otherwise frags."""
    out: bool
    yours: bool


class Weight(IntEnum):
    """How much an event matters to the seat that is told of it, least first."""

    TURN_ENDED = auto()
    MOVED = auto()
    EQUIPPED = auto()
    CAMPED = auto()
    CORRECTED = auto()
    CARD_TO_HEED = auto()
    SHOT = auto()
    WOUND = auto()
    HELD_UP = auto()
    YOUR_SHOT = auto()
    SHOT_AT_YOU = auto()
    FRAG = auto()
    WOUND_BY_YOU = auto()
    YOUR_WOUND = auto()
    FRAG_BY_YOU = auto()
    YOUR_FALL = auto()


def how_to_win(scenario: Scenario) -> str:
    """Says what wins a scenario, to someone who may not know what a frag is."""
    if scenario.variant == LAST_MAN_STANDING:
        return f"Be the last one standing. Everyone has {counted(scenario.lives, 'life', 'lives')}."
    who = "team" if scenario.variant == "teams" else "fighter"
    return f"Each kill scores a frag. The first {who} to {counted(scenario.frags_to_win, 'frag')} wins."


def headline(arena: Arena, seat: str | None) -> str:
    """Gives the round and the goal, which is the same for every seat."""
    if arena.result:
        return f"Round {arena.round} · Game over"
    if arena.counts_lives:
        goal = "Last one standing wins"
    else:
        first = "First team" if arena.variant == "teams" else "First"
        goal = f"{first} to {counted(arena.frags_to_win, 'frag')} wins"
    return f"Round {arena.round} of {arena.round_limit} · {goal}"


def score(arena: Arena, seat: str | None) -> str:
    """Gives the viewer's score, then as many of the leaders' as fit on a line."""
    sides = sorted(_sides(arena, seat), key=lambda side: not side.yours)
    scores = [f"{sentence(side.name) if side.yours else side.name} {_tally(side)}" for side in sides]
    heading = "Lives" if arena.counts_lives else "Frags"
    for shown in range(min(len(scores), _MOST_SCORES), 1, -1):
        rest = [f"{len(scores) - shown} more"] if shown < len(scores) else []
        line = f"{heading}: {' · '.join(scores[:shown] + rest)}"
        if len(line) <= _PHONE_LINE:
            return line
    return f"{heading}: {' · '.join(scores[:2])}"


def news(happened: Sequence[Event], arena: Arena, seat: str) -> str:
    """Tells a seat the one thing that matters most to it, and then who leads."""
    you = next((fighter.name for fighter in arena.fighters if fighter.id == seat), None)
    stories = [story for event in happened for story in _stories(event, you)]
    if happened and isinstance(last := happened[-1], events.HeldUp) and last.name != you:
        stories.append((Weight.HELD_UP, f"{_short(last.name)} {_HELD_UP.get(last.about_to, 'is on the move')}."))
    standing = _standing(arena, seat)
    if not stories:
        return standing
    _, story = max(reversed(stories), key=lambda story: story[0])  # of equals, the latest
    return f"{story} {standing}"


def _short(name: str) -> str:
    return shortened(name, _LONGEST_NAME)


def _tally(side: Side) -> str:
    return "out" if side.out else str(side.score)


def _sides(arena: Arena, seat: str | None) -> list[Side]:
    """Lists the sides, the leader first and any that are out of the game last."""
    sides = []
    for side in dict.fromkeys(fighter.side for fighter in arena.fighters):
        members = [fighter for fighter in arena.fighters if fighter.side == side]
        first = members[0]
        yours = any(fighter.id == seat for fighter in members)
        if first.team:
            name = "your team" if yours else f"Team {first.team}"
        else:
            name = "you" if yours else _short(first.name)
        points = arena.lives - first.deaths if arena.counts_lives else arena.frags_of(side)
        sides.append(Side(name, points, out=all(fighter.out for fighter in members), yours=yours))
    return sorted(sides, key=lambda side: (side.out, -side.score))


def _standing(arena: Arena, seat: str) -> str:
    """Says who has won, or who leads. The viewer is compared with the best of the others."""
    sides = _sides(arena, seat)
    if arena.result:
        if not arena.result.winners:
            return "The game is drawn."
        winner = arena.fighter(arena.result.winners[0])
        if seat in arena.result.winners:
            return "Your team won." if winner.team else "You won."
        return f"Team {winner.team} won." if winner.team else f"{_short(winner.name)} won."
    playing = [side for side in sides if not side.out]
    best = playing[0]
    leaders = [side for side in playing if side.score == best.score]
    if len(leaders) == len(playing) and not arena.counts_lives and not best.score:
        return "No frags yet."
    each = counted(best.score, "life", "lives") if arena.counts_lives else counted(best.score, "frag")
    if len(leaders) == len(playing):
        return f"Level at {each} each."
    yours = next((side for side in playing if side.yours), None)
    if len(leaders) > 1:
        if yours in leaders:
            return f"You share the lead with {each}."
        return f"{len(leaders)} others share the lead with {each}."
    unit = " in lives" if arena.counts_lives else ""
    if best.yours:
        leads = "Your team leads" if arena.variant == "teams" else "You lead"
        return f"{leads} {best.score}–{playing[1].score}{unit}."
    if yours:
        return f"{best.name} leads {yours.name} {best.score}–{yours.score}{unit}."
    return f"{best.name} leads {best.score}–{playing[1].score}{unit}."


def _stories(event: Event, you: str | None) -> Iterator[tuple[Weight, str]]:
    """Yields a sentence for an event that is worth one. `you` is the name of the viewer's fighter."""

    def subject(name: str) -> str:
        return "You" if name == you else _short(name)

    def victim(name: str) -> str:
        return "you" if name == you else _short(name)

    match event:
        case events.Fragged(by=None):
            weight = Weight.YOUR_FALL if event.name == you else Weight.FRAG
            yield weight, f"{subject(event.name)} fell, and nobody scored."
        case events.Fragged(by=str(by)):
            weight = {event.name: Weight.YOUR_FALL, by: Weight.FRAG_BY_YOU}.get(you or "", Weight.FRAG)
            for_good = " out of the game" if event.out else ""
            yield weight, f"{subject(by)} {'put' if event.out else 'fragged'} {victim(event.name)}{for_good}."
        case events.Attacked():
            yield _attack_weight(event, you), _attack(subject(event.attacker), victim(event.target), event.damage)
        case events.Burnt() if event.damage.lost:
            yield Weight.YOUR_WOUND if event.name == you else Weight.WOUND, f"Acid burnt {victim(event.name)}."
        case Corrected():
            yield Weight.CORRECTED, "The referee made a correction."
        case events.Decreed():
            weight = Weight.YOUR_WOUND if event.name == you else Weight.WOUND
            yield weight, f"The referee {event.fate} {victim(event.name)}."
        case events.Boosted(target=str(target)) if target == you:
            yield Weight.CARD_TO_HEED, f"{_short(event.name)} played the {_short(event.card)} on you."
        case _:
            yield from _quiet_stories(event, you)


def _attack(attacker: str, target: str, damage: Damage | None) -> str:
    if damage is None:
        return f"{attacker} missed {target}."
    if damage.lost:
        return f"{attacker} wounded {target}."
    return f"{attacker} hit {target}, but did no harm."


def _attack_weight(event: events.Attacked, you: str | None) -> Weight:
    wounded = event.damage is not None and event.damage.lost > 0
    if event.target == you:
        return Weight.YOUR_WOUND if wounded else Weight.SHOT_AT_YOU
    if event.attacker == you:
        return Weight.WOUND_BY_YOU if wounded else Weight.YOUR_SHOT
    return Weight.WOUND if wounded else Weight.SHOT


def _quiet_stories(event: Event, you: str | None) -> Iterator[tuple[Weight, str]]:
    """Yields what another fighter did that harmed nobody. The viewer needs no telling of their own."""
    if getattr(event, "name", None) == you:
        return
    match event:
        case events.TurnEnded() if event.reserve and event.attacks:
            yield Weight.CAMPED, f"{_short(event.name)} is camping, ready to shoot."
        case events.TurnEnded():
            yield Weight.TURN_ENDED, f"{_short(event.name)}'s turn is over."
        case events.TextPlayed():
            yield Weight.CARD_TO_HEED, f"{_short(event.name)} played a card for the referee to rule on."
        case events.CardPlayed() | events.Boosted():
            yield Weight.EQUIPPED, f"{_short(event.name)} played the {_short(event.card)}."
        case events.Took(weapon=str(weapon)):
            yield Weight.EQUIPPED, f"{_short(event.name)} picked up the {_short(weapon)}."
        case events.PowerUp() if event.roll.succeeded:
            yield Weight.EQUIPPED, f"{_short(event.name)} found a card."
        case events.Walked() | events.Moved():
            yield Weight.MOVED, f"{_short(event.name)} moved."
