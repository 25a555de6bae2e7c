"""A referee's corrections that both modes allow."""

from collections.abc import Container

from rules.events import Corrected, Event
from rules.protocol import Correct
from rules.refusal import Refusal
from rules.sniper.forces import read_weapon
from rules.sniper.men import Condition, Gun, Item, Man
from rules.sniper.state import Skirmish
from rules.sniper.tables import Weapon
from rules.text.names import match_word, runs
from rules.text.numbers import whole, yes_or_no

FIELDS = ("condition", "prone", "stunned", "loaded", "weapon", "bayonet", "broken", "turn limit")


def correct(skirmish: Skirmish, action: Correct, hidden: Container[str] = ()) -> Event:
    """Sets one field of the game, or of each man named.

    What does not suit a `hidden` man passes him by, since a refusal would tell the referee what he holds.
    """
    if action.field == "turn limit":
        skirmish.turn_limit = whole(action.value, "The turn limit", skirmish.round, 999)
        return Corrected(who="the game", ids=(), field=action.field, value=action.value)
    ids = skirmish.pick(action.who)
    for man in skirmish.men(ids):
        if action.field == "broken":
            skirmish.squad(man.id).broken = yes_or_no(action.value)
        elif action.field == "loaded":
            _set_loaded(man, yes_or_no(action.value), hidden=man.id in hidden)
        elif action.field == "bayonet":
            _set_bayonet(man, yes_or_no(action.value), hidden=man.id in hidden)
        else:
            _set_on_the_man(man, action.field, action.value)
    return Corrected(who=runs(ids), ids=ids, field=action.field, value=action.value)


def _set_on_the_man(man: Man, field: str, value: str) -> None:
    match field:
        case "condition":
            man.condition = match_word(value, Condition, "condition")
        case "weapon":
            _put_in_hand(man, read_weapon(value))
        case "prone":
            man.prone = yes_or_no(value)
        case "stunned":
            man.stunned = yes_or_no(value)
    if man.stunned or not man.able or man.gun is None:
        man.watching = False


def _put_in_hand(man: Man, weapon: Weapon | None) -> None:
    """Arms a man with `weapon`, using his own if he has one, and stows any blade or tool that he holds."""
    if weapon is None:
        man.gun = None
    elif man.spare_weapon is weapon:
        man.swap_guns()
    elif man.weapon is not weapon:
        man.gun = Gun(weapon=weapon)
    if man.holding:
        man.stowed.append(man.holding)
        man.holding = None


def _set_loaded(man: Man, loaded: bool, *, hidden: bool) -> None:
    if man.gun is None:
        if hidden:
            return
        raise Refusal(f"{man.id} has no firearm in hand.")
    if loaded:
        man.gun.reloading = 0
    else:
        man.gun.empty()
        man.watching = False


def _set_bayonet(man: Man, fixed: bool, *, hidden: bool) -> None:
    if man.gun is None or man.gun.weapon is not Weapon.R:
        if hidden:
            return
        raise Refusal(f"{man.id} has no rifle in hand.")
    if fixed == man.gun.bayonet:
        return
    man.gun.bayonet = fixed
    if not fixed:
        man.stowed.append(Item.BAYONET)
    elif Item.BAYONET in man.stowed:
        man.stowed.remove(Item.BAYONET)
