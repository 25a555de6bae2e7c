"""What becomes of a force between battles: losses, recovery and replacements."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from math import ceil

from rules.campaigns.armies import Armies, Fate, Harm
from rules.campaigns.events import Mention, RollCalled
from rules.campaigns.forces import Fallen, Force, Loss, Trooper
from rules.campaigns.plan import Establishment
from rules.dice.rolls import Check
from rules.dice.throws import Dice
from rules.text.names import fold

HEALS_ON = 3
_LOSSES: dict[Harm, Loss] = {Harm.KILLED: "killed", Harm.CAPTURED: "captured", Harm.DOWN: "invalided"}


class Upkeep:
    """Looks after all of a campaign's forces, so that no recruit gets a name that anyone has had."""

    def __init__(self, armies: Armies, forces: list[Force]) -> None:
        self._armies = armies
        self._forces = forces

    def raise_force(self, establishment: Establishment) -> Force:
        kit = establishment.kit
        force = Force(name=establishment.name, kit=kit, side=establishment.side)
        self._forces.append(force)
        given = [*kit.names, *[""] * len(kit.weapons)]
        unused = self._unused_names(force)
        force.men = [
            Trooper(name=name or next(unused), weapon=weapon) for weapon, name in zip(kit.weapons, given, strict=False)
        ]
        return force

    def after_battle(
        self, force: Force, fought: Iterable[tuple[Trooper, Fate]], battle: int, dice: Dice
    ) -> list[Mention]:
        """Takes in each man's fate, and rolls for those who were down."""
        mentions = []
        for man, fate in fought:
            was_veteran, was_wounded = man.is_veteran, man.wounded
            man.kills, man.weapon, man.battles = fate.kills, fate.weapon, man.battles + 1
            man.wounded = fate.harm is not Harm.NONE
            roll = _recovery(self._armies.pulls_through).roll(dice, force.name) if fate.harm is Harm.DOWN else None
            if roll and roll.succeeded:
                mentions.append(Mention(name=man.name, news="pulled_through", roll=roll))
            elif loss := _LOSSES.get(fate.harm):
                force.men = [other for other in force.men if other is not man]
                force.fallen.append(
                    Fallen(name=man.name, loss=loss, kills=man.kills, battles=man.battles, battle=battle)
                )
                mentions.append(Mention(name=man.name, news=loss, roll=roll))
                continue
            elif man.wounded and not was_wounded:
                mentions.append(Mention(name=man.name, news="wounded"))
            if man.is_veteran and not was_veteran:
                mentions.append(Mention(name=man.name, news="veteran"))
        return mentions

    def keep_in_being(self, force: Force) -> list[Mention]:
        """Brings a force up to half strength, so that no defeat leaves its player with nothing to command."""
        return self._recruit(force, ceil(force.full_strength / 2) - len(force.men))

    def rest(self, force: Force, *, at_home: bool) -> list[Mention]:
        """Heals the wounded, and brings in replacements."""
        mentions = [Mention(name=man.name, news="fit") for man in force.wounded]
        for man in force.wounded:
            man.wounded = False
        return mentions + self._recruit(force, replacements(force, at_home=at_home))

    def between_league_battles(self, force: Force, mentions: Sequence[Mention], dice: Dice) -> list[Mention]:
        """Gives a battle's mentions once the wounded have rolled to heal, and half of the missing are replaced."""
        just_back = {mention.name for mention in mentions if mention.news == "pulled_through"}
        mentions = [mention for mention in mentions if mention.news != "wounded"]
        for man in force.wounded:
            if man.name not in just_back:
                roll = _recovery(HEALS_ON).roll(dice, force.name)
                man.wounded = not roll.succeeded
                mentions.append(Mention(name=man.name, news="still_wounded" if man.wounded else "fit", roll=roll))
        return [*mentions, *self._recruit(force, replacements(force, at_home=False))]

    def _recruit(self, force: Force, number: int) -> list[Mention]:
        unused = self._unused_names(force)
        recruits = [Trooper(name=next(unused), weapon=force.kit.usual_weapon) for _ in range(number)]
        force.men += recruits
        return [Mention(name=man.name, news="recruit") for man in recruits]

    def _unused_names(self, force: Force) -> Iterator[str]:
        taken = {fold(man.name) for each in self._forces for man in each.men}
        taken.update(fold(man.name) for each in self._forces for man in each.fallen)
        taken.update(fold(name) for each in self._forces for name in each.kit.names)
        names = self._armies.names(force.kit)
        again = (f"{name} {number}" for number in count(2) for name in names)
        return (name for name in chain(names, again) if fold(name) not in taken)


def replacements(force: Force, *, at_home: bool) -> int:
    """Counts the men whom a rest brings: half of the missing, rounded up, or at home all."""
    missing = force.full_strength - len(force.men)
    return missing if at_home else ceil(missing / 2)


def _recovery(needs: int) -> Check:
    return Check("recovery", "campaigns", needs, ("pass", "fail"))


def roll_call(force: Force, mentions: Iterable[Mention], *, rested: bool = False) -> RollCalled:
    return RollCalled(
        unit=force.name, mentions=tuple(mentions), strength=len(force.men), of=force.full_strength, rested=rested
    )
