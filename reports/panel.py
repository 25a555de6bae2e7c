"""A seat's private panel: its state, its secrets, and all that it can do by tapping."""

from collections.abc import Iterable

from referee.game import Game
from reports import buttons, posts
from reports.card import Card, Line, Menu, Strong
from reports.registry import PRESENTATIONS
from rules.protocol import Offer

_MOST_MENUS = 4
_MOST_CHOICES = 25


def panel_card(game: Game, seat: str, opening: Iterable[Line] = ()) -> Card:
    presentation, view = PRESENTATIONS[game.game], game.view(seat)
    decisions = game.pending
    mine = next((decision for decision in decisions if decision.seat == seat), None)
    card = Card([*opening, Strong(game.chair(seat).name), *presentation.forces(view, seat)], presentation.colour)
    card.lines += presentation.secrets(view) if game.mode == "board" else ()
    card.lines += ["", *posts.waiting(game, decisions)]
    card.buttons += buttons.answers(game, [mine] if mine else [])
    if game.mode != "board":
        return card
    card.illustration = presentation.illustrate(view, None)
    menus: dict[str, dict[str, Offer]] = {}
    for offer in game.rules.offers(view, seat) if decisions else ():
        if offer.menu and (mine or offer.anytime):
            menus.setdefault(offer.menu, {}).setdefault(str(offer.order), offer)
    for number, (title, offers) in enumerate(list(menus.items())[: _MOST_MENUS + (not card.buttons)]):
        choices = [(offer.label, line) for line, offer in offers.items() if len(line) <= buttons.LONGEST_ID]
        decision = None if all(offer.anytime for offer in offers.values()) else mine
        card.menus.append(Menu(title, buttons.menu_id(game, seat, decision, number), tuple(choices[:_MOST_CHOICES])))
    return card
