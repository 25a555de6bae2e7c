"""Who fights: the scenario, and `/roster`'s changes to it."""

from typing import ClassVar, Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from rules import scenario
from rules.events import RosterChanged
from rules.frag.cards import Cards, GadgetCard, WeaponCard, house_cards
from rules.model import Frozen
from rules.orders import Order
from rules.protocol import REFEREE, Enlisted, Offer
from rules.refusal import Refusal
from rules.scenario import Seat, checked, revised
from rules.text.english import counted
from rules.text.names import RosterName, check_distinct, fold, match
from rules.text.spans import Command, InDiscord

POINTS = 7
MOST_FIGHTERS = 6


class Build(NamedTuple):
    """A way to share out a fighter's points."""

    about: str
    health: int
    speed: int
    accuracy: int


_SHOOTER = Build("shoots twice, and from afar", health=2, speed=2, accuracy=3)
_BRAWLER = Build("tough and fast, but must get close", health=3, speed=3, accuracy=1)
READY_MADE = {
    "Ash": _SHOOTER,
    "Bolt": _SHOOTER,
    "Crag": _BRAWLER,
    "Dart": _BRAWLER,
    "Echo": _SHOOTER,
    "Flint": _BRAWLER,
}
"""These two builds win about equally often in a crowd. In this order the first duel is even, and teams get both."""
READY_MADE_TO_LAST = dict.fromkeys(READY_MADE, _SHOOTER)
"""For Last Man Standing. There Health outweighs Speed so far that unlike fighters are unfair."""


class Profile(Frozen):
    """A fighter as he enters the game."""

    name: RosterName
    health: int = Field(ge=1, le=4)
    speed: int = Field(ge=1, le=4)
    accuracy: int = Field(ge=1, le=4)
    weapons: tuple[WeaponCard, ...] = ()
    armour: int = Field(default=0, ge=0, le=9)

    @model_validator(mode="after")
    def _check_weapons(self) -> Self:
        if len(self.weapons) > self.health:
            raise ValueError(f"{self.name} may have only {counted(self.health, 'weapon')} in play besides the pistol")
        return self

    @property
    def summary(self) -> str:
        parts = [f"Health {self.health}", f"Speed {self.speed}", f"Accuracy {self.accuracy}"]
        parts += [weapon.name for weapon in self.weapons]
        if self.armour:
            parts.append("armour")
        return ", ".join(parts)


Variant = Literal["deathmatch", "teams", "last man standing"]
LAST_MAN_STANDING: Variant = "last man standing"


def team_of(seat: str, variant: Variant) -> str | None:
    """Gives the seat's team, if there are teams: odd seats are A, and even seats B."""
    if variant != "teams":
        return None
    return "A" if int(seat) % 2 == 1 else "B"


class Scenario(scenario.Scenario):
    fighters: tuple[Profile, ...] = ()
    variant: Variant = "deathmatch"
    frags_to_win: int = Field(default=3, ge=1, le=99)
    lives: int = Field(default=2, ge=1, le=99)
    round_limit: int = Field(default=40, ge=1, le=999)
    camping: bool = True
    switches: ClassVar[tuple[str, ...]] = ("camping", "frags_to_win", "lives", "round_limit")
    cards: Cards = Field(default_factory=house_cards)

    @model_validator(mode="after")
    def _check_fighters(self) -> Self:
        check_distinct(self.roster_names, "fighter")
        if len(self.fighters) > MOST_FIGHTERS:
            raise ValueError(f"Frag takes at most {MOST_FIGHTERS} fighters")
        return self

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(id=str(number), name=name) for number, name in enumerate(self.roster_names, 1))

    @property
    def roster_names(self) -> tuple[str, ...]:
        return tuple(fighter.name for fighter in self.fighters)

    @property
    def items(self) -> tuple[str, ...]:
        return (*(card.name for card in self.cards.weapons), "Armour")

    @property
    def variants(self) -> tuple[str, ...]:
        return get_args(Variant)

    def team_of(self, seat: str) -> str | None:
        return team_of(seat, self.variant)

    def check_ready(self) -> None:
        if len(self.fighters) < 2:
            raise Refusal(
                "Frag takes at least two fighters. ",
                InDiscord("Tap a ready-made one, or use ", otherwise="Add one with "),
                Command("roster fighter"),
                ".",
            )


def recruits(forces: Scenario) -> list[Offer]:
    """Offers each ready-made fighter whose name is free, while there is room."""
    if len(forces.fighters) >= MOST_FIGHTERS:
        return []
    taken = {fold(name) for name in forces.roster_names}
    ready_made = READY_MADE_TO_LAST if forces.variant == LAST_MAN_STANDING else READY_MADE
    offers = []
    for name, (about, health, speed, accuracy) in ready_made.items():
        if fold(name) not in taken:
            order = Order.of("fighter", name=name, health=health, speed=speed, accuracy=accuracy)
            offers.append(Offer(name, order, about=f"{about}: Health {health}, Speed {speed}, Accuracy {accuracy}"))
    return offers


def enlist(forces: Scenario, order: Order) -> Enlisted:
    """Carries out a `/roster` order before the game starts."""
    match order.verb:
        case "fighter":
            return _add(forces, order)
        case "remove":
            return _remove(forces, order)
        case "give":
            return _give(forces, order)
        case "name":
            return _rename(forces, order)
        case "clear":
            return _clear(forces, order)
    raise Refusal(f"Frag has fighters, not {order.verb}s. Use ", Command("roster fighter"), ".")


def read_fighter(order: Order) -> Profile:
    """Reads `/roster fighter`. Refuses scores that do not share out the points."""
    fighter = checked(Profile, **order.options)
    points = fighter.health + fighter.speed + fighter.accuracy
    if points != POINTS:
        raise Refusal(f"Health, Speed and Accuracy share {POINTS} points, and those add up to {points}.")
    return fighter


def _add(forces: Scenario, order: Order) -> Enlisted:
    fighter = read_fighter(order)
    fighters = [*forces.fighters, fighter]
    event = RosterChanged(who=fighter.name, change=f"enters the arena: {fighter.summary}", code="added")
    return Enlisted(revised(forces, fighters=fighters), event, seat=str(len(fighters)))


def _remove(forces: Scenario, order: Order) -> Enlisted:
    index = _index_named(forces, order)
    fighters = list(forces.fighters)
    fighter = fighters.pop(index)
    event = RosterChanged(who=fighter.name, change="is removed", code="removed")
    return Enlisted(revised(forces, fighters=fighters), event, seat=str(index + 1))


def _rename(forces: Scenario, order: Order) -> Enlisted:
    order.takes("who", "names")
    index = _index_named(forces, order)
    fighters = list(forces.fighters)
    old_name = fighters[index].name
    fighters[index] = revised(fighters[index], name=order.need("names", "Red"))
    event = RosterChanged(who=fighters[index].name, change=f"is the new name of {old_name}", code="changed")
    return Enlisted(revised(forces, fighters=fighters), event, seat=str(index + 1))


def _clear(forces: Scenario, order: Order) -> Enlisted:
    """Removes every fighter, which is no one seat's doing and so the referee's."""
    if order.options:
        raise Refusal("Frag's roster has no sides. Clear all of it, or use ", Command("roster remove"), ".")
    if not forces.fighters:
        raise Refusal("There are no fighters to remove.")
    event = RosterChanged(who="Every fighter", change="is removed", code="removed")
    return Enlisted(revised(forces, fighters=()), event, seat=REFEREE)


def _give(forces: Scenario, order: Order) -> Enlisted:
    index = _index_named(forces, order)
    card = card_given(forces.cards, order)
    fighters = list(forces.fighters)
    fighter = fighters[index]
    if isinstance(card, WeaponCard):
        fighters[index] = revised(fighter, weapons=(*fighter.weapons, card))
    else:
        fighters[index] = revised(fighter, armour=card.amount)
    event = RosterChanged(who=fighter.name, change=f"gets the {card.name}", code="changed")
    return Enlisted(revised(forces, fighters=fighters), event, seat=str(index + 1))


def _index_named(forces: Scenario, order: Order) -> int:
    """Finds the place in the roster of the fighter whom `who` names."""
    names = []
    for index, seat in enumerate(forces.seats):
        names += [(seat.name, index), (seat.id, index)]
    return match(order.need("who", "1"), names, "fighter")


def card_given(cards: Cards, order: Order) -> WeaponCard | GadgetCard:
    """Reads the weapon or armour that `/roster give` hands out. With `damage`, it may be the players' own weapon."""
    item = order.need("item", "carbine")
    damage = order.get("damage")
    ammo = order.get("ammo")
    if damage:
        for known in cards.weapons:
            if fold(known.name) == fold(item):
                return revised(known, damage=damage, rounds=ammo or known.rounds)
        return checked(WeaponCard, name=item, damage=damage, rounds=ammo)
    try:
        card = cards.called(item)
    except Refusal as refusal:
        raise Refusal(*refusal.spans, " For a weapon of your own, add damage: and ammo:") from None
    if isinstance(card, WeaponCard):
        return revised(card, rounds=ammo) if ammo else card
    if card.effect != "armour":
        play = Command("do", f"what:play {card.name}")
        raise Refusal(f"The {card.name} stays in your hand until you use it: ", play)
    return card
