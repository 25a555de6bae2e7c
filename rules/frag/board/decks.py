"""Drawing cards, and hands."""

from collections import Counter
from collections.abc import Iterator

from rules.dice.throws import Dice, faces_of
from rules.events import Event
from rules.frag.board.state import State
from rules.frag.events import CardDrawn, DeckEmpty, HandTrimmed
from rules.frag.state import Fighter

HAND_LIMIT = 5


def _discards(state: State, deck: str) -> list[str]:
    """Every copy that is in no hand and not in play."""
    cards = state.cards.weapons if deck == "weapon" else state.cards.gadgets
    left = Counter({card.name: card.copies for card in cards})
    left.subtract(name for hand in state.hands.values() for name in hand)
    weapons = [weapon for fighter in state.fighters for weapon in fighter.weapons]
    weapons += [weapon for remains in state.remains for weapon in remains.weapons]
    left.subtract(weapon.name for weapon in weapons)
    worn = {"armour": sum(bool(f.armour) for f in state.fighters), "scope": sum(bool(w.scope) for w in weapons)}
    for card in state.cards.gadgets:
        left[card.name] -= worn.pop(card.effect, 0)
    return list(left.elements())


def draw(state: State, fighter: Fighter, deck: str, dice: Dice) -> Event:
    cards = state.decks[deck] = state.decks.get(deck) or _discards(state, deck)
    if not cards:
        return DeckEmpty(deck=deck)
    [face] = faces_of(dice.throw(f"{deck} card", 1, len(cards), sealed=True))
    state.hands.setdefault(fighter.id, []).append(card := cards.pop(face - 1))
    return CardDrawn(name=fighter.name, card=card, audience=(fighter.id,))


def trim_hand(state: State, fighter: Fighter) -> Iterator[Event]:
    hand = state.hands.get(fighter.id, [])
    if dropped := tuple(hand[:-HAND_LIMIT]):
        del hand[:-HAND_LIMIT]
        yield HandTrimmed(name=fighter.name, count=len(dropped))
        yield HandTrimmed(name=fighter.name, count=len(dropped), cards=dropped, audience=(fighter.id,))
