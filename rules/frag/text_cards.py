"""Cards played as text, in or out of turn, for the referee to rule on. They change nothing themselves."""

from collections.abc import Iterable, Iterator

from rules.events import Event
from rules.frag.cards import LONGEST_TEXT, Cards, GadgetCard, WeaponCard
from rules.frag.events import TextPlayed
from rules.frag.fighter import Fighter
from rules.protocol import Action
from rules.refusal import Misread, NotYours
from rules.text.names import fold, tidy


class PlayText(Action):
    card: str | None = None
    """None for one that Umpire does not know."""
    text: str


def known(cards: Cards, name: str | None) -> PlayText | None:
    """Gives the playing of the card of that name, if it is one of text."""
    card = cards.gadget(name)
    return PlayText(card=card.name, text=card.text) if card and card.effect == "text" else None


def typed(cards: Cards, words: str) -> PlayText:
    """Reads what follows `/do card`: a card in the player's own words, or the name of one of text."""
    text = tidy(words)
    if not fold(text):
        raise Misread("Say what the card is, such as: card Lag, cancel one attack")
    if len(text) > LONGEST_TEXT:
        raise Misread(f"A card's text has at most {LONGEST_TEXT} characters, and this has {len(text)}.")
    name = next((card.name for card in cards.gadgets if fold(card.name) == fold(text)), None)
    return known(cards, name) or PlayText(text=text)


def plays(fighter: Fighter, cards: Iterable[WeaponCard | GadgetCard]) -> Iterator[str]:
    """Yields what a fighter may type after `/do` at any time, to play one of `cards`."""
    for card in cards:
        if isinstance(card, GadgetCard) and card.effect == "text" and not fighter.out:
            yield f"play {card.name}"


def play(fighter: Fighter, action: PlayText) -> Event:
    """Posts a card's text. A fighter who is waiting to respawn may play one too."""
    if fighter.out:
        raise NotYours(f"{fighter.name} is out of the game.")
    return TextPlayed(name=fighter.name, card=action.card, text=action.text)
