"""The report on a finished game: its turning points, each figure's record, and the luck of the dice."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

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


class Clash(NamedTuple):
    round: int
    event: Event
    strikes: list[Strike]

    @property
    def downed(self) -> int:
        return _downed(self.strikes)


def _downed(strikes: Sequence[Strike]) -> int:
    return len([strike for strike in strikes if strike.downed])


def _clashes(game: Game, entries: Sequence[Entry]) -> list[Clash]:
    clashes: list[Clash] = []
    for entry in entries:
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


def _turning_points(clashes: Sequence[Clash], turn_word: str) -> Iterator[Line]:
    bloody = [clash for clash in clashes if clash.downed]
    if not bloody:
        return
    by_round: Counter[int] = Counter()
    for clash in bloody:
        by_round[clash.round] += clash.downed
    [(worst, fallen)] = by_round.most_common(1)
    heaviest = max((clash for clash in bloody if clash.round == worst), key=lambda clash: clash.downed)
    moments = {
        "First blood": bloody[0],
        f"The costliest {turn_word}, with {fallen} down": heaviest,
        "The last to fall": bloody[-1],
    }
    told: list[Clash] = []
    for title, clash in moments.items():
        if not any(clash is other for other in told):
            told.append(clash)
            yield f"{title}, {turn_word} {clash.round}. {headlines([clash.event])[0]}."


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
    standing = [entry for entry in entries if entry.n not in game.history.voided and entry.kind is not EntryKind.ROLL]
    clashes = _clashes(game, standing)
    presentation = PRESENTATIONS[game.game]
    ending = f"{sentence(status.outcome(game))}, in {presentation.turn_word} {game.state.round}."
    card = Card([Strong(f"Battle report: {game.scenario_name}"), ending], presentation.colour)
    add_choices(card, game)
    sections = {
        "Turning points": list(_turning_points(clashes, presentation.turn_word)),
        "Each figure's record": list(_records(clashes, presentation.own_names(game.state))),
        "Luck": luck_lines(tally(game, standing)),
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
