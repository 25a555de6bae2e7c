"""Swiss pairing: neighbours in the standings, and no rematch while another pairing can be found."""

from collections.abc import Sequence

from referee.campaigns.record import Entrant, Meeting

Pair = tuple[Entrant, Entrant]

_MOST_TRIES = 20_000


def pair(standings: Sequence[Entrant]) -> tuple[list[Pair], Entrant | None]:
    """Gives the battles, in seat order, and whoever has the bye: the lowest of those who have had fewest."""
    bye = min(reversed(standings), key=lambda entrant: entrant.byes) if len(standings) % 2 else None
    players = [entrant for entrant in standings if entrant is not bye]
    return [_seated(a, b) for a, b in _fewest_rematches(players)], bye


def _fewest_rematches(players: list[Entrant]) -> list[Pair]:
    """Pairs the players, allowing more earlier meetings only as it must. If that takes too long, neighbours meet."""
    tries_left = _MOST_TRIES

    def search(unpaired: list[Entrant], most_meetings: int) -> list[Pair] | None:
        nonlocal tries_left
        if not unpaired:
            return []
        first, *rest = unpaired
        for other in rest:
            if tries_left and len(_meetings(first, other)) <= most_meetings:
                tries_left -= 1
                others = search([entrant for entrant in rest if entrant is not other], most_meetings)
                if others is not None:
                    return [(first, other), *others]
        return None

    for most_meetings in range(len(players[0].met) + 1):
        if pairs := search(players, most_meetings):
            return pairs
    return list(zip(players[::2], players[1::2], strict=True))


def _meetings(a: Entrant, b: Entrant) -> list[Meeting]:
    return [meeting for meeting in a.met if meeting.opponent == b.person.id]


def _seated(a: Entrant, b: Entrant) -> Pair:
    """Orders a pair. Opponents who meet again swap sides, and else the first seat goes to whoever has had it less."""
    if meetings := _meetings(a, b):
        return (b, a) if meetings[-1].had_first_seat else (a, b)
    return (b, a) if _first_seat_surplus(b) < _first_seat_surplus(a) else (a, b)


def _first_seat_surplus(entrant: Entrant) -> int:
    return sum(1 if meeting.had_first_seat else -1 for meeting in entrant.met)
