"""The squads in the field, on the tabletop and on the board alike."""

from collections.abc import Iterable

from rules.model import Mutable
from rules.protocol import Position
from rules.refusal import NotYourFigure
from rules.sniper.forces import Scenario, Side
from rules.sniper.men import Condition, Man
from rules.sniper.tables import Kind, Tables
from rules.text.names import letter_index, letters, pick_figures, unit_of


class Squad(Mutable):
    id: str
    name: str
    side: Side
    kind: Kind
    men: list[Man]
    broken: bool = False
    blades: int = 0
    tools: int = 0
    """Both are what partisans have rolled and not yet shared out."""

    @property
    def able(self) -> list[Man]:
        return [man for man in self.men if man.able]


class Skirmish(Position):
    """`round` is what the rules call the turn."""

    tables: Tables
    turn_limit: int
    side_names: dict[Side, str]
    squads: list[Squad]
    sharing: list[Side] = []
    """The sides whose partisans are still sharing out. Play starts when none is."""
    finished: list[Side] = []
    """The sides that are done with this turn."""

    @staticmethod
    def fields_from(scenario: Scenario) -> dict[str, object]:
        squads = [
            Squad(
                id=str(number),
                name=muster.name,
                side=muster.side,
                kind=muster.kind,
                men=[
                    Man.mustered(f"{number}{letters(i)}", muster.kind, w, scenario)
                    for i, w in enumerate(muster.weapons)
                ],
            )
            for number, muster in enumerate(scenario.squads, 1)
        ]
        for squad, muster in zip(squads, scenario.squads, strict=True):
            for man, veteran in zip(squad.men, muster.veterans, strict=False):
                man.name, man.kills = veteran.name, veteran.kills
                man.condition = Condition.WOUNDED if veteran.wounded else Condition.FIT
        names = {seat.id: seat.name for seat in scenario.seats}
        return {"tables": scenario.tables, "turn_limit": scenario.turn_limit, "side_names": names, "squads": squads}

    def squad(self, man_or_squad: str) -> Squad:
        return self.squads[int(unit_of(man_or_squad)) - 1]

    def man(self, man_id: str) -> Man:
        squad = self.squad(man_id)
        return squad.men[letter_index(man_id[len(squad.id) :])]

    def men(self, ids: Iterable[str]) -> list[Man]:
        return [self.man(man_id) for man_id in ids]

    def side_of(self, man: Man) -> Side:
        return self.squad(man.id).side

    def men_of(self, side: str) -> list[Man]:
        return [man for squad in self.squads if squad.side == side for man in squad.men]

    def able(self, side: str) -> list[Man]:
        return [man for man in self.men_of(side) if man.able]

    def pick(self, typed: str) -> tuple[str, ...]:
        squads = ((squad.id, squad.name, [man.id for man in squad.men]) for squad in self.squads)
        return tuple(pick_figures(typed, squads, "squad"))

    def pick_own(self, typed: str, seat: str) -> tuple[str, ...]:
        picked = self.pick(typed)
        for squad in map(self.squad, picked):
            if squad.side != seat:
                own = ", ".join(f"{other.id} {other.name}" for other in self.squads if other.side == seat)
                raise NotYourFigure(f"{squad.name} belongs to {self.side_names[squad.side]}. Yours: {own}.")
        return picked

    def who_names(self, seat: str, verb: str) -> list[str]:
        """The names that a lone word after `verb` gives as `who`. After an attack, an enemy's is its target."""
        attack = verb in ("fire", "melee", "interrupt")
        return [name for squad in self.squads if squad.side == seat or not attack for name in (squad.id, squad.name)]

    @property
    def names(self) -> dict[str, str]:
        squads = {squad.id: squad.name for squad in self.squads}
        return squads | {
            man.id: f"{squad.name}, {man.gun.weapon.noun if man.gun else 'unarmed'}"
            for squad in self.squads
            for man in squad.men
        }
