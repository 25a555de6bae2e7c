"""Rule 32.7: the partisans' blades and tools."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import Refusal
from rules.sniper.events import KitRolled, KitShared
from rules.sniper.forces import Scenario, Side
from rules.sniper.men import Item, Man
from rules.sniper.state import Skirmish
from rules.sniper.tables import Kind, Weapon
from rules.text.english import counted, listed
from rules.text.names import match
from rules.text.spans import Command


def roll_kit(skirmish: Skirmish, rules: Scenario, dice: Dice, *, sealed: bool) -> Iterator[Event]:
    for squad in skirmish.squads:
        if squad.kind is Kind.PARTISAN and rules.partisan_dice and (rules.bayonets or rules.tools):
            blades, tools = (
                roll(dice, item, 1, squad.side, "partisans", sealed=sealed) for item in ("blades", "tools")
            )
            squad.blades, squad.tools = blades.total * rules.bayonets, tools.total * rules.tools
            if squad.side not in skirmish.sharing:
                skirmish.sharing.append(squad.side)
            yield KitRolled(squad=squad.name, blades=blades, tools=tools, audience=(squad.side,) if sealed else None)


def is_tool(typed: str) -> bool:
    blades = dict.fromkeys(("blade", "blades", "bayonet", "knife"), False)
    return match(typed, {**blades, "tool": True, "tools": True, "entrenching tool": True}, "item")


def left_to_share(skirmish: Skirmish, side: str) -> str:
    return listed(
        f"{squad.name} {counted(squad.blades, 'blade')} and {counted(squad.tools, 'tool')}"
        for squad in skirmish.squads
        if squad.side == side and (squad.blades or squad.tools)
    )


def decision(side: Side, to_share: str) -> Decision:
    prompt = f"Share out {to_share}, with ", Command("roster give", "who: item:blade"), " or item:tool."
    return Decision(side, "share", prompt, Offer("Share them out for me", Order.of("done")))


def offers(skirmish: Skirmish, side: str) -> Iterator[Offer]:
    for squad in skirmish.squads:
        for item, left in (("blade", squad.blades), ("tool", squad.tools)):
            for man in squad.men if left and squad.side == side else ():
                label = f"{man.id} ({man.gun.weapon.noun if man.gun else 'unarmed'})"
                yield Offer(label, Order.of("give", who=man.id, item=item), f"Give a {item} to…")


def give(skirmish: Skirmish, men: Sequence[Man], *, tool: bool) -> KitShared:
    """One each."""
    for man in men:
        squad = skirmish.squad(man.id)
        if not (squad.tools if tool else squad.blades):
            left = left_to_share(skirmish, squad.side) or "nothing"
            raise Refusal(f"{squad.name} has too few {'tools' if tool else 'blades'} for that. Left to share: {left}.")
        squad.tools -= tool
        squad.blades -= not tool
        man.stowed.append(Item.TOOL if tool else man.blade_to_issue)
    ids = tuple(man.id for man in men)
    return KitShared(tools=ids) if tool else KitShared(blades=ids)


def share_the_rest(skirmish: Skirmish, side: Side) -> KitShared:
    """Tools to the unarmed first, and blades to riflemen first, since only they can use them at once."""
    blades: list[Man] = []
    tools: list[Man] = []
    for squad in skirmish.squads:
        if squad.side is side:
            needy = sorted(squad.men, key=lambda man: (man.stowed.count(Item.TOOL), man.gun is not None))
            tools += islice(cycle(needy), squad.tools)
            blades += islice(cycle(sorted(squad.men, key=_use_for_a_blade)), squad.blades)
    skirmish.sharing.remove(side)
    return give(skirmish, blades, tool=False).but(tools=give(skirmish, tools, tool=True).tools)


def _use_for_a_blade(man: Man) -> tuple[int, int]:
    use = 1 if man.gun is None else 0 if man.gun.weapon is Weapon.R else 2
    return len(man.stowed) - man.stowed.count(Item.TOOL), use
