"""The end of a turn, and victory, in either mode."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from rules.events import Event, GameWon, Result
from rules.model import Frozen
from rules.sniper.events import Harmed, SquadBroken, SquadMended
from rules.sniper.forces import Side
from rules.sniper.harm import Harm
from rules.sniper.state import Skirmish, Squad


class Ending(StrEnum):
    """The ways in which a game ends, which are the codes of its `Result`."""

    CONCEDED = "conceded"
    WIPED_OUT = "wiped_out"
    BOTH_WIPED_OUT = "both_wiped_out"
    AHEAD_AT_LIMIT = "ahead_at_limit"
    REACHED_OBJECTIVE = "reached_objective"
    CLEARED_OBJECTIVE = "cleared_objective"
    HELD_OBJECTIVE = "held_objective"
    DENIED_OBJECTIVE = "denied_objective"


_WAYS = {
    Ending.CONCEDED: "the other side conceded",
    Ending.WIPED_OUT: "no able enemy left",
    Ending.BOTH_WIPED_OUT: "nobody left on either side",
    Ending.AHEAD_AT_LIMIT: "ahead at the turn limit",
    Ending.REACHED_OBJECTIVE: "reached the objective",
    Ending.CLEARED_OBJECTIVE: "cleared the objective",
    Ending.HELD_OBJECTIVE: "held the objective",
    Ending.DENIED_OBJECTIVE: "kept the enemy from the objective",
}


class Hit(Frozen):
    """Harm that has been rolled, and has yet to take effect."""

    by: str
    target: str
    harm: Harm


def land(skirmish: Skirmish, hits: Iterable[Hit]) -> Iterator[Harmed]:
    """Makes hits take effect, credits the kills, and tells once of each man who was hurt."""
    hurt = {}
    for hit in hits:
        man = skirmish.man(hit.target)
        was_able = man.able
        man.suffer(hit.harm)
        if was_able and not man.able:
            skirmish.man(hit.by).kills += 1
        if hit.harm is not Harm.NONE:
            hurt[man.id] = man
    for man in hurt.values():
        yield Harmed(who=man.id, condition=man.condition, stunned=man.stunned and man.able)


def break_squads(squads: Iterable[Squad]) -> Iterator[SquadBroken]:
    """Breaks each squad that has lost half its men."""
    for squad in squads:
        if not squad.broken and 2 * len(squad.able) <= len(squad.men):
            squad.broken = True
            if squad.able:
                yield SquadBroken(squad=squad.name)


def mend_squads(squads: Iterable[Squad]) -> Iterator[SquadMended]:
    """Mends each broken squad that has more than half its men again."""
    for squad in squads:
        if squad.broken and 2 * len(squad.able) > len(squad.men):
            squad.broken = False
            yield SquadMended(squad=squad.name)


def end_if_wiped_out(skirmish: Skirmish) -> Iterator[Event]:
    """Ends the game if a side has no able man."""
    sides_left = [side for side in Side if skirmish.able(side)]
    if not sides_left:
        yield win(skirmish, None, Ending.BOTH_WIPED_OUT)
    elif len(sides_left) == 1:
        yield win(skirmish, sides_left[0], Ending.WIPED_OUT)


def fallen(skirmish: Skirmish, side: Side) -> int:
    """Counts a side's men who are down."""
    return len(skirmish.men_of(side)) - len(skirmish.able(side))


def win(skirmish: Skirmish, side: Side | None, ending: Ending) -> Event:
    """Ends the game with a win for `side`, or with None a draw."""
    winners = [side] if side else []
    skirmish.result = Result(winners=tuple(winners), way=_WAYS[ending], code=ending.value)
    return GameWon(result=skirmish.result, names=tuple(skirmish.side_names[winner] for winner in winners))
