"""A seat's private panel: its state, its secrets, and all that it can do by tapping."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from referee.computer import seats as computers
from referee.game.record import Game
from reports import button_ids
from reports.card import Board, Card, Code, Line, Menu, Small, Strong
from reports.cards import buttons
from reports.cards.entry import waiting
from reports.pictures.scene import Focus
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import headlines, told
from rules.events import Event
from rules.grids.cells import Cell
from rules.protocol import Offer
from rules.text.spans import Command

_MOST_NEWS = 25
_MOST_MENUS = 4
_MOST_CHOICES = 25
_MOST_PINS = 12


def news_lines(news: Sequence[Event]) -> list[Line]:
    """Tells secrets in full, and of the rest, which is in the channel, only the headlines."""
    lines: list[Line] = []
    for event in news:
        if event.audience:
            lines += [line for line in told([event]) if not isinstance(line, Small)]
        else:
            lines += headlines([event])
    if len(lines) > _MOST_NEWS:
        lines = [("… ", Command("audit log"), " has what came before."), *lines[-_MOST_NEWS:]]
    return [Strong("Since you last acted"), *lines, ""] if lines else []


def panel_card(game: Game, seat_id: str, opening: Iterable[Line] = (), first_menu: int = 0) -> Card:
    presentation, view = PRESENTATIONS[game.game], game.view(seat_id)
    decision = game.decision_of(seat_id)
    card = Card([*opening, Strong(game.seat(seat_id).name), *presentation.forces(view, seat_id)], presentation.colour)
    if game.rules.has_board:
        card.lines += presentation.secrets(view)
        offers = _offers(game, seat_id)
        pins = _pins(offers)
        card.menus = _menus(game, seat_id, [_numbered(offer, pins) for offer in offers], first_menu)
        card.illustration = Board(game.game, view, Focus(seat=seat_id, pins=pins))
    card.lines += ["", *waiting(game, game.pending)]
    if decision:
        if computers.can_suggest(game.rules):
            card.buttons.append(buttons.suggest(game, seat_id))
        card.buttons += buttons.answers(game, [decision])
    return card


def _offers(game: Game, seat_id: str) -> list[Offer]:
    if not game.pending:
        return []
    decision = game.decision_of(seat_id)
    return [offer for offer in game.rules.offers(game.view(seat_id), seat_id) if decision or offer.anytime]


def _pins(offers: Iterable[Offer]) -> tuple[Cell, ...]:
    """Gives the cells that the picture numbers, in order."""
    return tuple(dict.fromkeys(offer.pin for offer in offers if offer.pin))[:_MOST_PINS]


def _numbered(offer: Offer, pins: Sequence[Cell]) -> Offer:
    return replace(offer, label=f"📍{pins.index(offer.pin) + 1} {offer.label}") if offer.pin in pins else offer


def _menus(game: Game, seat_id: str, offers: Iterable[Offer], first: int) -> list[Menu]:
    """Gives the seat's offers as menus. If there are too many, it gives those from `first` and a menu of them all."""
    decision = game.decision_of(seat_id)
    menus = []
    for number, (title, held) in enumerate(_by_title(offers).items()):
        answers = None if all(offer.anytime for offer in held) else decision
        choices = tuple((offer.label, str(offer.order)) for offer in held)
        menus.append(Menu(title, buttons.menu_id(game, seat_id, answers, number), choices))
    if len(menus) <= _MOST_MENUS:
        return menus
    first = min(first, len(menus) - 1)
    titles = tuple((menu.title.removesuffix("…"), str(number)) for number, menu in enumerate(menus))
    more = Menu("More orders…", button_ids.PickMenu(game_id=game.id, seat=seat_id), titles[:_MOST_CHOICES])
    return [more, *menus[first : first + _MOST_MENUS - 1]]


def _by_title(offers: Iterable[Offer]) -> dict[str, list[Offer]]:
    """Groups offers by their menu. One that is too long for Discord goes on in another."""
    whole: dict[str, dict[str, Offer]] = {}
    for offer in offers:
        line = str(offer.order)
        if offer.menu and len(line) <= button_ids.LONGEST:
            whole.setdefault(offer.menu, {}).setdefault(line, offer)
    menus = {}
    for title, by_line in whole.items():
        held = list(by_line.values())
        for part, start in enumerate(range(0, len(held), _MOST_CHOICES), 1):
            menus[f"{title} ({part})" if start else title] = held[start : start + _MOST_CHOICES]
    return menus


def suggestion_card(game: Game, seat_id: str) -> Card:
    orders = computers.suggestion(game, seat_id)
    decision = game.decision_of(seat_id)
    assert decision
    lines: list[Line] = [Strong("The veteran would do this next"), *(Code(str(order)) for order in orders)]
    card = Card(lines, buttons=buttons.suggestion(game, decision, orders))
    if game.rules.has_board and any(order.verb == "move" for order in orders):
        card.illustration = Board(game.game, game.view(seat_id), Focus(seat=seat_id, preview=tuple(orders)))
    return card
