"""The missions that change what a man holds: `FB`, `PB`, reloading, and changing weapons."""

import re
from enum import StrEnum
from typing import NamedTuple

from rules.refusal import Refusal
from rules.sniper.men import Gun, Item, Man
from rules.sniper.tables import Weapon
from rules.text.names import match
from rules.text.spans import Command


class Deed(StrEnum):
    FB = "FB"
    FB_TOOL = "FB tool"
    PB = "PB"
    RELOAD = "reload"
    DRAW_PISTOL = "draw pistol"
    MAIN_WEAPON = "main weapon"
    PICK_UP = "pick up"
    DROP = "drop weapon"
    PRONE = "prone"
    STAND = "stand up"

    @property
    def free(self) -> bool:
        return self in (Deed.DROP, Deed.PRONE)


class Stage(StrEnum):
    """How a deed ended, where naming a weapon or an item would not say."""

    BAYONET_FIXED = "bayonet_fixed"
    HALF_RELOADED = "half_reloaded"


Detail = Weapon | Item | Stage | None
"""What a deed was done with, or how it ended."""

_SPELLINGS = {
    **{deed.value: deed for deed in Deed},
    **dict.fromkeys(("FB blade", "FB bayonet", "FB knife", "fix bayonet", "draw knife"), Deed.FB),
    **dict.fromkeys(("PB tool", "PB blade", "PB bayonet", "PB knife", "put away"), Deed.PB),
    **dict.fromkeys(("go prone", "lie down"), Deed.PRONE),
    **dict.fromkeys(("holster", "holster pistol", "draw main weapon"), Deed.MAIN_WEAPON),
    "draw": Deed.DRAW_PISTOL,
    "pistol": Deed.DRAW_PISTOL,
    "FB entrenching tool": Deed.FB_TOOL,
}
_NAME_A_WEAPON = {"pick up": Deed.PICK_UP, "drop": Deed.DROP, "reload": Deed.RELOAD, "draw": Deed.MAIN_WEAPON}
_WITH_A_WEAPON = re.compile(rf"({'|'.join(_NAME_A_WEAPON)})\s(?:his\s|the\s)?(.+)")


def read_deed(typed: str) -> tuple[Deed, Weapon | None]:
    """With the weapon, if it names one, as `drop MP` does."""
    found = _WITH_A_WEAPON.fullmatch(" ".join(typed.lower().replace("pickup", "pick up").split()))
    if not found or any(spelling.lower().startswith(found[0]) for spelling in _SPELLINGS):
        return match(typed, _SPELLINGS, "action"), None
    if found[2] in ("weapon", "gun") and found[1] != "draw":
        return _NAME_A_WEAPON[found[1]], None
    deed, weapon = _NAME_A_WEAPON[found[1]], Weapon.read(found[2])
    return (Deed.DRAW_PISTOL, None) if (deed, weapon) == (Deed.MAIN_WEAPON, Weapon.HG) else (deed, weapon)


class LeftOut(NamedTuple):
    """A man who cannot carry out an order, and why."""

    who: str
    refusal: Refusal


def check_can_act(man: Man) -> None:
    if not man.able:
        raise Refusal(f"{man.id} is {man.condition}.")
    if man.stunned:
        raise Refusal(f"{man.id} is stunned, and has no mission this turn.")


def loaded_gun(man: Man, named: Weapon | None = None) -> Gun:
    if named and (man.gun is None or man.gun.weapon is not named):
        if man.spare and man.spare.weapon is named:
            change = Deed.DRAW_PISTOL if named is Weapon.HG else Deed.MAIN_WEAPON
            raise Refusal(
                f"Only the weapon in hand counts. Changing takes {man.id} a turn: ", Command("do", f"what:{change}")
            )
        raise Refusal(f"{man.id} has no {named.noun}.")
    if man.gun is None:
        raise Refusal(f"{man.id} has no firearm in hand.")
    if man.gun.reloading:
        pistol = ", or draw his pistol" if man.spare and man.spare.weapon is Weapon.HG else ""
        raise Refusal(f"{man.id}'s {man.gun.weapon.noun} is empty. He must reload{pistol}.")
    return man.gun


def _blade_for(man: Man) -> Item:
    if man.gun and man.gun.weapon is not Weapon.R:
        effect = "A pistol counts as a bayonet already" if man.gun.weapon is Weapon.HG else "Only a rifle mounts one"
        raise Refusal(f"{man.id} holds his {man.gun.weapon.noun}, so he cannot fix a bayonet. {effect}.")
    if man.gun and man.gun.bayonet:
        raise Refusal(f"{man.id}'s bayonet is fixed already.")
    for blade in (Item.BAYONET,) if man.gun else (Item.KNIFE, Item.BAYONET):
        if blade in man.stowed:
            return blade
    raise Refusal(f"{man.id} has no {'bayonet' if man.gun else 'blade'}.")


def _fault(man: Man, deed: Deed) -> str | None:
    pistol_spare = man.spare is not None and man.spare.weapon is Weapon.HG
    takes_a_hand = deed in (Deed.FB, Deed.FB_TOOL, Deed.DRAW_PISTOL, Deed.MAIN_WEAPON, Deed.PICK_UP)
    faults = {
        Deed.FB_TOOL: (man.gun and "holds a firearm, and only an unarmed man may use a tool. He can drop it")
        or (Item.TOOL not in man.stowed and "has no tool"),
        Deed.PB: not (man.holding or (man.gun and man.gun.bayonet)) and "has no blade or tool out",
        Deed.RELOAD: not (man.gun and man.gun.reloading) and "has nothing in hand that needs reloading",
        Deed.DRAW_PISTOL: not pistol_spare
        and (
            "has his pistol in hand already"
            if man.gun and man.gun.weapon is Weapon.HG
            else "has no pistol to draw. MG, RL and FT men and crews carry one"
        ),
        Deed.MAIN_WEAPON: (pistol_spare or not man.spare) and "has no main weapon to go back to",
        Deed.PICK_UP: man.gun and "needs empty hands to pick up a weapon. He can drop his own",
        Deed.DROP: not man.gun and "has no firearm in hand",
        Deed.PRONE: man.prone and "is prone already",
        Deed.STAND: not man.prone and "is standing already",
    }
    if takes_a_hand and man.holding:
        return f"has his {man.holding} in hand, and must put it away first with PB"
    return faults.get(deed) or None


def check(man: Man, deed: Deed, named: Weapon | None = None) -> None:
    if fault := _fault(man, deed):
        raise Refusal(f"{man.id} {fault}.")
    gun, has = (man.spare, "carries") if deed is Deed.MAIN_WEAPON else (man.gun, "holds")
    if named and gun and gun.weapon is not named:
        raise Refusal(f"{man.id} {has} his {gun.weapon.noun}, and no {named.noun}.")
    if deed is Deed.FB:
        _blade_for(man)


def complete(man: Man, deed: Deed) -> Detail:
    """Carries out a deed that needs nothing from the ground. Gives what it was done with."""
    match deed:
        case Deed.FB | Deed.FB_TOOL:
            item = _blade_for(man) if deed is Deed.FB else Item.TOOL
            man.stowed.remove(item)
            if man.gun:
                man.gun.bayonet = True
                return Stage.BAYONET_FIXED
            man.holding = item
            return item
        case Deed.PB:
            item, man.holding = man.holding or Item.BAYONET, None
            if man.gun:
                man.gun.bayonet = False
            man.stowed.append(item)
            return item
        case Deed.RELOAD if man.gun:
            man.gun.reloading -= 1
            return Stage.HALF_RELOADED if man.gun.reloading else man.gun.weapon
        case Deed.DRAW_PISTOL | Deed.MAIN_WEAPON if man.spare:
            man.gun, man.spare = man.spare, man.gun
            return man.gun.weapon
    man.prone = deed is Deed.PRONE
    return None
