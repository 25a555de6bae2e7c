"""Drawing cards, and hands."""

from collections import Counter
from collections.abc import Iterator

from rules.dice.throws import Dice, faces_of
from rules.events import Event
from rules.frag.board.level import DECKS
from rules.frag.board.state import State
from rules.frag.cards import Deck
from rules.frag.events import CardDrawn, DeckEmpty, HandTrimmed
from rules.frag.fighter import Fighter
from rules.refusal import Refusal
from rules.text.english import listed

HAND_LIMIT = 5
_PURPOSES: dict[Deck, str] = {"weapon": "weapon card", "gadget": "gadget card"}
"""Of the roll that draws a card. Journals hold these, so they can never change."""


def draw(state: State, fighter: Fighter, deck: Deck, dice: Dice) -> Event:
    """Deals him a card by a sealed roll. An empty deck is first made again from its discards."""
    if not state.decks.get(deck):
        state.decks[deck] = _discards(state, deck)
    cards = state.decks[deck]
    if not cards:
        return DeckEmpty(deck=deck)
    [face] = faces_of(dice.throw(_PURPOSES[deck], 1, len(cards), sealed=True))
    card = cards.pop(face - 1)
    state.hands.setdefault(fighter.id, []).append(card)
    return CardDrawn(name=fighter.name, card=card, audience=(fighter.id,))


def deal(state: State, fighter: Fighter, dice: Dice) -> Iterator[Event]:
    """Deals a new fighter one card from each deck."""
    for deck in DECKS.values():
        yield draw(state, fighter, deck, dice)


def check_holds(state: State, seat: str, card: str) -> list[str]:
    """Refuses a card that is not in the seat's hand. Gives the hand."""
    hand = state.hands.get(seat, [])
    if card not in hand:
        raise Refusal(f"You hold no {card}. Your hand: {listed(hand) or 'empty'}.")
    return hand


def discard(state: State, fighter: Fighter, cards: list[str]) -> Iterator[Event]:
    """Takes cards from his hand. Everyone learns how many, and only he learns which."""
    for card in cards:
        state.hands[fighter.id].remove(card)
    yield HandTrimmed(name=fighter.name, count=len(cards))
    yield HandTrimmed(name=fighter.name, count=len(cards), cards=tuple(cards), audience=(fighter.id,))


def trim_hand(state: State, fighter: Fighter) -> Iterator[Event]:
    """Discards his oldest cards, down to the limit."""
    hand = state.hands.get(fighter.id, [])
    if len(hand) > HAND_LIMIT:
        yield from discard(state, fighter, hand[:-HAND_LIMIT])


def _discards(state: State, deck: Deck) -> list[str]:
    """Lists every copy of the deck's cards that is in no hand and not in play."""
    cards = state.cards.weapons if deck == "weapon" else state.cards.gadgets
    left = Counter({card.name: card.copies for card in cards})
    for hand in state.hands.values():
        left.subtract(hand)
    left.subtract(boost.card.name for fighter in state.fighters for boost in fighter.boosts)
    weapons = state.weapons_out()
    left.subtract(weapon.name for weapon in weapons)
    worn = {
        "armour": len([fighter for fighter in state.fighters if fighter.armour]),
        "scope": len([weapon for weapon in weapons if weapon.scope]),
    }
    for card in state.cards.gadgets:  # a gadget in play has no name, so it counts against the first with its effect
        left[card.name] -= worn.pop(card.effect, 0)
    return list(left.elements())
