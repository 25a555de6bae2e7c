"""Sniper!'s squads in a campaign. All of this is house rules."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from rules.campaigns import fielding
from rules.campaigns.armies import Armies, Fate, Harm, Party
from rules.campaigns.forces import Kit, Trooper
from rules.grids.cells import name
from rules.scenario import checked, revised
from rules.sniper import forces, surnames
from rules.sniper.board.scenario import Scenario
from rules.sniper.forces import Muster, Side, Veteran, most_with_only_a_pistol
from rules.sniper.men import Condition, Man
from rules.sniper.state import Skirmish
from rules.sniper.tables import Kind, Weapon

_UNARMED = "unarmed"
_WORST_FIRST = (_UNARMED, Weapon.HG, Weapon.R, Weapon.MP, Weapon.FT, Weapon.AR, Weapon.RL, Weapon.MG)
_HARM = {
    Condition.FIT: Harm.NONE,
    Condition.WOUNDED: Harm.WOUNDED,
    Condition.INCAPACITATED: Harm.DOWN,
    Condition.KILLED: Harm.KILLED,
}


class SniperArmies(Armies):
    campaign_files = (Path(__file__).with_name("campaigns") / "varnau.toml",)
    muster_type = Muster
    takes_either_seat = True
    pulls_through = 5
    has_wounds = True

    def muster_fields(self, written: dict[str, Any], seat: str | None) -> dict[str, Any]:
        return {"side": seat or Side.RED, **written}

    def kit_of(self, muster: Muster) -> Kit:
        weapons = tuple(str(weapon or _UNARMED) for weapon in muster.weapons)
        return Kit(weapons=weapons, names=muster.names, details={"kind": muster.kind.value, "side": muster.side.value})

    def seat_for(self, kit: Kit) -> None:
        return None

    def musters(self, scenario: forces.Scenario) -> Sequence[Muster]:
        return scenario.squads

    def battlefield(self, written: dict[str, Any]) -> dict[str, Any]:
        stand_ins = [{"name": side.value, "side": side.value, "men": 1} for side in Side]
        return fielding.with_stand_ins(written, "squads", stand_ins)

    def take_field(
        self, scenario: Scenario, parties: Sequence[Party], attacker: str | None, side_names: Mapping[str, str]
    ) -> Scenario:
        """Gives the attacker the ground and the task of the scenario's own, whichever colour he is."""
        attacking = Side(attacker or scenario.attacker)
        part_of = {side: side if attacking is scenario.attacker else side.enemy for side in Side}
        deployment = {}
        for side, part in part_of.items():
            ground = {squad.name: scenario.starts(squad) for squad in scenario.squads if squad.side is part}
            for party, starts in fielding.starting_places(parties, side, ground):
                deployment[party.name] = " ".join(map(name, starts))
        cast = [(squad.name, squad.side) for squad in scenario.squads]
        as_written = attacking is scenario.attacker and cast == [(party.name, party.seat) for party in parties]
        keeps_words = as_written or scenario.roster_names == tuple(Side)  # a battlefield's fit any forces
        names = side_names or (scenario.side_names if keeps_words else {side: side.title() for side in Side})
        return revised(
            scenario,
            about=scenario.about if keeps_words else "",
            red=names[Side.RED],
            blue=names[Side.BLUE],
            squads=[_squad(party) for party in parties],
            attacker=attacking,
            needed=min(scenario.needed, sum(len(party.men) for party in parties if party.seat == attacking)),
            deployment=deployment,
            zones={side: scenario.zones[part] for side, part in part_of.items() if scenario.zones},
        )

    def fates(self, state: Skirmish, unit: int, men: Sequence[Trooper]) -> list[Fate]:
        squad = state.squad(str(unit))
        return [
            Fate(man.name or trooper.name, _HARM[man.condition], man.kills, _weapon_kept(trooper, man, squad.kind))
            for trooper, man in zip(men, squad.men, strict=False)
        ]

    def names(self, kit: Kit) -> Sequence[str]:
        if kit.details.get("side") == Side.BLUE:
            return surnames.BLUE + surnames.RED
        return surnames.RED + surnames.BLUE

    def weapon_noun(self, weapon: str) -> str:
        return weapon if weapon == _UNARMED else Weapon(weapon).noun

    def standing(self, state: Skirmish, seat: str) -> Fraction:
        return Fraction(len(state.able(seat)), len(state.men_of(seat)))

    def turns_in(self, scenario: forces.Scenario) -> int:
        """Counts the turns, which both sides play at once, and any sharing out and secret set-up before them."""
        shares_out = scenario.partisan_dice and any(squad.kind is Kind.PARTISAN for squad in scenario.squads)
        sets_up = isinstance(scenario, Scenario) and scenario.secret_setup
        return scenario.turn_limit + shares_out + sets_up


def _squad(party: Party) -> Muster:
    kind = Kind(str(party.kit.details.get("kind", Kind.REGULAR)))
    weapons = [None if man.weapon == _UNARMED else Weapon(man.weapon) for man in party.men]
    return checked(
        Muster,
        name=party.name,
        side=party.seat,
        kind=kind,
        men=len(party.men),
        weapons=_as_a_crew(weapons) if kind is Kind.CREW else weapons,
        veterans=[checked(Veteran, name=man.name, kills=man.kills, wounded=man.wounded) for man in party.men],
    )


def _as_a_crew(weapons: Sequence[Weapon | None]) -> list[Weapon]:
    """Issues machine pistols until a crew that has lost men is legal again."""
    with_pistols = [index for index, weapon in enumerate(weapons) if weapon is Weapon.HG]
    allowed = with_pistols[: most_with_only_a_pistol(len(weapons))]
    return [Weapon.HG if index in allowed else Weapon.MP for index in range(len(weapons))]


def _weapon_kept(trooper: Trooper, man: Man, kind: Kind) -> str:
    """Gives the best of the weapon that he went in with and those that he now has. A crew keeps only its own sort."""
    carried = [gun.weapon for gun in (man.gun, man.spare) if gun]
    if kind is Kind.CREW:
        carried = [weapon for weapon in carried if weapon is Weapon.MP]
    return str(max([trooper.weapon, *carried], key=_WORST_FIRST.index))
