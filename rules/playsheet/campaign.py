"""A playsheet's units in a campaign. All of this is house rules."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from rules.campaigns.armies import Armies, Fate, Harm, Party
from rules.campaigns.forces import Kit, Trooper
from rules.playsheet import roster, turns
from rules.playsheet.sheet import listed_figures
from rules.playsheet.state import Books
from rules.playsheet.written import Muster, Playsheet, Side
from rules.scenario import checked, revised

_NAMES = """Ash Bram Cole Dov Eli Finn Gus Hal Ivo Jory Kit Lev Mat Ned Osk Pim Quin Rolf Sim Tam Ulf Vic Wat Yan
Zed Arn Bo Col Dag Edo Fitz Gil Hob Ing Jon Kay Lorn Moss Nye Odo Per Rafe Sten Tor Udo Van Wes Yor"""


class PlaysheetArmies(Armies):
    """A man's `weapon` in a force is here his troop type."""

    muster_type = Muster
    takes_either_seat = False
    pulls_through = 4
    has_wounds = False

    def muster_fields(self, written: dict[str, object], seat: str | None) -> dict[str, object]:
        return {**written, "side": seat} if seat else written

    def kit_of(self, muster: Muster) -> Kit:
        details: dict[str, str | int] = {"side": muster.side, "weapon": muster.weapon}
        names = tuple(name or "" for name in muster.names)
        return Kit(weapons=tuple(listed_figures(muster.figures)), names=names, details=details)

    def seat_for(self, kit: Kit) -> str:
        return str(kit.details["side"])

    def musters(self, scenario: Playsheet) -> Sequence[Muster]:
        return scenario.units

    def take_field(
        self, scenario: Playsheet, parties: Sequence[Party], attacker: str | None, side_names: Mapping[str, str]
    ) -> Playsheet:
        """Fields the parties. The sides keep the playsheet's names, since its rules may use them."""
        units = []
        for party in parties:
            figures = ", ".join(f"{len(list(run))} {troop}" for troop, run in groupby(man.weapon for man in party.men))
            names, weapon = [man.name for man in party.men], party.kit.details["weapon"]
            units.append(checked(Muster, name=party.name, side=party.seat, figures=figures, weapon=weapon, names=names))
        fielded = revised(scenario, units=units)
        roster.mustered(fielded)  # refuses a troop type that this playsheet lacks
        return fielded

    def fates(self, state: Books, unit: int, men: Sequence[Trooper]) -> list[Fate]:
        fates = []
        for man, figure in zip(men, state.unit(str(unit)).figures, strict=False):
            harm = Harm.DOWN if not figure.standing else Harm.WOUNDED if man.wounded else Harm.NONE
            fates.append(Fate(figure.name or man.name, harm, man.kills + figure.kills, man.weapon))
        return fates

    def names(self, kit: Kit) -> Sequence[str]:
        return _NAMES.split()

    def weapon_noun(self, weapon: str) -> str:
        return weapon

    def standing(self, state: Books, seat: str) -> Fraction:
        return turns.share_left(state, seat)

    def turns_in(self, scenario: Playsheet) -> int:
        return scenario.turns * len(Side) * (len(scenario.phases) if scenario.by_phase else 1)
