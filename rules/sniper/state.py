"""The squads in the field, on the tabletop and on the board alike."""

from collections.abc import Iterable
from typing import Self

from rules.model import Mutable
from rules.protocol import Position
from rules.refusal import NotYourFigure
from rules.rulings import RollKind, Ruling, bearing_on
from rules.sniper import naming
from rules.sniper.forces import Issue, Muster, Scenario, Side
from rules.sniper.men import Condition, Man
from rules.sniper.movement import Movement
from rules.sniper.tables import Kind, Tables
from rules.text.names import UnitListing, letter_index, unit_of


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

    @classmethod
    def mustered(cls, number: int, muster: Muster, issue: Issue) -> Self:
        """Makes the roster's squad of that number, with its men's kit and any records from a campaign."""
        men = [
            Man.mustered(man_id, muster.kind, weapon, issue)
            for man_id, weapon in zip(muster.man_ids(number), muster.weapons, strict=True)
        ]
        for man, veteran in zip(men, muster.veterans, strict=False):
            man.name = veteran.name
            man.kills = veteran.kills
            if veteran.wounded:
                man.condition = Condition.WOUNDED
        for man, name in zip(men, muster.names, strict=False):
            man.name = name or man.name
        return cls(id=str(number), name=muster.name, side=muster.side, kind=muster.kind, men=men)

    @property
    def man_ids(self) -> tuple[str, ...]:
        return tuple(man.id for man in self.men)

    @property
    def able(self) -> list[Man]:
        return [man for man in self.men if man.able]


class Skirmish(Position):
    """What both modes keep of a game. `round` is what the rules call the turn."""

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
        """Gives the fields that a new game starts with."""
        issue = scenario.issue
        return {
            "tables": scenario.tables,
            "turn_limit": scenario.turn_limit,
            "side_names": {seat.id: seat.name for seat in scenario.seats},
            "squads": [Squad.mustered(number, muster, issue) for number, muster in enumerate(scenario.squads, 1)],
        }

    def squad(self, man_or_squad: str) -> Squad:
        """Finds a squad by its own id, or by the id of any of its men."""
        return self.squads[int(unit_of(man_or_squad)) - 1]

    def squads_of(self, side: str) -> list[Squad]:
        return [squad for squad in self.squads if squad.side == side]

    def man(self, man_id: str) -> Man:
        squad = self.squad(man_id)
        return squad.men[letter_index(man_id.removeprefix(squad.id))]

    def men(self, ids: Iterable[str]) -> list[Man]:
        return [self.man(man_id) for man_id in ids]

    @property
    def movement(self) -> Movement:
        return self.tables.movement

    def points_of(self, man: Man) -> int:
        """Gives what a man can spend in a turn."""
        return self.movement.allowance(wounded=man.wounded)

    def side_of(self, man: Man) -> Side:
        return self.squad(man.id).side

    @property
    def everyone(self) -> list[Man]:
        """Lists the men of both sides in roster order, the fallen too."""
        return [man for squad in self.squads for man in squad.men]

    def men_of(self, side: str) -> list[Man]:
        """Lists a side's men, the fallen too."""
        return [man for squad in self.squads_of(side) for man in squad.men]

    def able(self, side: str) -> list[Man]:
        """Lists a side's men who are still in the fight."""
        return [man for man in self.men_of(side) if man.able]

    def own_names(self, first: str | None = None) -> dict[str, str]:
        """Gives the name of each man who has one, by his id, beginning with the side that is `first`."""
        squads = sorted(self.squads, key=lambda squad: squad.side != first)
        return {man.id: man.name for squad in squads for man in squad.men if man.name}

    def pick(self, typed: str, likely: str | None = None) -> tuple[str, ...]:
        """Reads names and ids, and gives the ids of the men meant. A name that both sides have is `likely`'s man."""
        listing = [(squad.id, squad.name, squad.man_ids) for squad in self.squads]
        return tuple(naming.pick(typed, listing, self.own_names(likely)))

    def pick_own(self, typed: str, seat: str) -> tuple[str, ...]:
        """Reads as `pick` does, but refuses the other side's men."""
        picked = self.pick(typed, seat)
        for squad in map(self.squad, picked):
            if squad.side != seat:
                own = ", ".join(f"{other.id} {other.name}" for other in self.squads_of(seat))
                raise NotYourFigure(
                    f"Only {self.side_names[squad.side]} can give orders to {squad.name}. Yours: {own}."
                )
        return picked

    def who_names(self, seat: str, verb: str) -> list[str]:
        """Lists the names that count as `who` when they stand alone after `verb`.

        After an attack, an enemy's name is its target instead.
        """
        is_attack = verb in ("fire", "melee", "interrupt")
        squads = self.squads_of(seat) if is_attack else self.squads
        men = [man.name for squad in squads for man in squad.men if man.name]
        return [squad.id for squad in squads] + [squad.name for squad in squads] + men

    def rulings_on(
        self, kind: RollKind, man: Man, target: Man | None = None, stated: Ruling | None = None
    ) -> tuple[Ruling, ...]:
        """Gives the markers that bear on a man's roll, and then any ruling that was `stated` with his order."""
        return bearing_on(self.markers, kind, (man.id,), target.id if target else None, stated)

    @property
    def names(self) -> dict[str, str]:
        """Gives what to call each squad and each man, by id."""
        names = {squad.id: squad.name for squad in self.squads}
        for squad in self.squads:
            for man in squad.men:
                names[man.id] = ", ".join(filter(None, (man.name, squad.name, man.weapon_noun)))
        return names


def squads_listed(setting: Scenario | Skirmish, side: str) -> list[UnitListing]:
    """Gives a side's squads as teams share them out."""
    if isinstance(setting, Skirmish):
        return [UnitListing(squad.id, squad.name, squad.man_ids) for squad in setting.squads if squad.side == side]
    musters = enumerate(setting.squads, 1)
    return [UnitListing.of(number, squad.name, squad.men) for number, squad in musters if squad.side == side]
