"""Choosing among ready-made orders. It is every game's **More…**, and the whole panel of a game with no guide."""

from collections.abc import Iterable

from reports.panel.screen import Choice, Guide, Screen
from rules.orders import Order
from rules.protocol import Offer

MORE = "more"


def choose_order(screen: Screen, title: str, choices: Iterable[Choice[Order]]) -> Order | None:
    """Adds a menu of orders, and says what the chosen one does."""
    distinct = list({str(choice.value): choice for choice in choices}.values())
    order = screen.menu("what", title, distinct)
    if (chosen := screen.chosen("what", distinct)) and chosen.about:
        screen.lines.append(chosen.about)
    return order


def more_page(screen: Screen, choices: Iterable[Choice[Order]]) -> None:
    order = choose_order(screen, "Do what", choices)
    screen.back()
    screen.confirm(order)


def as_choices(offers: Iterable[Offer]) -> list[Choice[Order]]:
    return [Choice(f"{offer.menu.removesuffix('…')} {offer.label}".strip(), offer.order) for offer in offers]


def add_answers(screen: Screen, but: str = "") -> None:
    """Adds a button for each ready answer to the open decision, but for those with a verb that the page gives."""
    for offer in screen.decision.answers if screen.decision else ():
        if not offer.asks and offer.order.verb != but:
            screen.confirm(offer.order, offer.label)


def fill_from_offers(screen: Screen, view: object) -> None:
    offers = [offer for offer in screen.rules.offers(view, screen.seat) if screen.decision or offer.anytime]
    if offers:
        screen.confirm(choose_order(screen, "Do what", as_choices(offers)))
    add_answers(screen)


FROM_OFFERS = Guide(fill_from_offers)
