"""What can happen in Frag."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, model_validator

from rules.dice.rolls import Roll
from rules.events import Event
from rules.facts import Added, Wording
from rules.frag import released
from rules.frag.cards import Deck, Gear, Stat
from rules.frag.firing import Damage, Shot

AboutTo = Literal["attack", "end_turn", "walk_on", "go_on", "shoot"]
OrderCode = Literal["fire", "hold", "ask", "never_ask", "ask_at_table"]
"""A standing order. The last two are the tabletop's."""
Fate = Literal["killed", "wounded", "restored"]
Gait = Literal["moves", "jumps", "teleports"]


class TurnBegan(Event, kind="frag.turn_began"):
    name: str
    round: int
    roll: Roll
    attacks: int
    respawned: bool = False


class TurnEnded(Event, kind="frag.turn_ended"):
    name: str
    reserve: int
    attacks: int


class Moved(Event, kind="frag.moved"):
    """A move on the tabletop, of which only the cost is known."""

    name: str
    spent: int
    left: int


class Attacked(Event, kind="frag.attacked"):
    attacker: str
    target: str
    shot: Shot
    roll: Roll
    damage: Damage | None = None
    ammo: int | None = None
    your_tables: bool = False
    interrupts: tuple[int, int] | None = None
    """For a camper's shot: his reserve, and the mover's unspent points."""


class Burnt(Event, kind="frag.burnt"):
    name: str
    health: int
    """Before the acid."""
    armour: int
    damage: Damage


class Fragged(Event, kind="frag.fragged"):
    name: str
    by: str | None = None
    frags: int = 0
    """The score of whoever fragged him."""
    dropped: tuple[str, ...] = ()
    out: bool = False


class ReserveRolled(Event, kind="frag.reserve_rolled"):
    camper: str
    mover: str
    roll: Roll
    reserve: int
    """After the roll."""
    points: int
    """The mover's."""
    attacks: int
    mover_alive: bool


class HeldUp(Event, kind="frag.held_up"):
    """A fighter must wait, as a camper may shoot first."""

    name: str
    about_to: Annotated[AboutTo, BeforeValidator(released.code)]
    target: str | None = None
    """Whom he is about to shoot, if he is a camper himself."""

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, data: Any) -> Any:
        return released.upgrade_held_up(data) if isinstance(data, dict) else data


class Stopped(Event, kind="frag.stopped"):
    """The mover was seen part of the way through the move that he stated."""

    name: str
    after: int
    left: int


class Passed(Event, kind="frag.passed"):
    name: str
    has_fired: bool


class ChoosesAnew(Event, kind="frag.chooses_anew"):
    """What the mover was about to do is called off, as things have changed."""

    name: str
    about_to: Annotated[AboutTo, BeforeValidator(released.code)]


class CardPlayed(Event, kind="frag.card_played"):
    name: str
    card: str
    effect: Gear | Literal["weapon"]
    amount: int | None = None
    """The Health, points or rounds that he now has."""
    weapon: str | None = None
    roll: Roll | None = None


class Boosted(Event, kind="frag.boosted"):
    """A card has changed a stat, up or down."""

    name: str
    card: str
    target: str | None = None
    """None if it is the fighter who played it."""
    stat: Stat
    amount: int
    turns: int | None = None
    now: int
    """The stat, or for Health what is left of it."""


class WoreOff(Event, kind="frag.wore_off"):
    name: str
    card: str
    stat: Stat
    now: int | None = None
    """As in `Boosted`. None if a frag ended it."""


class TextPlayed(Event, kind="frag.text_played"):
    name: str
    card: str | None = None
    """None if the player typed the text."""
    text: Wording


class Decreed(Event, kind="frag.decreed"):
    name: str
    fate: Fate
    health: int
    """What is left."""
    weapons: tuple[str, ...] = ()
    """Those that a fragged fighter has back."""


class Took(Event, kind="frag.took"):
    name: str
    weapon: str | None = None
    """None is the blood."""
    health: int


class Discarded(Event, kind="frag.discarded"):
    name: str
    card: str


class PowerUp(Event, kind="frag.power_up"):
    name: str
    roll: Roll
    deck: Deck | None = None
    """None on the tabletop, where he draws a real card."""


class OrderSet(Event, kind="frag.order_set"):
    name: str
    order: Annotated[OrderCode, BeforeValidator(released.code)]
    min_chance: Added[int | None] = None
    """None if the order has no conditions: on the tabletop, or to hold."""
    weapon: Added[str | None] = None
    head_shot: Added[bool] = False
    shots: Added[int | None] = None
    target: Added[str | None] = None
    conditions: tuple[Wording, ...] = ()
    """The same conditions, as release 0.1 stored them."""


class FirstPlayer(Event, kind="frag.first_player"):
    name: str
    roll: Roll


class Spawned(Event, kind="frag.spawned"):
    name: str
    square: str
    roll: Roll


class Walked(Event, kind="frag.walked"):
    """A move on the board."""

    name: str
    how: Gait
    start: str
    end: str
    spent: int
    left: int


class CardDrawn(Event, kind="frag.card_drawn"):
    name: str
    card: str


class DeckEmpty(Event, kind="frag.deck_empty"):
    deck: Deck


class HandTrimmed(Event, kind="frag.hand_trimmed"):
    name: str
    count: int
    cards: tuple[str, ...] = ()
    """Only in the copy that their owner gets."""
