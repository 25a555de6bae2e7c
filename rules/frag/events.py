"""What can happen in Frag."""

from rules.dice.rolls import Roll
from rules.events import Event
from rules.frag.firing import Damage, Shot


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
    """The camper's reserve, and the mover's unspent points."""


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
    dropped: tuple[str, ...] = ()
    out: bool = False


class ReserveRolled(Event, kind="frag.reserve_rolled"):
    camper: str
    mover: str
    roll: Roll
    reserve: int
    points: int
    attacks: int
    mover_alive: bool


class HeldUp(Event, kind="frag.held_up"):
    name: str
    about_to: str


class Stopped(Event, kind="frag.stopped"):
    """The mover was seen part of the way through the move that he stated."""

    name: str
    after: int
    left: int


class Passed(Event, kind="frag.passed"):
    name: str
    has_fired: bool


class ChoosesAnew(Event, kind="frag.chooses_anew"):
    name: str
    about_to: str


class CardPlayed(Event, kind="frag.card_played"):
    name: str
    card: str
    effect: str
    """A gadget's, or `weapon`."""
    amount: int | None = None
    """The Health, points or rounds that he now has."""
    weapon: str | None = None
    roll: Roll | None = None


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
    deck: str | None = None


class OrderSet(Event, kind="frag.order_set"):
    name: str
    order: str
    conditions: tuple[str, ...] = ()


class FirstPlayer(Event, kind="frag.first_player"):
    name: str
    roll: Roll


class Spawned(Event, kind="frag.spawned"):
    name: str
    square: str
    roll: Roll


class Walked(Event, kind="frag.walked"):
    name: str
    how: str
    start: str
    end: str
    spent: int
    left: int


class CardDrawn(Event, kind="frag.card_drawn"):
    name: str
    card: str


class DeckEmpty(Event, kind="frag.deck_empty"):
    deck: str


class HandTrimmed(Event, kind="frag.hand_trimmed"):
    name: str
    count: int
    cards: tuple[str, ...] = ()
    """Only in the copy that their owner gets."""
