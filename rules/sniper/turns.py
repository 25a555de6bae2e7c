"""The end of a turn, victory, and a referee's corrections, in either mode."""

from collections.abc import Container, Iterable, Iterator
from enum import StrEnum

from rules.events import Corrected, Event, GameWon, Result
from rules.model import Frozen
from rules.protocol import Correct
from rules.refusal import Refusal
from rules.sniper.events import Harmed, SquadBroken
from rules.sniper.forces import Side, read_weapon
from rules.sniper.men import Condition, Gun, Item, Man
from rules.sniper.state import Skirmish
from rules.sniper.tables import Harm, Weapon
from rules.text.names import match_word, runs
from rules.text.numbers import whole, yes_or_no

FIELDS = ("condition", "prone", "stunned", "loaded", "weapon", "bayonet", "broken", "turn limit")


class Ending(StrEnum):
    """The ways in which a game ends, which are the codes of its `Result`."""

    CONCEDED = "conceded"
    WIPED_OUT = "wiped_out"
    BOTH_WIPED_OUT = "both_wiped_out"
    AHEAD_AT_LIMIT = "ahead_at_limit"
    REACHED_OBJECTIVE = "reached_objective"
    CLEARED_OBJECTIVE = "cleared_objective"
    HELD_OBJECTIVE = "held_objective"
    DENIED_OBJECTIVE = "denied_objective"


_WAYS = {
    Ending.CONCEDED: "the other side conceded",
    Ending.WIPED_OUT: "no able enemy left",
    Ending.BOTH_WIPED_OUT: "nobody left on either side",
    Ending.AHEAD_AT_LIMIT: "ahead at the turn limit",
    Ending.REACHED_OBJECTIVE: "reached the objective",
    Ending.CLEARED_OBJECTIVE: "cleared the objective",
    Ending.HELD_OBJECTIVE: "held the objective",
    Ending.DENIED_OBJECTIVE: "kept the enemy from the objective",
}


class Hit(Frozen):
    """Harm that has been rolled, and has yet to take effect."""

    by: str
    target: str
    harm: Harm


def land(skirmish: Skirmish, hits: Iterable[Hit]) -> Iterator[Harmed]:
    struck = {}
    for hit in hits:
        man = skirmish.man(hit.target)
        was_able = man.able
        man.suffer(hit.harm)
        skirmish.man(hit.by).kills += was_able and not man.able
        if hit.harm is not Harm.NONE:
            struck[man.id] = man
    for man in struck.values():
        yield Harmed(who=man.id, condition=man.condition, stunned=man.stunned and man.able)


def break_squads(skirmish: Skirmish) -> Iterator[SquadBroken]:
    for squad in skirmish.squads:
        if not squad.broken and 2 * len(squad.able) <= len(squad.men):
            squad.broken = True
            if squad.able:
                yield SquadBroken(squad=squad.name)


def wiped_out(skirmish: Skirmish) -> Iterator[Event]:
    left = [side for side in Side if skirmish.able(side)]
    if len(left) < len(Side):
        yield (win(skirmish, left[0], Ending.WIPED_OUT) if left else win(skirmish, None, Ending.BOTH_WIPED_OUT))


def fallen(skirmish: Skirmish, side: Side) -> int:
    return len(skirmish.men_of(side)) - len(skirmish.able(side))


def win(skirmish: Skirmish, side: Side | None, ending: Ending) -> Event:
    skirmish.result = Result(winners=(side.value,) if side else (), way=_WAYS[ending], code=ending.value)
    return GameWon(result=skirmish.result, names=(skirmish.side_names[side],) if side else ())


def correct(skirmish: Skirmish, action: Correct, hidden: Container[str] = ()) -> Event:
    """What does not suit a `hidden` man passes him by, since a refusal would tell the referee what he holds."""
    field, value = action.field, action.value
    if field == "turn limit":
        skirmish.turn_limit = whole(value, "The turn limit", skirmish.round, 999)
        return Corrected(who="the game", field=field, value=value, ids=())
    ids = skirmish.pick(action.who)
    for man in skirmish.men(ids):
        if field == "broken":
            skirmish.squad(man.id).broken = yes_or_no(value)
        elif field not in ("loaded", "bayonet"):
            _set(man, field, value)
        elif not _set_on_his_gun(man, field, yes_or_no(value)) and man.id not in hidden:
            raise Refusal(f"{man.id} has no {'rifle' if field == 'bayonet' else 'firearm'} in hand.")
    return Corrected(who=runs(ids), field=field, value=value, ids=ids)


def _set(man: Man, field: str, value: str) -> None:
    if field == "condition":
        man.condition = match_word(value, Condition, "condition")
    elif field == "weapon":
        weapon = read_weapon(value)
        if man.spare and man.spare.weapon is weapon:
            man.gun, man.spare = man.spare, man.gun
        elif not (man.gun and man.gun.weapon is weapon):
            man.gun = Gun(weapon=weapon) if weapon else None
        if man.holding:
            man.stowed, man.holding = [*man.stowed, man.holding], None
    else:
        setattr(man, field, yes_or_no(value))
    man.watching = man.watching and man.able and not man.stunned and man.gun is not None


def _set_on_his_gun(man: Man, field: str, value: bool) -> bool:
    """False if he holds none that it suits."""
    if man.gun is None or (field == "bayonet" and man.gun.weapon is not Weapon.R):
        return False
    if field == "loaded" and value:
        man.gun.reloading = 0
    elif field == "loaded":
        man.gun.empty()
        man.watching = False
    elif value != man.gun.bayonet:
        man.gun.bayonet = value
        if not value:
            man.stowed.append(Item.BAYONET)
        elif Item.BAYONET in man.stowed:
            man.stowed.remove(Item.BAYONET)
    return True
