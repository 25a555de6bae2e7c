"""Sidney Street's units in a campaign. All of this is house rules."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from rules.campaigns import armies, fielding
from rules.campaigns.armies import Armies, Harm, Party
from rules.campaigns.forces import Kit, Trooper
from rules.scenario import checked, revised
from rules.sidney import forces, surnames
from rules.sidney.board.scenario import Scenario
from rules.sidney.board.street import Spot, floor_of, spot_name
from rules.sidney.firing import Weapon
from rules.sidney.forces import MOST_SNIPERS, Class, Muster, Side
from rules.sidney.state import Battle, Fate

_HARM = {Fate.CASUALTY: Harm.DOWN, Fate.CAPTURED: Harm.CAPTURED}
_SURNAMES = {Class.ANARCHISTS: surnames.ANARCHISTS, Class.POLICE: surnames.POLICE, Class.SOLDIERS: surnames.SOLDIERS}


class SidneyArmies(Armies):
    campaign_files = (Path(__file__).with_name("campaigns") / "stepney.toml",)
    muster_type = Muster
    takes_either_seat = False
    pulls_through = 4
    has_wounds = False

    def kit_of(self, muster: Muster) -> Kit:
        return Kit(
            weapons=tuple(weapon.value for weapon in muster.weapons),
            names=tuple(name or "" for name in muster.names),
            details={"class": muster.kind.value, "bombs": muster.bombs, "arrives": muster.arrives},
        )

    def seat_for(self, kit: Kit) -> str:
        return _class_of(kit).side.value

    def musters(self, scenario: forces.Scenario) -> Sequence[Muster]:
        return scenario.units

    def battlefield(self, written: dict[str, Any]) -> dict[str, Any]:
        stand_ins = [
            {"name": kind.side.value, "class": kind.value, "figures": 1, "weapon": "pistol"}
            for kind in (Class.ANARCHISTS, Class.POLICE)
        ]
        return fielding.with_stand_ins(written, "units", stand_ins)

    def take_field(
        self, scenario: Scenario, parties: Sequence[Party], attacker: str | None, side_names: Mapping[str, str]
    ) -> Scenario:
        """Fields the parties. The anarchists are the besieged whoever marched in, and the sides keep their names."""
        units = list(_units(parties, scenario.move_limit))
        keeps_words = scenario.roster_names in (tuple(Side), tuple(party.name for party in parties))
        about = scenario.about if keeps_words else ""
        return revised(scenario, about=about, units=units, deployment=_deployment(scenario, parties))

    def fates(self, state: Battle, unit: int, men: Sequence[Trooper]) -> list[armies.Fate]:
        fates = []
        for man, figure in zip(men, state.unit(str(unit)).figures, strict=False):
            harm = _HARM.get(figure.fate, Harm.WOUNDED if man.wounded else Harm.NONE)
            fates.append(armies.Fate(figure.name or man.name, harm, man.kills + figure.kills, man.weapon))
        return fates

    def names(self, kit: Kit) -> Sequence[str]:
        return _SURNAMES[_class_of(kit)]

    def weapon_noun(self, weapon: str) -> str:
        return Weapon(weapon).noun

    def standing(self, state: Battle, seat: str) -> Fraction:
        side = Side(seat)
        return Fraction(state.count(side, Fate.STANDING, Fate.DUE, Fate.ESCAPED), state.count(side, *Fate))

    def turns_in(self, scenario: forces.Scenario) -> int:
        """Counts each side's turn of every move, and on the board the deployment, which both make at once."""
        return len(Side) * scenario.move_limit + isinstance(scenario, Scenario)


def _class_of(kit: Kit) -> Class:
    return Class(str(kit.details["class"]))


def _units(parties: Sequence[Party], move_limit: int) -> Iterator[Muster]:
    """Gives each party as a unit, with fresh bombs. Snipers beyond the four allowed shoot as marksmen."""
    snipers = 0
    for party in parties:
        weapons = []
        for man in party.men:
            snipers += man.weapon == Weapon.SNIPER
            weapons.append(Weapon.MARKSMAN if man.weapon == Weapon.SNIPER and snipers > MOST_SNIPERS else man.weapon)
        yield checked(
            Muster,
            name=party.name,
            kind=_class_of(party.kit),
            figures=len(party.men),
            weapon=", ".join(f"{len(list(alike))} {weapon}" for weapon, alike in groupby(weapons)),
            bombs=min(int(party.kit.details["bombs"]), len(party.men)),
            arrives=min(int(party.kit.details["arrives"]), move_limit),
            names=[man.name for man in party.men],
        )


def _deployment(scenario: Scenario, parties: Sequence[Party]) -> dict[str, str]:
    """Gives every figure a square of his own, since a crowd left to itself would spill out of its zone."""
    deployment = {}
    taken: set[Spot] = set()
    for side in Side:
        zone = scenario.zone(side)
        for party, wanted in fielding.starting_places(parties, side, _ground(scenario, side)):
            squares = []
            for spot in wanted:
                in_zone = (near for near in scenario.street.distances_to(frozenset([spot])) if near in zone)
                squares.append(next((free for free in chain([spot], in_zone) if free not in taken), spot))
                taken.add(squares[-1])
            deployment[party.name] = " ".join(map(spot_name, squares))
    return deployment


def _ground(scenario: Scenario, side: Side) -> dict[str, list[Spot]]:
    """Gives where a side's own units start, or if none says, the first square of its zone."""
    listed = [unit.name for unit in scenario.units if unit.kind.side is side and unit.name in scenario.deployment]
    ground = {name: scenario.spots(scenario.deployment[name], name) for name in listed}
    return ground or {side.value: [min(scenario.zone(side), key=lambda spot: (floor_of(spot), spot))]}
