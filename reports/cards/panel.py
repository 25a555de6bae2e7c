"""A seat's private panel: its state, its secrets, and all that it can do by tapping."""

from collections.abc import Iterable, Sequence

from referee.computer import seats as computers
from referee.game.record import Game
from reports.card import Card, Code, Line, Menu, Small, Strong
from reports.cards import buttons
from reports.cards import entry as entry_cards
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import headlines, told
from rules.events import Event
from rules.protocol import Offer

_MOST_NEWS = 25
_MOST_MENUS = 4
_MOST_CHOICES = 25


def news_lines(news: Sequence[Event]) -> list[Line]:
    """Secrets in full, and of the rest, which is in the channel, only the headlines."""
    lines = [line for event in news for line in (told([event]) if event.audience else headlines([event]))]
    lines = [line for line in lines if not isinstance(line, Small)]
    cut = ["… /audit log has what came before."] * (len(lines) > _MOST_NEWS)
    return [Strong("Since you last acted"), *cut, *lines[-_MOST_NEWS:], ""] if lines else []


def panel_card(game: Game, seat: str, opening: Iterable[Line] = (), first_menu: int = 0) -> Card:
    presentation, view = PRESENTATIONS[game.game], game.view(seat)
    decisions = game.pending
    mine = next((decision for decision in decisions if decision.seat == seat), None)
    card = Card([*opening, Strong(game.chair(seat).name), *presentation.forces(view, seat)], presentation.colour)
    card.lines += presentation.secrets(view) if game.mode == "board" else ()
    card.lines += ["", *entry_cards.waiting(game, decisions)]
    card.buttons += buttons.answers(game, [mine] if mine else [])
    if game.mode != "board":
        return card
    card.buttons[:0] = [buttons.suggest(game, seat)] if mine else []
    card.illustration = presentation.illustrate(view, None)
    menus = _menus(offer for offer in (game.rules.offers(view, seat) if decisions else ()) if mine or offer.anytime)
    titles = list(menus)
    if len(titles) > _MOST_MENUS:  # the last row becomes a menu of the menus
        first_menu = min(first_menu, len(titles) - 1)
        others = tuple((title.removesuffix("…"), str(number)) for number, title in enumerate(titles))
        card.menus.append(Menu("More orders…", buttons.more_menus_id(game, seat), others[:_MOST_CHOICES]))
        titles = titles[first_menu : first_menu + _MOST_MENUS - 1]
    for number, title in enumerate(titles, list(menus).index(titles[0]) if titles else 0):
        offers = menus[title]
        choices = tuple((offer.label, str(offer.order)) for offer in offers)
        decision = None if all(offer.anytime for offer in offers) else mine
        card.menus.append(Menu(title, buttons.menu_id(game, seat, decision, number), choices))
    return card


def _menus(offers: Iterable[Offer]) -> dict[str, list[Offer]]:
    """By title. One that is too long for Discord goes on in another."""
    whole: dict[str, dict[str, Offer]] = {}
    for offer in offers:
        if offer.menu and len(line := str(offer.order)) <= buttons.LONGEST_ID:
            whole.setdefault(offer.menu, {}).setdefault(line, offer)
    menus = {}
    for title, by_line in whole.items():
        held = list(by_line.values())
        for part, start in enumerate(range(0, len(held), _MOST_CHOICES), 1):
            menus[f"{title} ({part})" if start else title] = held[start : start + _MOST_CHOICES]
    return menus


def suggestion_card(game: Game, seat: str) -> Card:
    lines = [Code(str(order)) for order in computers.suggestion(game, seat)]
    decision = next(decision for decision in game.pending if decision.seat == seat)
    return Card([Strong("The veteran would do this next"), *lines], buttons=buttons.suggestion(game, decision))
