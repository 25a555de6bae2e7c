"""Sniper!'s events in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from reports.card import Line, Note, Small, Span, Strong
from reports.sniper.plots import orders_in_words
from reports.wording.dispatch import dice, summed, tell, working
from rules.dice.rolls import Modifier
from rules.grids.hexes import FACING_WORDS
from rules.sniper import events, melee
from rules.sniper.defences import Cover, Defence, spelt_multiple
from rules.sniper.firing import Fired, Shot
from rules.sniper.harm import Harm
from rules.sniper.melee import Blow, Struck
from rules.sniper.men import Condition
from rules.sniper.missions import DEED_WORDS, Deed, Stage
from rules.sniper.modifiers import as_stated, in_words
from rules.sniper.tables import Weapon
from rules.text.english import counted, listed, sentence, signed
from rules.text.spans import Command

_COLUMNS = {"rifle": "rifle", "machine_pistol": "machine pistol", "other": "“other”"}
DEFENCES = {
    Defence.OPEN: "in the open",
    Defence.MOVING: "moving",
    Defence.PRONE: "prone",
    Defence.RUBBLE: "in rubble",
    Defence.OPENING: "behind a door or window",
}
_DEEDS = {
    Deed.FB: "has his {} in hand",
    Deed.FB_TOOL: "has his {} in hand",
    Deed.PB: "has put his {} away",
    Deed.RELOAD: "has reloaded his {}",
    Deed.DRAW_PISTOL: "has drawn his {}",
    Deed.MAIN_WEAPON: "is back on his {}",
    Deed.PICK_UP: "has picked up the {}",
    Deed.DROP: "drops his {}",
    Deed.PRONE: "lies prone",
    Deed.STAND: "stands up",
}
_STAGES = {Stage.BAYONET_FIXED: "has fixed his bayonet", Stage.HALF_RELOADED: "is half-way through reloading"}
_DEFERRED = {
    "hits": "Hits take effect at the turn's first hand-to-hand, or at its end, so he still gets his shot.",
    "blows": "Blows take effect as the turn ends.",
}


def defence_words(cover: Cover) -> str:
    """Says how a target is covered. The players' own defences go by the names that they gave."""
    return DEFENCES[cover] if isinstance(cover, Defence) else cover


def strength_working(shot: Shot, strength: int, divisor: Fraction, yours: bool) -> str:
    """Explains how a shot's range and its target's defence give its final strength."""
    if yours:
        source = "your tables"
    elif shot.weapon is Weapon.HG:
        source = "printed table"
    else:
        source = "house table"
    defence = defence_words(shot.defence)
    divided = f" ÷ {spelt_multiple(divisor)} {defence} = {strength // divisor}" if divisor > 1 else f", {defence}"
    hexes = counted(shot.range, "hex", "hexes")
    return f"{sentence(shot.weapon.noun)} at {hexes}: strength {strength} ({source}){divided}."


def needs_working(needs: int, added: Sequence[Modifier]) -> str:
    """Explains the roll that a shot needs."""
    hits = f"Hits on {needs + sum(modifier.amount for modifier in added)} or less"
    if added:
        hits += f"; {in_words(as_stated(added))}, so {needs} or less"
    return f"{hits}."


def results_working(dice_rolled: str, column: str, rulings: Sequence[Modifier]) -> str:
    """Says which column of a results table a shot is rolled on, and what rulings do to the roll."""
    text = f"{dice_rolled} on the {column} column of your results table"
    if rulings:
        text += f"; {working(rulings)}"
    if shift := sum(ruling.amount for ruling in rulings):
        text += f", so the {'best' if shift > 0 else 'worst'} result within {abs(shift)} of the roll"
    return f"{text}."


def _shot_working(fired: Fired) -> Iterator[Line]:
    roll = fired.roll
    strength = strength_working(fired.shot, fired.strength, fired.divisor, fired.your_tables)
    rolls: list[Span] = [*summed(roll)]
    if fired.reading:
        dice_rolled = f"{len(roll.faces)}d{roll.throws[0].sides}"
        yield f"{strength} {results_working(dice_rolled, fired.reading.column, roll.modifiers)}"
        if fired.reading.total != roll.total:
            rolls.append(f" counts as {fired.reading.total}")
        rolls.append(f": {'miss' if fired.harm is Harm.NONE else fired.harm}")
    else:
        yield f"{strength} {needs_working(roll.needs or 0, roll.modifiers)}"
        rolls.append(f" {roll.outcome}")
    if fired.effect:
        rolls += [". Effect ", dice(fired.effect), f" {fired.harm}"]
    yield tuple(rolls)
    if fired.empties:
        yield f"The {fired.shot.weapon.noun} must be reloaded."


def column_working(blow: Blow, yours: bool = False) -> str:
    """Says which column of the hand-to-hand table a blow is rolled on."""
    if blow.weapon:
        held = blow.weapon.noun
    elif blow.tool:
        held = "entrenching tool"
    else:
        held = "unarmed"
    source = "your tables" if yours else "house table"
    return f"{sentence(held)}: the {_COLUMNS[blow.column]} column ({source})"


def blow_modifiers(blow: Blow, added: Sequence[Modifier]) -> str:
    """Names what is added to a blow's die: its weapon's own, and then each ruling as it was stated."""
    own = list(melee.modifiers(blow))
    rulings = [f"{in_words([each])} ({signed(-each.amount)} to the die)" for each in as_stated(added[len(own) :])]
    return ", ".join(filter(None, (working(added[: len(own)]), *rulings)))


def _blow_working(struck: Struck) -> Iterator[Line]:
    roll = struck.roll
    column = column_working(struck.blow, struck.your_tables)
    if roll.modifiers:
        modified = melee.row_of(roll.total, roll.modifiers)
        yield f"{column}, {blow_modifiers(struck.blow, roll.modifiers)}."
        yield dice(roll), f" counts as {modified}: {_blow_outcome(struck)}"
    else:
        yield f"{column}."
        yield dice(roll), f": {_blow_outcome(struck)}"


def _blow_outcome(struck: Struck) -> str:
    return "no effect" if struck.harm is Harm.NONE else struck.harm.value


def kit_rolled(event: events.KitRolled) -> str:
    """Says what a squad of partisans has rolled."""
    return f"{event.squad}: {counted(event.blades.total, 'blade')} and {counted(event.tools.total, 'tool')}"


@tell.register
def _kit_rolled(event: events.KitRolled) -> Iterator[Line]:
    yield Strong(kit_rolled(event))
    yield "Blades ", dice(event.blades), ", tools ", dice(event.tools)


@tell.register
def _kit_shared(event: events.KitShared) -> Iterator[Line]:
    for item, men in (("Blades", event.blades), ("Tools", event.tools)):
        if men:
            shares = [who if count == 1 else f"{who} ×{count}" for who, count in Counter(map(event.named, men)).items()]
            yield f"{item} to {listed(shares)}."


@tell.register
def _turn_began(event: events.TurnBegan) -> Iterator[Line]:
    yield Strong(f"Turn {event.turn} of {event.of}")


@tell.register
def _side_done(event: events.SideDone) -> Iterator[Line]:
    yield f"{event.name}: {'blades and tools shared out' if event.sharing else 'no more orders this turn'}."


@tell.register
def _panic_checked(event: events.PanicChecked) -> Iterator[Line]:
    panicked = [event.named(who) for who, roll in event.rolls if not roll.succeeded]
    if len(panicked) == 1:
        yield Strong(f"{panicked[0]} panics and loses his mission")
    elif panicked:
        yield Strong(f"{listed(panicked)} panic and lose their missions")
    elif event.called:
        yield Strong("Nobody panics")
    for who, roll in event.rolls:
        assert roll.needs is not None
        panics_on = roll.needs - 1
        why = f" ({working(roll.modifiers)})" if roll.modifiers else ""
        yield Small(f"Panic, {event.named(who)}, on {panics_on} or less{why}: ", *summed(roll), f" {roll.outcome}")


@tell.register
def _shot_fired(event: events.ShotFired) -> Iterator[Line]:
    kind = "Opportunity fire: " if event.opportunity else ""
    outcome = "a miss" if event.fired.harm is Harm.NONE else event.fired.harm.value
    yield Strong(f"{kind}{event.named(event.firer)} fires on {event.named(event.target)}: {outcome}")
    yield from _shot_working(event.fired)


@tell.register
def _blow_struck(event: events.BlowStruck) -> Iterator[Line]:
    yield Strong(f"{event.named(event.attacker)} strikes at {event.named(event.target)}: {_blow_outcome(event.struck)}")
    yield from _blow_working(event.struck)


@tell.register
def _harmed(event: events.Harmed) -> Iterator[Line]:
    states = []
    if event.condition is not Condition.FIT:
        states.append(event.condition.value)
    if event.stunned:
        states.append("stunned")
    yield f"{event.named(event.who)} is ", Strong(listed(states)), "."


@tell.register
def _ordered(event: events.Ordered) -> Iterator[Line]:
    yield (
        Strong(f"{event.named(event.who)}: {DEED_WORDS[event.deed]}"),
        ". It takes the whole turn, and takes effect at its end.",
    )


@tell.register
def _deed_done(event: events.DeedDone) -> Iterator[Line]:
    if isinstance(event.detail, Stage):
        yield f"{event.named(event.who)} {_STAGES[event.detail]}."
        return
    thing = event.detail.noun if isinstance(event.detail, Weapon) else event.detail
    yield f"{event.named(event.who)} {_DEEDS[event.deed].format(thing)}."


@tell.register
def _moved(event: events.Moved) -> Iterator[Line]:
    points = f" for {counted(event.points, 'point')}" if event.points else ""
    ending = f", ending {defence_words(event.cover)}" if event.cover else ""
    yield Strong(f"{event.named(event.who)} moved"), f"{points}{ending}."


@tell.register
def _watching(event: events.Watching) -> Iterator[Line]:
    yield (
        Strong(f"Watching: {event.named(event.who)}"),
        ". When an enemy moves in sight, use ",
        Command("interrupt"),
        ".",
    )


@tell.register
def _skipped(event: events.Skipped) -> Iterator[Line]:
    for reason in event.reasons:
        yield Small(f"Left out: {reason}")


@tell.register
def _deferred(event: events.Deferred) -> Iterator[Line]:
    yield Note(_DEFERRED[event.what])


@tell.register
def _squad_broken(event: events.SquadBroken) -> Iterator[Line]:
    yield Strong(f"Squad broken: {event.squad}"), ". Half the men are down, so the rest panic on rolls up to 2 higher."


@tell.register
def _plotted(event: events.Plotted) -> Iterator[Line]:
    if event.cleared:
        yield f"No order now for {event.cleared}."
    else:
        yield from (f"Plotted for {men}: {words}" for men, words in orders_in_words(event.lines).items())
    for men, words in orders_in_words(event.cancelled).items():
        yield f"Cancelled with the old order for {men}: {words}"


@tell.register
def _handed_in(event: events.HandedIn) -> Iterator[Line]:
    yield Strong(f"Handed in: {event.name}")


@tell.register
def _went(event: events.Went) -> Iterator[Line]:
    reached = event.crowded_out_of or event.end
    went = f"moves from {event.start} to {reached}" if event.start != reached else f"is still at {reached}"
    back = f" A friend has that hex, so he falls back to {event.end}." if event.crowded_out_of else ""
    stopped = ", stopped by an enemy in his way" if event.stopped else ""
    yield f"{event.named(event.who)} {went}{stopped}.{back}"


@tell.register
def _halted(event: events.Halted) -> Iterator[Line]:
    cause = "He sighted an enemy" if event.why == "sighting" else "He is too badly hurt to go on"
    yield (
        Strong(f"{event.named(event.who)} halts at {event.at}, short of {event.goal}"),
        f". {cause}, and needs a new order.",
    )


@tell.register
def _spotted(event: events.Spotted) -> Iterator[Line]:
    yield "👁 Spotted: ", Strong(listed(f"{event.named(who)} at {place}" for who, place in event.men))


@tell.register
def _set_up_began(event: events.SetUpBegan) -> Iterator[Line]:
    yield Strong("Secret set-up"), ". Each side sets its men down in its own zone, unseen."


@tell.register
def _set_down(event: events.SetDown) -> Iterator[Line]:
    for who, place, facing in event.men:
        yield f"{event.named(who)} is at {place}, facing {FACING_WORDS[facing]}."


@tell.register
def _decreed(event: events.Decreed) -> Iterator[Line]:
    fate = "restored, and fit" if event.condition is Condition.FIT else event.condition.value
    yield Strong(f"By ruling, {event.named(event.who)} is {fate}")


@tell.register
def _squad_mended(event: events.SquadMended) -> Iterator[Line]:
    yield Strong(f"No longer broken: {event.squad}"), ". More than half the men are on their feet again."
