"""Swiss pairing: neighbours in the standings, and no rematch while another pairing can be found."""

from collections.abc import Sequence

from referee.campaigns.record import Entrant

Pair = tuple[Entrant, Entrant]

_MOST_TRIES = 20_000


def pair(standings: Sequence[Entrant]) -> tuple[list[Pair], Entrant | None]:
    """The battles, in seat order, and whoever has the bye: the lowest of those who have had fewest."""
    bye = min(reversed(standings), key=lambda entrant: entrant.byes) if len(standings) % 2 else None
    players = [entrant for entrant in standings if entrant is not bye]
    tries = iter(range(_MOST_TRIES))

    def search(left: list[Entrant], most_meetings: int) -> list[Pair] | None:
        if not left:
            return []
        first, *rest = left
        for other in rest:
            if len(_meetings(first, other)) <= most_meetings and next(tries, None) is not None:
                others = search([entrant for entrant in rest if entrant is not other], most_meetings)
                if others is not None:
                    return [(first, other), *others]
        return None

    found = (search(players, meetings) for meetings in range(len(players[0].met) + 1))
    pairs = next((pairs for pairs in found if pairs), list(zip(players[::2], players[1::2], strict=True)))
    return [_seated(*pair) for pair in pairs], bye


def _meetings(a: Entrant, b: Entrant) -> list[bool]:
    return [first for opponent, first in a.met if opponent == b.person.id]


def _seated(a: Entrant, b: Entrant) -> Pair:
    """Opponents who meet again swap sides. Otherwise the first seat goes to whoever has had it less."""
    if meetings := _meetings(a, b):
        return (b, a) if meetings[-1] else (a, b)
    firsts = [sum(1 if first else -1 for _, first in entrant.met) for entrant in (a, b)]
    return (b, a) if firsts[1] < firsts[0] else (a, b)
