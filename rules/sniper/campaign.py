"""Sniper! in a campaign: survivors keep their names, kit and kills. All of this is house rules."""

from collections.abc import Sequence
from math import ceil

from rules.carry_over import CarriedOver, CarryOver, Kept
from rules.dice.rolls import Check, Roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.scenario import revised
from rules.sniper.forces import Muster, Scenario, Veteran
from rules.sniper.men import Condition, Man
from rules.sniper.state import Skirmish
from rules.sniper.tables import Weapon
from rules.text.english import counted

_SURNAMES = (
    *("Abbot", "Brandt", "Costa", "Dunne", "Eriksen", "Farrow", "Gallo", "Hale", "Ivanov", "Jessop", "Kovac", "Lund"),
    *("Moreau", "Novak", "Okoro", "Pike", "Quill", "Rourke", "Sato", "Thorne", "Ullman", "Voss", "Wick", "Yates"),
)
_RECOVERY = {
    Condition.WOUNDED: Check("recovery", "campaigns", 3, ("is fit again", "is still wounded")),
    Condition.INCAPACITATED: Check("recovery", "campaigns", 5, ("returns, wounded", "is invalided out")),
}


class SniperCarryOver(CarryOver):
    """Keeps each player's `men`, how many he has `named` so far, and his patrol's `full` strength."""

    def field(self, scenario: Scenario, players: Sequence[tuple[str, Kept]]) -> Scenario:
        """Gives the scenario with each player's own men in his side's first squad."""
        squads = []
        for seat, (_, kept) in zip(scenario.seats, players, strict=True):
            squad = next(squad for squad in scenario.squads if squad.side == seat.id)
            squads.append(_manned(squad, kept))
        return revised(scenario, squads=squads)

    def after(self, state: Skirmish, seat: str, player: str, kept: Kept, dice: Dice) -> tuple[Kept, list[Event]]:
        """Rolls for each hurt man's recovery, and replaces half of the missing men, rounded up."""
        events: list[Event] = []
        men = []
        fought = state.squads_of(seat)[0].men  # any others were a referee's reinforcements
        for man in fought:
            condition = man.condition
            if condition in _RECOVERY:
                roll = _RECOVERY[condition].roll(dice, player)
                condition, code = _recovered(condition, roll)
                events.append(CarriedOver(player=player, change=f"{man.name} {roll.outcome}", roll=roll, code=code))
            if condition in (Condition.FIT, Condition.WOUNDED):
                veteran = Veteran(name=man.name, kills=man.kills, wounded=condition is Condition.WOUNDED)
                men.append(_stored(_main_weapon(man), veteran))

        named = kept.get("named", len(fought))
        full = kept.get("full", len(fought))
        missing = full - len(men)
        recruits = [_recruit(named + number) for number in range(ceil(missing / 2))]
        if recruits:
            names = ", ".join(recruit.name for recruit in recruits)
            events.append(CarriedOver(player=player, change=f"replacements: {names}", code="replacements"))
        men += [_stored(Weapon.R, recruit) for recruit in recruits]
        return {"men": men, "named": named + len(recruits), "full": full}, events

    def describe(self, kept: Kept) -> list[str]:
        """Gives a line for each man."""
        lines = []
        for man in kept.get("men", ()):
            veteran = Veteran.model_validate(man["veteran"])
            line = f"{veteran.name}, {Weapon(man['weapon']).noun}, {counted(veteran.kills, 'kill')}"
            if veteran.wounded:
                line += ", wounded"
            lines.append(line)
        return lines or ["A fresh patrol, which has yet to fight."]


def _manned(squad: Muster, kept: Kept) -> Muster:
    """Fills a squad with the men kept, or before the first battle with recruits."""
    if men := kept.get("men"):
        weapons = [man["weapon"] for man in men]
        veterans = [man["veteran"] for man in men]
        return revised(squad, men=len(men), weapons=weapons, veterans=veterans, names=())
    return revised(squad, veterans=[_recruit(number) for number in range(squad.men)])


def _recovered(condition: Condition, roll: Roll) -> tuple[Condition, str]:
    """Gives a hurt man's condition after his recovery roll, and the code that records it."""
    if condition is Condition.WOUNDED:
        if roll.succeeded:
            return Condition.FIT, "fit_again"
        return Condition.WOUNDED, "still_wounded"
    if roll.succeeded:
        return Condition.WOUNDED, "returns_wounded"
    return Condition.INCAPACITATED, "invalided_out"


def _recruit(number: int) -> Veteran:
    """Names a patrol's man of that number. Once the surnames run out, they come round again as `Abbot 2`."""
    times_round, index = divmod(number, len(_SURNAMES))
    if times_round:
        return Veteran(name=f"{_SURNAMES[index]} {times_round + 1}")
    return Veteran(name=_SURNAMES[index])


def _main_weapon(man: Man) -> Weapon:
    """Gives the weapon that he takes into the next battle. Whoever lost his is issued a rifle."""
    for gun in (man.gun, man.spare):
        if gun and gun.weapon is not Weapon.HG:
            return gun.weapon
    return man.weapon or Weapon.R


def _stored(weapon: Weapon, veteran: Veteran) -> dict[str, object]:
    return {"weapon": weapon.value, "veteran": veteran.model_dump()}
