"""Sniper! in a campaign: survivors keep their names, kit and kills. All of this is house rules."""

from collections.abc import Sequence

from rules.carry_over import CarriedOver, CarryOver, Kept
from rules.dice.rolls import Check
from rules.dice.throws import Dice
from rules.events import Event
from rules.scenario import revised
from rules.sniper.forces import Scenario, Veteran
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
_RECOVERY_CODES = {
    (Condition.WOUNDED, True): "fit_again",
    (Condition.WOUNDED, False): "still_wounded",
    (Condition.INCAPACITATED, True): "returns_wounded",
    (Condition.INCAPACITATED, False): "invalided_out",
}


def _recruit(number: int) -> Veteran:
    again, index = divmod(number, len(_SURNAMES))
    return Veteran(name=_SURNAMES[index] + (f" {again + 1}" if again else ""))


def _main_weapon(man: Man) -> Weapon:
    """Whoever lost his weapon is issued a rifle."""
    carried = [gun.weapon for gun in (man.gun, man.spare) if gun and (gun.weapon is not Weapon.HG or gun is man.gun)]
    return min(carried, key=lambda weapon: weapon is Weapon.HG, default=Weapon.R)


class SniperCarryOver(CarryOver):
    def field(self, scenario: Scenario, players: Sequence[tuple[str, Kept]]) -> Scenario:
        squads = []
        for seat, (_, kept) in zip(scenario.seats, players, strict=True):
            squad = next(squad for squad in scenario.squads if squad.side == seat.id)
            men = kept.get("men") or [{"weapon": w, "veteran": _recruit(i)} for i, w in enumerate(squad.weapons)]
            weapons, veterans = ([man[part] for man in men] for part in ("weapon", "veteran"))
            squads.append(revised(squad, men=len(men), weapons=weapons, veterans=veterans))
        return revised(scenario, squads=squads)

    def after(self, state: Skirmish, seat: str, player: str, kept: Kept, dice: Dice) -> tuple[Kept, list[Event]]:
        everyone, events = state.men_of(seat), list[Event]()
        men: list[tuple[Weapon, Veteran]] = []
        for man in (man for man in everyone if man.condition is not Condition.KILLED):
            wounded = False
            if check := _RECOVERY.get(man.condition):
                roll = check.roll(dice, player)
                events.append(
                    CarriedOver(
                        player=player,
                        change=f"{man.name} {roll.outcome}",
                        roll=roll,
                        code=_RECOVERY_CODES[man.condition, roll.succeeded],
                    )
                )
                if not (roll.succeeded or man.able):
                    continue
                wounded = not (roll.succeeded and man.able)
            men.append((_main_weapon(man), Veteran(name=man.name, kills=man.kills, wounded=wounded)))
        named, full = kept.get("named", len(everyone)), kept.get("full", len(everyone))
        recruits = [_recruit(named + number) for number in range((full - len(men) + 1) // 2)]
        if recruits:
            events.append(
                CarriedOver(
                    player=player, change=f"replacements: {', '.join(r.name for r in recruits)}", code="replacements"
                )
            )
        men += [(Weapon.R, recruit) for recruit in recruits]
        stored = [{"weapon": weapon.value, "veteran": veteran.model_dump()} for weapon, veteran in men]
        return {"men": stored, "named": named + len(recruits), "full": full}, events

    def describe(self, kept: Kept) -> list[str]:
        men = [(man["weapon"], Veteran.model_validate(man["veteran"])) for man in kept.get("men", ())]
        lines = [f"{v.name}, {weapon}, {counted(v.kills, 'kill')}{', wounded' * v.wounded}" for weapon, v in men]
        return lines or ["A fresh patrol, which has yet to fight."]
