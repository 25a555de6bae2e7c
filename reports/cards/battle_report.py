"""The battle report, and the whole game as an animation with the fog lifted."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from referee.game.record import Game
from referee.journal import replay
from referee.journal.luck import tally
from referee.journal.trail import Entry
from reports.card import Card, File, Illustration, Line, Strong
from reports.cards.luck import luck_lines
from reports.pictures import drawing
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import Strike, headlines
from rules.events import Event
from rules.protocol import ALL_SEEING
from rules.text.english import counted, listed

_MOST_FRAMES = 60
_LARGEST = 8 * 2**20


class Clash(NamedTuple):
    round: int
    event: Event
    strikes: list[Strike]

    @property
    def downed(self) -> int:
        return sum(strike.downed for strike in self.strikes)


def _clashes(game: Game, entries: Sequence[Entry]) -> list[Clash]:
    clashes: list[Clash] = []
    for entry in entries:
        if entry.n not in game.voided and entry.body["kind"] != "roll":
            for event in entry.events():
                strikes = list(PRESENTATIONS[game.game].strikes(event))
                if strikes and strikes[0].by:
                    clashes.append(Clash(entry.body["round"] or 1, event, strikes))
                elif strikes:
                    _credit_last_hit(clashes, strikes[0].target)
    return clashes


def _credit_last_hit(clashes: Sequence[Clash], fallen: str) -> None:
    hits = [(c.strikes, n) for c in clashes for n, s in enumerate(c.strikes) if s.hit and s.target == fallen]
    if hits and not any(strikes[n].downed for strikes, n in hits):
        strikes, n = hits[-1]
        strikes[n] = strikes[n]._replace(downed=True)


def _turning_points(clashes: Sequence[Clash]) -> Iterator[Line]:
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
        f"The costliest round, with {fallen} down": heaviest,
        "The last to fall": bloody[-1],
    }
    yield Strong("Turning points")
    told: list[Clash] = []
    for title, clash in moments.items():
        if not any(clash is other for other in told):
            told.append(clash)
            yield f"{title}, round {clash.round}. {headlines([clash.event])[0]}."


def _records(clashes: Sequence[Clash]) -> Iterator[Line]:
    strikes = [strike for clash in clashes for strike in clash.strikes]
    figures = sorted({strike.by for strike in strikes} | {strike.target for strike in strikes if strike.downed})
    if figures:
        yield Strong("Each figure's record")
    for figure in sorted(figures, key=lambda f: -sum(strike.downed for strike in strikes if strike.by == f)):
        own = [strike for strike in strikes if strike.by == figure]
        facts = f"{sum(s.hit for s in own)} of {counted(len(own), 'attack')} hit, {sum(s.downed for s in own)} down"
        felled = listed(dict.fromkeys(strike.by for strike in strikes if strike.target == figure and strike.downed))
        yield f"{figure}: {facts if own else 'never attacked'}" + (f"; fell to {felled}" if felled else "")


def _animation(game: Game, entries: Sequence[Entry]) -> bytes | None:
    """None if the rules have changed so that the game no longer replays."""
    rules, views, shown = game.rules, list[Any](), None
    try:
        for frame in replay.frames(rules, ((entry.body, entry.secret) for entry in entries)):
            view = rules.view(frame.state, ALL_SEEING)
            if frame.n not in game.voided and (layout := rules.layout(view)) != shown:
                views.append(view)
                shown = layout
    except replay.Diverged:
        return None
    most = _MOST_FRAMES
    while True:
        every = -(-len(views) // most)
        chosen = [*views[:-1:every], views[-1]]
        data = _gif(
            [PRESENTATIONS[game.game].illustrate(view, PRESENTATIONS[game.game].whole_board) for view in chosen]
        )
        if len(data) <= _LARGEST or most == 1:
            return data
        most //= 2


def _gif(boards: Sequence[Illustration]) -> bytes:
    pictures = [board.picture() for board in boards]
    size = max(picture.width for picture in pictures), max(picture.height for picture in pictures)
    frames = []
    while pictures:
        frames.append(frame := drawing.blank(size))
        frame.paste(pictures.pop(0))
    output, pauses = io.BytesIO(), [900] * (len(frames) - 1) + [4000]
    frames[0].save(output, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0, optimize=False)
    return output.getvalue()


def report_card(game: Game, entries: Sequence[Entry]) -> Card:
    """Only for a game that is over."""
    result, clashes = game.state.result, _clashes(game, entries)
    winners = listed(game.chair(seat).name for seat in result.winners) if result else ""
    outcome = f"{f'Won by {winners}' if winners else 'Drawn'}: {result.way}" if result else "Ended with no winner"
    card = Card([Strong(f"Battle report: {game.scenario_name}"), f"{outcome}, in round {game.state.round}."])
    card.colour = PRESENTATIONS[game.game].colour
    luck = luck_lines(tally(game, entries))
    for section in (list(_turning_points(clashes)), list(_records(clashes)), [Strong("Luck"), *luck] if luck else []):
        card.lines += ["", *section] if section else []
    if game.mode == "board":
        if animation := _animation(game, entries):
            card.files.append(File("replay.gif", animation, "The whole game, move by move, with nothing hidden."))
        else:
            card.lines += ["", "There is no animation, because the rules have changed since this game was played."]
    return card
