"""Rule 32.7: the partisans' blades and tools."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import Refusal
from rules.sniper.events import KitRolled, KitShared, TurnBegan
from rules.sniper.forces import Issue, Side
from rules.sniper.men import Item, Man
from rules.sniper.state import Skirmish, Squad
from rules.sniper.tables import Kind, Weapon
from rules.text.english import counted, listed
from rules.text.names import match
from rules.text.spans import Command, InDiscord


def roll_kit(skirmish: Skirmish, issue: Issue, dice: Dice, *, sealed: bool) -> Iterator[Event]:
    """Rolls for each partisan squad's blades and tools, which its side must then share out."""
    for squad in skirmish.squads:
        if rolled := roll_for(squad, issue, dice, sealed=sealed):
            if squad.side not in skirmish.sharing:
                skirmish.sharing.append(squad.side)
            yield rolled


def roll_for(squad: Squad, issue: Issue, dice: Dice, *, sealed: bool) -> KitRolled | None:
    """Rolls for one squad's blades and tools, if it is one that must."""
    if squad.kind is not Kind.PARTISAN or not issue.partisan_dice or not (issue.bayonets or issue.tools):
        return None
    blades = roll(dice, "blades", 1, squad.side, "partisans", sealed=sealed)
    tools = roll(dice, "tools", 1, squad.side, "partisans", sealed=sealed)
    if issue.bayonets:
        squad.blades = blades.total
    if issue.tools:
        squad.tools = tools.total
    return KitRolled(squad=squad.name, blades=blades, tools=tools, audience=(squad.side,) if sealed else None)


def begin_once_shared(skirmish: Skirmish) -> Iterator[Event]:
    """Announces the first turn, unless a side is still sharing out."""
    if not skirmish.sharing:
        yield TurnBegan(turn=1, of=skirmish.turn_limit)


def is_tool(typed: str) -> bool:
    """Reads an item's name, and says whether it is a tool rather than a blade."""
    blades = dict.fromkeys(("blade", "blades", "bayonet", "knife"), False)
    tools = dict.fromkeys(("tool", "tools", "entrenching tool"), True)
    return match(typed, blades | tools, "item")


def with_kit_left(skirmish: Skirmish, side: str) -> list[Squad]:
    """Gives the side's squads that have blades or tools still to share out."""
    return [squad for squad in skirmish.squads_of(side) if squad.blades or squad.tools]


def left_to_share(skirmish: Skirmish, side: str) -> str:
    """Describes what each of the side's squads has still to share out."""
    return listed(
        f"{counted(squad.blades, 'blade')} and {counted(squad.tools, 'tool')} for {squad.name}"
        for squad in with_kit_left(skirmish, side)
    )


def decision(side: Side, to_share: str) -> Decision:
    """Asks a side to share out its kit, which `to_share` describes."""
    by_hand = InDiscord("Press My turn or use ", otherwise="Use "), Command("roster give")
    prompt = f"Share out {to_share}. ", *by_hand, ". ", Command("done"), " leaves it to me."
    return Decision(side, "share", prompt, Offer("Share them out for me", Order.of("done")))


def offers(skirmish: Skirmish, side: str) -> Iterator[Offer]:
    """Offers each kind of item that a squad has left to each of its men."""
    for squad in skirmish.squads_of(side):
        for item, left in (("blade", squad.blades), ("tool", squad.tools)):
            if not left:
                continue
            for man in squad.men:
                order = Order.of("give", who=man.id, item=item)
                label = f"{man.name} ({man.id}, {man.weapon_noun})" if man.name else f"{man.id} ({man.weapon_noun})"
                yield Offer(label, order, f"Give a {item} to…")


def check_sharing(skirmish: Skirmish, side: str) -> None:
    """Refuses a side that is not sharing out."""
    if side not in skirmish.sharing:
        raise Refusal("Only partisans have blades and tools to share out, before the first turn.")


def give(skirmish: Skirmish, men: Sequence[Man], *, tool: bool) -> KitShared:
    """Gives each man one tool, or else one blade, from what his squad has left."""
    for man in men:
        squad = skirmish.squad(man.id)
        if tool and squad.tools:
            squad.tools -= 1
            man.stowed.append(Item.TOOL)
        elif not tool and squad.blades:
            squad.blades -= 1
            man.stowed.append(man.blade_to_issue)
        else:
            items = "tools" if tool else "blades"
            left = left_to_share(skirmish, squad.side) or "nothing"
            raise Refusal(f"Too few {items} are left in {squad.name} for that. Left to share: {left}.")
    ids = tuple(man.id for man in men)
    return KitShared(tools=ids) if tool else KitShared(blades=ids)


def share_the_rest(skirmish: Skirmish, side: Side) -> KitShared:
    """Deals out all that a side has left, which ends its sharing."""
    skirmish.sharing.remove(side)
    return deal_out(skirmish, skirmish.squads_of(side))


def deal_out(skirmish: Skirmish, squads: Sequence[Squad]) -> KitShared:
    """Deals out all that some squads have left, beginning with the men who can use it at once."""
    get_a_blade: list[Man] = []
    get_a_tool: list[Man] = []
    for squad in squads:
        get_a_blade += _dealt(sorted(squad.men, key=_place_for_a_blade), squad.blades)
        get_a_tool += _dealt(sorted(squad.men, key=_place_for_a_tool), squad.tools)
    blades = give(skirmish, get_a_blade, tool=False).blades
    tools = give(skirmish, get_a_tool, tool=True).tools
    return KitShared(blades=blades, tools=tools)


def _dealt(queue: Sequence[Man], items: int) -> list[Man]:
    """Gives the man who gets each item, going round the queue as often as it takes."""
    return list(islice(cycle(queue), items))


def _place_for_a_tool(man: Man) -> tuple[int, bool]:
    """Puts those with the fewest tools first, and of them the unarmed."""
    return man.stowed.count(Item.TOOL), man.gun is not None


def _place_for_a_blade(man: Man) -> tuple[int, int]:
    """Puts those with the fewest blades first, and of them riflemen, then the unarmed."""
    blades = len(man.stowed) - man.stowed.count(Item.TOOL)
    if man.weapon is Weapon.R:
        return blades, 0
    if man.weapon is None:
        return blades, 1
    return blades, 2
