"""The report on a finished game: its turning points, each figure's record, and the luck of the dice."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from referee.game.record import Game
from referee.journal.entry import Entry, EntryKind
from referee.journal.luck import tally
from referee.journal.replay import Diverged
from reports.card import Card, File, Line, Strong
from reports.cards import status
from reports.cards.entry import add_choices
from reports.cards.luck import luck_lines
from reports.pictures.animation import animation
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import Strike, headlines
from rules.events import Event
from rules.text.english import counted, listed, sentence
from rules.text.names import with_name

Why = Literal["first", "costliest", "last"]


class Clash(NamedTuple):
    round: int
    event: Event
    strikes: list[Strike]

    @property
    def downed(self) -> int:
        return _downed(self.strikes)


class TurningPoint(NamedTuple):
    why: Why
    clash: Clash
    down_that_round: int


def _downed(strikes: Sequence[Strike]) -> int:
    return len([strike for strike in strikes if strike.downed])


def _standing(game: Game, entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.n not in game.history.voided and entry.kind is not EntryKind.ROLL]


def clashes_in(game: Game, entries: Sequence[Entry]) -> list[Clash]:
    """Gives every attack of a game that was not undone."""
    clashes: list[Clash] = []
    for entry in _standing(game, entries):
        for event in entry.events():
            strikes = list(PRESENTATIONS[game.game].strikes(event))
            if strikes and strikes[0].by:
                clashes.append(Clash(entry.round or 1, event, strikes))
            elif strikes:
                _credit_last_hit(clashes, strikes[0].target)
    return clashes


def _credit_last_hit(clashes: Sequence[Clash], fallen: str) -> None:
    """Puts a fall that was told apart from its attack down to the last hit on that figure."""
    hits = []
    for clash in clashes:
        for index, strike in enumerate(clash.strikes):
            if strike.hit and strike.target == fallen:
                if strike.downed:
                    return
                hits.append((clash.strikes, index))
    if hits:
        strikes, index = hits[-1]
        strikes[index] = strikes[index]._replace(downed=True)


def turning_points(clashes: Sequence[Clash]) -> list[TurningPoint]:
    """Picks first blood, the heaviest blow of the costliest round, and the last fall, but no clash twice."""
    bloody = [clash for clash in clashes if clash.downed]
    if not bloody:
        return []
    by_round: Counter[int] = Counter()
    for clash in bloody:
        by_round[clash.round] += clash.downed
    [(worst, _)] = by_round.most_common(1)
    heaviest = max((clash for clash in bloody if clash.round == worst), key=lambda clash: clash.downed)
    moments: dict[Why, Clash] = {"first": bloody[0], "costliest": heaviest, "last": bloody[-1]}
    points: list[TurningPoint] = []
    for why, clash in moments.items():
        if not any(clash is point.clash for point in points):
            points.append(TurningPoint(why, clash, by_round[clash.round]))
    return points


def turning_point_line(point: TurningPoint, turn_word: str) -> str:
    titles = {
        "first": "First blood",
        "costliest": f"The costliest {turn_word}, with {point.down_that_round} down",
        "last": "The last to fall",
    }
    return f"{titles[point.why]}, {turn_word} {point.clash.round}. {headlines([point.clash.event])[0]}."


def _records(clashes: Sequence[Clash], names: Mapping[str, str]) -> Iterator[Line]:
    """Gives a line for each figure that attacked or fell, the deadliest first."""
    attacks: dict[str, list[Strike]] = {}
    felled_by: dict[str, list[str]] = {}
    for clash in clashes:
        for strike in clash.strikes:
            attacks.setdefault(strike.by, []).append(strike)
            if strike.downed:
                felled_by.setdefault(strike.target, []).append(strike.by)
    for figure in sorted({*attacks, *felled_by}, key=lambda figure: (-_downed(attacks.get(figure, [])), figure)):
        called = with_name(figure, names.get(figure))
        line = f"{called}: never attacked"
        if own := attacks.get(figure):
            hits = [strike for strike in own if strike.hit]
            line = f"{called}: {len(hits)} of {counted(len(own), 'attack')} hit, {_downed(own)} down"
        if figure in felled_by:
            victors = [with_name(by, names.get(by)) for by in dict.fromkeys(felled_by[figure])]
            line += f"; fell to {listed(victors)}"
        yield line


def report_card(game: Game, entries: Sequence[Entry]) -> Card:
    """Makes the report, which lifts the fog, and so is only for a game that is over."""
    clashes = clashes_in(game, entries)
    presentation = PRESENTATIONS[game.game]
    ending = f"{sentence(status.outcome(game))}, in {presentation.turn_word} {game.state.round}."
    card = Card([Strong(f"Battle report: {game.scenario_name}"), ending], presentation.colour)
    add_choices(card, game)
    sections: dict[str, Sequence[Line]] = {
        "Turning points": [turning_point_line(point, presentation.turn_word) for point in turning_points(clashes)],
        "Each figure's record": list(_records(clashes, presentation.own_names(game.state))),
        "Luck": luck_lines(tally(game, _standing(game, entries))),
    }
    for heading, lines in sections.items():
        if lines:
            card.lines += ["", Strong(heading), *lines]
    if game.rules.has_board:
        try:
            if gif := animation(game, entries):
                card.files.append(File("replay.gif", gif, "The whole game, move by move, with nothing hidden."))
        except Diverged:
            card.lines += ["", "There is no animation, because the rules have changed since this game was played."]
    return card
