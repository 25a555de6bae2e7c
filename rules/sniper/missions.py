"""The missions that change what a man holds: `FB`, `PB`, reloading, and changing weapons."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.refusal import Refusal, allowed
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
        """Says whether a man can do it as well as his mission."""
        return self in (Deed.DROP, Deed.PRONE)


DEED_WORDS: Mapping[Deed, str] = {
    Deed.FB: "Fix bayonet (FB)",
    Deed.FB_TOOL: "Take out entrenching tool (FB tool)",
    Deed.PB: "Put away blade or tool (PB)",
    Deed.RELOAD: "Reload",
    Deed.DRAW_PISTOL: "Draw pistol",
    Deed.MAIN_WEAPON: "Go back to main weapon",
    Deed.PICK_UP: "Pick up a weapon",
    Deed.DROP: "Drop weapon",
    Deed.PRONE: "Lie prone",
    Deed.STAND: "Stand up",
}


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
_WITH_A_WEAPON = re.compile(rf"(?P<verb>{'|'.join(_NAME_A_WEAPON)})\s(?:his\s|the\s)?(?P<weapon>.+)")
_NEED_A_HAND = (Deed.FB, Deed.FB_TOOL, Deed.DRAW_PISTOL, Deed.MAIN_WEAPON, Deed.PICK_UP)


class LeftOut(NamedTuple):
    """A man who cannot carry out an order, and why."""

    who: str
    refusal: Refusal


def read_deed(typed: str) -> tuple[Deed, Weapon | None]:
    """Reads a deed, and the weapon if it names one, as `drop MP` does."""
    text = " ".join(typed.lower().replace("pickup", "pick up").split())
    found = _WITH_A_WEAPON.fullmatch(text)
    if not found or any(spelling.lower().startswith(text) for spelling in _SPELLINGS):
        return match(typed, _SPELLINGS, "action"), None
    deed = _NAME_A_WEAPON[found["verb"]]
    if found["weapon"] in ("weapon", "gun") and deed is not Deed.MAIN_WEAPON:
        return deed, None
    weapon = Weapon.read(found["weapon"])
    if deed is Deed.MAIN_WEAPON and weapon is Weapon.HG:
        return Deed.DRAW_PISTOL, None
    return deed, weapon


def deed_words(men: Sequence[Man], deed: Deed) -> str:
    """Labels a deed for some men. A man with no firearm has nothing to fix a bayonet to, so he draws it."""
    if deed is not Deed.FB:
        return DEED_WORDS[deed]
    armed = {man.gun is not None for man in men if allowed(check, man, deed)}
    if False not in armed:
        return DEED_WORDS[deed]
    return "Fix bayonet or draw blade (FB)" if True in armed else "Draw blade (FB)"


def addressed(men: Sequence[Man]) -> Sequence[Man]:
    """Gives the able among the men named in an order. If none is able it gives all, so that the refusal says why."""
    return [man for man in men if man.able] or men


def check_can_act(man: Man) -> None:
    """Refuses a man who is down or stunned."""
    if not man.able:
        raise Refusal(f"{man.id} is {man.condition}.")
    if man.stunned:
        raise Refusal(f"{man.id} is stunned, and has no mission this turn.")


def loaded_gun(man: Man, named: Weapon | None = None) -> Gun:
    """Gives the gun in his hand. Refuses if he has none, if it is empty, or if it is not the one `named`."""
    if named and man.weapon is not named:
        if man.spare_weapon is not named:
            raise Refusal(f"{man.id} has no {named.noun}.")
        change = Deed.DRAW_PISTOL if named is Weapon.HG else Deed.MAIN_WEAPON
        raise Refusal(
            f"Only the weapon in hand counts. Changing takes {man.id} a turn: ",
            Command("do", f"who:{man.id} what:{change}"),
        )
    if man.gun is None:
        raise Refusal(f"{man.id} has no firearm in hand.")
    if man.gun.reloading:
        or_pistol = ", or draw his pistol" if man.spare_weapon is Weapon.HG else ""
        raise Refusal(f"{man.id}'s {man.gun.weapon.noun} is empty. He must reload{or_pistol}.")
    return man.gun


def check(man: Man, deed: Deed, named: Weapon | None = None) -> None:
    """Refuses a deed that the man cannot do with what he holds, or that names a weapon other than his."""
    if man.holding and deed in _NEED_A_HAND:
        put_away = Command("do", f"who:{man.id} what:{Deed.PB}")
        raise Refusal(f"{man.id} has his {man.holding} in hand, and must put it away first: ", put_away)
    if obstacle := _obstacle(man, deed):
        raise Refusal(f"{man.id} {obstacle}.")
    if named and deed is Deed.MAIN_WEAPON:
        if man.spare and man.spare.weapon is not named:
            raise Refusal(f"{man.id} carries his {man.spare.weapon.noun}, and no {named.noun}.")
    elif named and man.gun and man.gun.weapon is not named:
        raise Refusal(f"{man.id} holds his {man.gun.weapon.noun}, and no {named.noun}.")
    if deed is Deed.FB:
        _blade_for(man)


def _obstacle(man: Man, deed: Deed) -> str | None:
    """Says what keeps a man from a deed, if anything does, in words that follow his id."""
    match deed:
        case Deed.FB_TOOL if man.gun:
            return "holds a firearm, and only an unarmed man may use a tool. He can drop it"
        case Deed.FB_TOOL if Item.TOOL not in man.stowed:
            return "has no tool"
        case Deed.PB if not (man.holding or (man.gun and man.gun.bayonet)):
            return "has no blade or tool out"
        case Deed.RELOAD if not (man.gun and man.gun.reloading):
            return "has nothing in hand that needs reloading"
        case Deed.DRAW_PISTOL if man.spare_weapon is not Weapon.HG:
            if man.weapon is Weapon.HG:
                return "has his pistol in hand already"
            return "has no pistol to draw. Crews carry one, as do men with a machine gun, launcher or flamethrower"
        case Deed.MAIN_WEAPON if man.spare_weapon in (None, Weapon.HG):
            return "has no main weapon to go back to"
        case Deed.PICK_UP if man.gun:
            return "needs empty hands to pick up a weapon. He can drop his own"
        case Deed.DROP if not man.gun:
            return "has no firearm in hand"
        case Deed.PRONE if man.prone:
            return "is prone already"
        case Deed.STAND if not man.prone:
            return "is standing already"
    return None


def _blade_for(man: Man) -> Item:
    """Gives the blade that `FB` would take out. Refuses if he has none that he can use."""
    if man.gun is None:
        for blade in (Item.KNIFE, Item.BAYONET):
            if blade in man.stowed:
                return blade
        raise Refusal(f"{man.id} has no blade.")
    if man.gun.weapon is not Weapon.R:
        why = "A pistol counts as a bayonet already" if man.gun.weapon is Weapon.HG else "Only a rifle mounts one"
        raise Refusal(f"{man.id} holds his {man.gun.weapon.noun}, so he cannot fix a bayonet. {why}.")
    if man.gun.bayonet:
        raise Refusal(f"{man.id}'s bayonet is fixed already.")
    if Item.BAYONET not in man.stowed:
        raise Refusal(f"{man.id} has no bayonet.")
    return Item.BAYONET


def complete(man: Man, deed: Deed) -> Detail:
    """Carries out any deed but dropping or picking up, which need the ground. Gives what it was done with."""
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
            item = man.holding or Item.BAYONET
            man.stowed.append(item)
            man.holding = None
            if man.gun:
                man.gun.bayonet = False
            return item
        case Deed.RELOAD if man.gun:
            man.gun.reloading -= 1
            return Stage.HALF_RELOADED if man.gun.reloading else man.weapon
        case Deed.DRAW_PISTOL | Deed.MAIN_WEAPON:
            man.swap_guns()
            return man.weapon
        case Deed.PRONE:
            man.prone = True
        case Deed.STAND:
            man.prone = False
    return None
