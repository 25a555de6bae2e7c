"""What everyone knows of a game of Frag, on the tabletop and on the board alike."""

from collections.abc import Iterable
from typing import Self

from rules.frag.cards import HEAD_SHOT, Cards, WeaponCard
from rules.frag.forces import LAST_MAN_STANDING, Profile, Scenario, Variant
from rules.model import Frozen, Mutable
from rules.protocol import Position
from rules.refusal import NotYourFigure, Refusal
from rules.text.english import listed
from rules.text.names import match
from rules.text.spans import Command

BEST = "best"
"""What a player types to leave the choice of weapon to Umpire."""


class Aim(Frozen):
    """A choice of weapon. With none named, it is whichever is best for the shot."""

    weapon: str | None = None
    head_shot: bool = False

    def __str__(self) -> str:
        """Spells it as a player would type it."""
        if self.head_shot:
            return HEAD_SHOT
        return self.weapon or BEST


class Weapon(Mutable):
    """A weapon in play."""

    card: WeaponCard
    ammo: int | None = None
    """None if it has no limit."""
    scope: int = 0

    @classmethod
    def of(cls, card: WeaponCard) -> Self:
        """Puts a card into play, fully loaded."""
        return cls(card=card, ammo=card.rounds)

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def loaded(self) -> bool:
        return self.ammo != 0


class Fighter(Mutable):
    id: str
    profile: Profile
    team: str | None = None
    health: int
    weapons: list[Weapon]
    """The pistol is first."""
    armour: int = 0
    points: int = 0
    """Unspent movement points: outside his own turn, his reserve."""
    attacks: int = 0
    has_interrupted: bool = False
    frags: int = 0
    deaths: int = 0
    out: bool = False
    """He has conceded or lost his last life, and will not respawn."""

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def alive(self) -> bool:
        return self.health > 0 and not self.out

    @property
    def side(self) -> str:
        """Gives his team, or his own id if there are no teams."""
        return self.team or self.id

    @property
    def has_reserve(self) -> bool:
        """Tells whether he has both of the things that camping takes: a point and an attack."""
        return self.points > 0 and self.attacks > 0

    def lose_reserve(self) -> None:
        """Takes away his unspent points and attacks."""
        self.points = 0
        self.attacks = 0

    @property
    def extra_weapons(self) -> list[Weapon]:
        """Lists his weapons in play besides the pistol."""
        return self.weapons[1:]

    @property
    def aims(self) -> list[Aim]:
        """Lists each choice of weapon that he has in play."""
        names = dict.fromkeys(weapon.name for weapon in self.weapons)
        aims = [Aim(weapon=name) for name in names]
        if any(weapon.card.head_shot for weapon in self.weapons):
            aims.append(Aim(head_shot=True))
        return aims

    def melee_aim(self) -> Aim:
        """Chooses his weapon for hand-to-hand. Refuses if he has none."""
        for weapon in self.weapons:
            if weapon.card.adjacent_only:
                return Aim(weapon=weapon.name)
        raise Refusal(
            f"In Frag, hand-to-hand takes a power saw, and {self.name} has none in play. Use ", Command("fire"), "."
        )

    def weapon(self, name: str) -> Weapon:
        """Finds a weapon that he has in play: of two alike, one that is loaded. Refuses if he has none."""
        alike = [weapon for weapon in self.weapons if weapon.name == name]
        if not alike:
            in_play = listed(weapon.name for weapon in self.weapons)
            raise Refusal(f"{self.name} has no {name} in play, only: {in_play}.")
        loaded = [weapon for weapon in alike if weapon.loaded]
        return loaded[0] if loaded else alike[0]


class Remains(Mutable):
    """What a fragged fighter leaves where he fell."""

    of: str
    weapons: list[Weapon]
    blood: bool = True
    square: tuple[int, int] | None = None
    """Known only on the board."""


class Arena(Position):
    cards: Cards
    variant: Variant
    frags_to_win: int
    lives: int
    round_limit: int
    camping: bool = True
    fighters: list[Fighter]
    remains: list[Remains] = []
    first: int = 0
    """The index of the fighter who begins each round."""
    turn: int = 0
    """How many turns have begun."""
    mover_id: str = "1"

    @staticmethod
    def fields_from(scenario: Scenario) -> dict[str, object]:
        """Gives the fields of an arena in which `scenario` is about to begin."""
        fighters = [
            Fighter(
                id=seat.id,
                profile=profile,
                team=scenario.team_of(seat.id),
                health=profile.health,
                armour=profile.armour,
                weapons=[Weapon.of(card) for card in (scenario.cards.pistol, *profile.weapons)],
            )
            for seat, profile in zip(scenario.seats, scenario.fighters, strict=True)
        ]
        switches = {name: getattr(scenario, name) for name in scenario.switches}
        return {"fighters": fighters, "cards": scenario.cards, "variant": scenario.variant, **switches}

    @property
    def counts_lives(self) -> bool:
        """Tells whether the game is won by outliving the others, and not by frags."""
        return self.variant == LAST_MAN_STANDING

    @property
    def mover(self) -> Fighter:
        """Gives the fighter whose turn it is."""
        return self.fighter(self.mover_id)

    def fighter(self, fighter_id: str) -> Fighter:
        return self.fighters[int(fighter_id) - 1]

    def after_mover(self) -> list[Fighter]:
        """Lists everyone but the mover, in the order of their next turns."""
        index = int(self.mover_id) - 1
        return self.fighters[index + 1 :] + self.fighters[:index]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        """Lists the living fighters of the other sides."""
        return [other for other in self.fighters if other.alive and other.side != fighter.side]

    def frags_of(self, side: str) -> int:
        return sum(fighter.frags for fighter in self.fighters if fighter.side == side)

    def called(self, typed: str) -> Fighter:
        """Finds the fighter whom a player means by a name, an id or both."""
        names = []
        for fighter in self.fighters:
            names += [(name, fighter.id) for name in (fighter.name, fighter.id, f"{fighter.id} {fighter.name}")]
        return self.fighter(match(typed, names, "fighter"))

    def own(self, typed: str | None, seat: str) -> Fighter:
        """Gives the seat's fighter. Refuses if `typed` names another."""
        fighter = self.fighter(seat)
        named = self.called(typed) if typed else fighter
        if named is not fighter:
            raise NotYourFigure(f"{named.name} is someone else's fighter. Yours is {fighter.name}.")
        return fighter

    def names_and_ids(self) -> list[str]:
        """Lists every word that stands for a fighter in an order."""
        return [fighter.name for fighter in self.fighters] + [fighter.id for fighter in self.fighters]

    def weapons_out(self) -> list[Weapon]:
        """Lists every weapon that a fighter has in play or has dropped."""
        weapons: list[Weapon] = []
        for fighter in self.fighters:
            weapons += fighter.weapons
        for remains in self.remains:
            weapons += remains.weapons
        return weapons

    def weapon_names(self) -> list[str]:
        """Names each weapon in the game once, the players' own included."""
        names = [weapon.name for weapon in self.weapons_out()] + [card.name for card in self.cards.weapons]
        return list(dict.fromkeys(names))

    def read_aim(self, typed: str | None, fighter: Fighter) -> Aim:
        """Reads a choice of weapon.

        His own weapons are tried first, so that `s` is his scattergun if he has no sniper rifle.
        """
        try:
            return _match_aim(typed or BEST, (weapon.name for weapon in fighter.weapons))
        except Refusal:
            return _match_aim(typed or "", self.weapon_names())

    @property
    def names(self) -> dict[str, str]:
        """Gives each fighter's id a label, for lists of choices."""
        return {fighter.id: _label(fighter) for fighter in self.fighters}


def _match_aim(typed: str, weapons: Iterable[str]) -> Aim:
    aims = [(name, Aim(weapon=name)) for name in weapons]
    aims += [(HEAD_SHOT, Aim(head_shot=True)), (BEST, Aim())]
    return match(typed, aims, "weapon")


def _label(fighter: Fighter) -> str:
    if fighter.alive:
        return f"{fighter.name}, Health {fighter.health}"
    return f"{fighter.name}, fragged"
