"""What everyone knows of a game of Frag, on the tabletop and on the board alike."""

from collections.abc import Iterator
from typing import Self

from rules.frag.cards import HEAD_SHOT, Cards, WeaponCard
from rules.frag.forces import Profile, Scenario, Variant
from rules.model import Frozen, Mutable
from rules.protocol import Position
from rules.refusal import NotYourFigure, Refusal
from rules.text.english import listed
from rules.text.names import match


class Weapon(Mutable):
    """A weapon in play."""

    card: WeaponCard
    ammo: int | None = None
    scope: int = 0

    @classmethod
    def of(cls, card: WeaponCard) -> Self:
        return cls(card=card, ammo=card.rounds)

    @property
    def name(self) -> str:
        return self.card.name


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

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def alive(self) -> bool:
        return self.health > 0 and not self.out

    @property
    def side(self) -> str:
        return self.team or self.id

    @property
    def aims(self) -> list["Aim"]:
        aims = [Aim(weapon=name) for name in dict.fromkeys(weapon.name for weapon in self.weapons)]
        return aims + [Aim(head_shot=True)] * any(weapon.card.head_shot for weapon in self.weapons)

    def melee_aim(self) -> "Aim":
        if saws := [weapon for weapon in self.weapons if weapon.card.adjacent_only]:
            return Aim(weapon=saws[0].name)
        raise Refusal(f"In Frag, hand-to-hand takes a power saw, and {self.name} has none in play. Use /fire.")

    def weapon(self, name: str) -> Weapon:
        """Of two alike, one that is loaded."""
        if alike := [weapon for weapon in self.weapons if weapon.name == name]:
            return next((weapon for weapon in alike if weapon.ammo != 0), alike[0])
        raise Refusal(f"{self.name} has no {name} in play, only: {listed(w.name for w in self.weapons)}.")


class Remains(Mutable):
    """What a fragged fighter leaves where he fell."""

    of: str
    weapons: list[Weapon]
    blood: bool = True
    square: tuple[int, int] | None = None


class Aim(Frozen):
    """A choice of weapon. With none named, it is whichever is best for the shot."""

    weapon: str | None = None
    head_shot: bool = False

    def __str__(self) -> str:
        return HEAD_SHOT if self.head_shot else self.weapon or "best"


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
    turn: int = 0
    """How many turns have begun."""
    mover_id: str = "1"

    @staticmethod
    def fields_from(scenario: Scenario) -> dict[str, object]:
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
        shared = ("cards", "variant", *scenario.switches)
        return {"fighters": fighters, **{name: getattr(scenario, name) for name in shared}}

    @property
    def mover(self) -> Fighter:
        return self.fighter(self.mover_id)

    def fighter(self, fighter_id: str) -> Fighter:
        return self.fighters[int(fighter_id) - 1]

    def after_mover(self) -> list[Fighter]:
        """Everyone in turn order, ending with the mover."""
        place = int(self.mover_id)
        return self.fighters[place:] + self.fighters[:place]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.fighters if other.alive and other.side != fighter.side]

    def called(self, typed: str) -> Fighter:
        names = [(name, f.id) for f in self.fighters for name in (f.name, f.id, f"{f.id} {f.name}")]
        return self.fighter(match(typed, names, "fighter"))

    def own(self, typed: str | None, seat: str) -> Fighter:
        if typed and (fighter := self.called(typed)).id != seat:
            raise NotYourFigure(f"{fighter.name} is someone else's fighter. Yours is {self.fighter(seat).name}.")
        return self.fighter(seat)

    def weapon_names(self) -> Iterator[str]:
        yield from (weapon.name for fighter in self.fighters for weapon in fighter.weapons)
        yield from (weapon.name for remains in self.remains for weapon in remains.weapons)
        yield from (card.name for card in self.cards.weapons)

    def read_aim(self, typed: str | None, fighter: Fighter) -> Aim:
        """His own weapons are tried first, so that `s` is his scattergun if he has no sniper rifle."""
        others = [(HEAD_SHOT, Aim(head_shot=True)), ("best", Aim())]
        try:
            return match(typed or "best", [(w.name, Aim(weapon=w.name)) for w in fighter.weapons] + others, "weapon")
        except Refusal:
            return match(typed or "", [(name, Aim(weapon=name)) for name in self.weapon_names()] + others, "weapon")

    @property
    def names(self) -> dict[str, str]:
        return {f.id: f"{f.name}, " + (f"Health {f.health}" if f.alive else "fragged") for f in self.fighters}
