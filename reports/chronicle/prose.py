"""A turn's marches, roll calls, comings and goings and outcome, told in the past tense."""

from collections.abc import Iterator, Sequence

from referee.campaigns import events
from reports.chronicle.phrases import all_of, opening, place, places, so_many, spelt, the, was
from reports.chronicle.timeline import Close, Coming
from rules.campaigns.events import AreaTaken, FellBack, March, Marched, RollCalled
from rules.campaigns.plan import SIDES, Plan
from rules.campaigns.theatre import Theatre
from rules.text.english import listed

_BEFELL = {
    "killed": "killed",
    "captured": "taken prisoner",
    "invalided": "invalided out",
    "wounded": "wounded",
    "still_wounded": "still not fit",
    "fit": "passed fit again",
}


def marches(event: Marched, plan: Plan, before: Theatre) -> str:
    """Tells what each side did, from the map as it was when the orders were given."""
    if all(march.order == "hold" for march in event.marches):
        return "Neither side stirred. Every force stood where it was, and watched the other."
    sentences = []
    for side in SIDES:
        own = [march for march in event.marches if march.side == side]
        name = the(plan.sides[side].name)
        if all(march.order == "hold" for march in own):
            sentences.append(opening(f"{name} stood fast at {places(march.area for march in own)}."))
            continue
        together: dict[tuple[str, str, bool], list[March]] = {}
        for march in sorted(own, key=lambda march: march.order != "move"):
            together.setdefault((march.order, march.area, march.met_on_the_road), []).append(march)
        first, *others = (_deed(group, plan, before, nth) for nth, group in enumerate(together.values()))
        lead = f"As for {name}" if side else f"For {name}"
        sentences.append(f"{lead}, {first}{f', while {listed(others)}' if others else ''}.")
    return " ".join(sentences)


def _deed(group: Sequence[March], plan: Plan, before: Theatre, nth: int) -> str:
    """Tells of forces that had the same order. Its place in the sentence picks the verb, so that none is repeated."""
    march = group[0]
    who, there = all_of(each.unit for each in group), place(march.area)
    if march.order != "move":
        return f"{who} {'held' if march.order == 'hold' else 'rested at'} {there}"
    if march.met_on_the_road:
        return f"{who} set out for {there} only to meet the enemy on the road"
    here, *elsewhere = {place(plan.areas[before.places[each.force]].name) for each in group}
    if elsewhere:
        return f"{who} converged on {there}"
    holder = before.holders[[area.name for area in plan.areas].index(march.area)]
    if holder is None:
        verbs = ("pushed forward to", "felt their way to", "made for")
    elif holder == march.side:
        verbs = (f"marched from {here} to", "moved to", "took the road to")
    else:
        verbs = (f"struck out from {here} against", "advanced on", "tried for")
    return f"{who} {verbs[nth % len(verbs)]} {there}"


def roll_call(event: RollCalled) -> str:
    """Tells what a battle or a rest did to a force."""

    def named(news: str) -> list[str]:
        return [mention.name for mention in event.mentions if mention.news == news]

    clauses = [f"{was(names)} {words}" for news, words in _BEFELL.items() if (names := named(news))]
    if names := named("pulled_through"):
        clauses.append(f"{was(names)} carried off, but pulled through")
    if names := named("veteran"):
        clauses.append(f"{listed(names)} came out of it {'a veteran' if len(names) == 1 else 'veterans'}")
    if names := named("recruit"):
        clauses.append(f"{listed(names)} joined the ranks")
    return f"{'; '.join(clauses)}."


def rest(event: RollCalled) -> str:
    if not any(mention.news == "recruit" for mention in event.mentions):
        return f"In {the(event.unit)}, {roll_call(event)}"
    strength = "full strength" if event.strength >= event.of else so_many(event.strength, "man", "men")
    return f"Rest brought {the(event.unit)} up to {strength}: {roll_call(event)}"


def coming(event: Coming) -> str:
    """Tells of a player who came, went, or took up a command."""
    match event:
        case events.CampaignJoined():
            return f"{event.player.name} joined {the(event.side) if event.side else 'the campaign'}."
        case events.CommandGiven():
            return opening(f"{event.player.name} took command of {all_of(event.names)}.")
        case events.ForceNamed():
            return f"{event.by.name} mustered {the(event.name)} afresh."
    if event.successor:
        return f"{event.successor.name} took the place of {event.player.name}."
    return f"{event.player.name} {'was relieved of command' if event.why == 'removed' else 'left the campaign'}."


def pairings(event: events.Paired) -> str:
    drawn = listed(f"{first.name} against {second.name}" for first, second in event.pairs)
    bye = f" {event.bye.name} had a bye." if event.bye else ""
    return f"The draw set {drawn}.{bye}"


def outcome(close: Close, earlier: Close | None) -> str:
    """Tells what changed hands as a turn ended, and what that did to the score."""
    return " ".join([*map(opening, _ground(close)), opening(_lead(close, earlier))])


def _ground(close: Close) -> Iterator[str]:
    retreats: dict[str, list[str]] = {}
    for change in close.changes:
        if isinstance(change, FellBack):
            retreats.setdefault(change.area, []).append(change.unit)
    for area, forces in retreats.items():
        yield f"{all_of(forces)} fell back on {place(area)}."
    taken = [change for change in close.changes if isinstance(change, AreaTaken)]
    for side in dict.fromkeys(change.side_name for change in taken):
        gains = []
        for verb, from_the_enemy in (("took", True), ("occupied", False)):
            if areas := [c.area for c in taken if (c.side_name, c.from_the_enemy) == (side, from_the_enemy)]:
                gains.append(f"{verb} {places(areas)}")
        yield f"{the(side)} {', and '.join(gains)}."
    if not taken:
        yield "No ground changed hands."


def _lead(close: Close, earlier: Close | None) -> str:
    (first, ours), (second, theirs) = close.event.scores
    if ours == theirs:
        return "The two sides stood level."
    leader, lead = the(first if ours > theirs else second), abs(ours - theirs)
    had = 0
    if earlier:
        (_, our_last), (_, their_last) = earlier.event.scores
        had = our_last - their_last if ours > theirs else their_last - our_last
    if had <= 0:
        return f"That put {leader} ahead by {so_many(lead, 'point')}."
    if lead == had:
        return f"{leader} still led by {spelt(lead)}."
    if lead > had:
        return f"That left {leader} further ahead, by {spelt(lead)}."
    return f"The gap closed to {spelt(lead)}, with {leader} still in front."
