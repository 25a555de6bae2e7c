"""A fighter in play, with weapons and the cards in effect."""

from math import ceil
from typing import Self

from rules.frag.cards import HEAD_SHOT, Cards, GadgetCard, Stat, WeaponCard
from rules.frag.forces import Profile, Variant, team_of
from rules.model import Frozen, Mutable
from rules.refusal import Refusal
from rules.text.english import listed
from rules.text.spans import Command

BEST = "best"
"""What a player types to leave the choice of weapon to Umpire."""
HIGHEST_STAT = 9
"""No card or correction takes a stat above this."""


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


class Boost(Mutable):
    """A card in effect, which changes a stat up or down."""

    card: GadgetCard
    turns: int | None
    """How many more of the fighter's turns begin under it. None if only a frag ends it."""
    health_taken: int = 0
    """What it gives back as it wears off."""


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
    corrected: dict[Stat, int] = {}
    """The stats that the referee has set, in place of the profile's."""
    boosts: list[Boost] = []

    @classmethod
    def of(cls, seat: str, profile: Profile, cards: Cards, variant: Variant) -> Self:
        """Makes a seat's fighter, unhurt and with the profile's kit."""
        weapons = [Weapon.of(card) for card in (cards.pistol, *profile.weapons)]
        team = team_of(seat, variant)
        return cls(id=seat, profile=profile, team=team, health=profile.health, armour=profile.armour, weapons=weapons)

    def base(self, stat: Stat) -> int:
        """Gives a stat as it is with no card in effect."""
        return self.corrected.get(stat) or int(getattr(self.profile, stat))

    def stat(self, stat: Stat) -> int:
        """Gives a stat as it is now. Health here is full Health."""
        change = sum(boost.card.amount for boost in self.boosts if boost.card.effect == stat)
        return max(1, min(HIGHEST_STAT, self.base(stat) + change))

    @property
    def full_health(self) -> int:
        return self.stat("health")

    @property
    def speed(self) -> int:
        return self.stat("speed")

    @property
    def accuracy(self) -> int:
        return self.stat("accuracy")

    @property
    def full_attacks(self) -> int:
        """Gives the attacks in a turn: half of Accuracy, rounded up."""
        return ceil(self.accuracy / 2)

    @property
    def is_arriving(self) -> bool:
        """Tells whether this is a reinforcement, who has yet to have a turn."""
        return not (self.health or self.deaths or self.out)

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
