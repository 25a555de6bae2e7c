"""A whole panel, with an id for each control, and finding again the button that an id stands for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from referee.game.record import Game
from reports import button_ids as ids
from reports.card import Board, Button, CampaignMap, Line, Strong, plain
from reports.cards import buttons
from reports.own_map import board_of
from reports.panel import pages
from reports.panel.picks import MENU_LENGTH, Picks, digest
from reports.panel.screen import Menu, Screen, Tap, Ticks
from reports.pictures.scene import Focus, Overlays
from reports.registry import PRESENTATIONS
from rules.events import Event
from rules.text.english import sentence
from rules.text.names import unit_of

_MOST_SELECTS = 11
"""With the rest, that comes to Discord's 40 components."""
_BUTTONS_A_ROW = 4
"""A phone has room for no more."""


class SelectOption(NamedTuple):
    label: str
    value: str
    about: str = ""
    chosen: bool = False


class Select(NamedTuple):
    title: str
    id: ids.ButtonId
    options: list[SelectOption]
    """With none it is greyed out, and keeps its place."""
    takes_several: bool = False


@dataclass
class Panel:
    heading: list[Line]
    illustration: Board | CampaignMap | None
    lines: list[Line]
    selects: list[Select]
    rows: list[list[Button]]
    colour: int


def panel_for(game: Game, seat_id: str, picks: Picks, news: Sequence[Event], notices: Sequence[Line]) -> Panel:
    """Makes a seat's panel. `notices` come first: what the last tap did, or why it did nothing."""
    screen, last_row = pages.screen_for(game, seat_id, picks, news)
    controls = _Controls(game, screen, picks)
    rows = [[controls.button(tap) for tap in row] for row in (*_in_rows(screen.buttons), last_row) if row]
    if picks.page == pages.SUGGEST and not last_row:
        rows[-1].append(Button("Edit", ids.EditSeatsSuggestion(game_id=game.id, seat=seat_id)))
    if last_row and pages.awaits_play_on(game):
        rows[-1] += buttons.after_a_lesson(game)
    if last_row and (others := controls.other_seats()):
        rows.append(others[:_BUTTONS_A_ROW])
    return Panel(
        _heading(game, screen),
        board_of(game, screen.view, _focus(screen, screen.focus)) if screen.focus else None,
        [*notices, *screen.lines, *pages.context(game, screen, news)],
        [select for menu in screen.menus for select in controls.selects(menu)][:_MOST_SELECTS],
        rows,
        PRESENTATIONS[game.game].colour,
    )


def _focus(screen: Screen, focus: Focus) -> Focus:
    """Gives what the picture is to show. On an uploaded map, a page that marks nothing rings whoever is picked."""
    laid, picks = screen.view.own_map, screen.picks
    if laid and focus.overlays is None and not picks.ticked:
        picked = tuple(figure for figure in laid.standing if picks.who in (figure, unit_of(figure)))
        focus = replace(focus, overlays=Overlays(selected=picked))
    return replace(focus, seat=screen.seat, small=True)


def find_tap(game: Game, seat_id: str, picks: Picks, wanted: str) -> Tap | None:
    """Gives the button with that digest, or None if play has moved on so that it would now do something else."""
    screen, last_row = pages.screen_for(game, seat_id, picks)
    acts = [tap for tap in (*screen.buttons, *last_row) if tap.orders or tap.undoes]
    return next((tap for tap in acts if _digest(game, screen, tap) == wanted), None)


def _digest(game: Game, screen: Screen, tap: Tap) -> str:
    """Sums up all that a button promises, and the moment at which it does."""
    own_plots = [plot for plot in game.history.plots if plot.seat == screen.seat_id]
    moment = (game.seat(screen.seat_id).acted, screen.decision and screen.decision.key, own_plots[-1:])
    return digest(repr((moment, tap.label, [str(order) for order in tap.orders], [plain(x) for x in screen.lines])))


def _heading(game: Game, screen: Screen) -> list[Line]:
    presentation = PRESENTATIONS[game.game]
    if presentation.summary is None:
        return [Strong(f"{sentence(presentation.turn_word)} {screen.view.round} · {game.seat(screen.seat_id).name}")]
    summary = presentation.summary
    return [Strong(summary.headline(screen.view, screen.seat)), summary.score(screen.view, screen.seat)]


def _in_rows(taps: Sequence[Tap]) -> list[Sequence[Tap]]:
    return [
        taps[first : first + _BUTTONS_A_ROW] for first in range(0, min(len(taps), 2 * _BUTTONS_A_ROW), _BUTTONS_A_ROW)
    ]


class _Controls:
    """Gives each of one screen's controls its id."""

    def __init__(self, game: Game, screen: Screen, picks: Picks) -> None:
        self._game, self._screen, self._picks = game, screen, picks
        self._place = {"game_id": game.id, "seat": game.seats.index(game.seat(screen.seat_id))}
        self._slots = count()

    def button(self, tap: Tap) -> Button:
        if tap.orders or tap.undoes:
            wanted = _digest(self._game, self._screen, tap)
            return Button(tap.label, ids.Act(**self._place, digest=wanted, picks=str(self._picks)), tap.style)
        shows = ids.Show(**self._place, slot=next(self._slots), picks=str(tap.picks))
        return Button(tap.label, shows, tap.style, tap.enabled)

    def other_seats(self) -> list[Button]:
        """Gives a way to the panel of each other seat in the same hands."""
        game = self._game
        return [
            Button(f"Play {seat.name}", ids.Show(game_id=game.id, seat=index, slot=0, picks=seat.last_picks))
            for index, seat in enumerate(game.seats)
            if seat.id in game.seats_of(game.player_of(self._screen.seat_id)) and seat.id != self._screen.seat_id
        ]

    def selects(self, menu: Menu | Ticks) -> Iterator[Select]:
        """Gives a menu as one of Discord's, or as several if it is long."""
        if isinstance(menu, Ticks):
            yield from self._ticks(menu)
            return
        options = [SelectOption(o.label, str(o.picks) or ",", o.about, o.chosen) for o in menu.options]
        options = list({option.value: option for option in options}.values())
        parts = [options[first : first + MENU_LENGTH] for first in range(0, len(options), MENU_LENGTH)] or [[]]
        for part in parts:
            title = menu.title if len(parts) == 1 else f"{menu.title} ({_span_of(menu, part)})"
            yield Select(title, ids.ShowPicked(**self._place, slot=next(self._slots)), part)

    def _ticks(self, menu: Ticks) -> Iterator[Select]:
        picks = self._screen.picks
        parts: dict[int, list[SelectOption]] = {}
        for figure in menu.figures:
            part, place = divmod(figure.value, MENU_LENGTH)
            option = SelectOption(figure.label, str(place), figure.about, bool(picks.ticked >> figure.value & 1))
            parts.setdefault(part, []).append(option)
        for part, options in parts.items():
            title = f"{menu.title} ({options[0].label} to {options[-1].label})"
            yield Select(title, ids.PickGroup(**self._place, part=part, picks=str(picks)), options, takes_several=True)


def _span_of(menu: Menu, part: Sequence[SelectOption]) -> str:
    first, last = (option.label.removeprefix(f"{menu.title}: ") for option in (part[0], part[-1]))
    return f"{first} to {last}"
