"""What everyone knows of a game of Frag, on the tabletop and on the board alike."""

from collections.abc import Iterable
from contextlib import suppress

from rules.frag.cards import HEAD_SHOT, Cards
from rules.frag.fighter import BEST, Aim, Fighter, Weapon
from rules.frag.forces import LAST_MAN_STANDING, Scenario, Variant
from rules.model import Mutable
from rules.protocol import Position
from rules.refusal import NotYourFigure, Refusal
from rules.text.likeness import begun
from rules.text.names import match


class Remains(Mutable):
    """What a fragged fighter leaves where he fell."""

    of: str
    weapons: list[Weapon]
    blood: bool = True
    square: tuple[int, int] | None = None
    """Known only on the board."""
    death: int | None = None
    """Which of the fighter's deaths left it, from 1."""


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
            Fighter.of(seat.id, profile, scenario.cards, scenario.variant)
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

    def fallen(self, fighter: Fighter) -> Remains | None:
        """Gives what a fighter who is now fragged left behind, if any of it is still there."""
        if fighter.alive:
            return None
        return next((left for left in self.remains if (left.of, left.death) == (fighter.id, fighter.deaths)), None)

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
        typed = typed or BEST
        own, every = [weapon.name for weapon in fighter.weapons], self.weapon_names()
        # The beginning of any weapon's name counts for more than a later word in one of his own.
        if begun(typed, [*own, HEAD_SHOT, BEST]) or not begun(typed, every):
            with suppress(Refusal):
                return _match_aim(typed, own)
        return _match_aim(typed, every)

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
    if fighter.is_arriving:
        return f"{fighter.name}, yet to enter"
    return f"{fighter.name}, fragged"
