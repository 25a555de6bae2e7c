"""The panel for one force's order in a campaign turn. It shows only its own side's orders."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.campaigns import marches
from referee.campaigns.record import Campaign
from reports import button_ids as ids
from reports.card import Button, Line, Moment, Small, Strong
from reports.cards.campaign_plan import map_of
from reports.panel.panel import Panel
from reports.registry import PRESENTATIONS
from rules.campaigns.theatre import HOLD, REST, Intent, side_of
from rules.text.english import counted, listed, shortened

_BUTTONS_A_ROW = 3
_LONGEST_LABEL = 24


def orders_panel(campaign: Campaign, own: Sequence[int], force: int, notices: Sequence[Line]) -> Panel:
    plan, places = campaign.plan, campaign.theatre.places
    side = side_of(plan, force)
    known = {each: intent for each, intent in sorted(campaign.intents.items()) if side_of(plan, each) == side}
    arrows = [(each, places[each], intent.to) for each, intent in known.items() if intent.to is not None]
    picture = replace(map_of(plan, marches.situation(campaign), ""), arrows=arrows, chosen=force, small=True)
    ways = plan.ways_on(places[force], side)
    moves = [_button(campaign, force, Intent(to=area), plan.areas[area].name) for area in ways]
    stays = [_button(campaign, force, HOLD, "Hold"), _button(campaign, force, REST, "Rest")]
    others = [
        Button(
            shortened(f"See {campaign.forces[each].name}", _LONGEST_LABEL),
            ids.CampaignForce(trail_id=campaign.id, force=each),
        )
        for each in own
        if each != force
    ]
    rows = [
        each[at : at + _BUTTONS_A_ROW] for each in (moves, stays, others) for at in range(0, len(each), _BUTTONS_A_ROW)
    ]
    lines = [*notices, *_orders_so_far(campaign, known), *_advice(campaign, force, own)]
    return Panel(_heading(campaign, force), picture, lines, [], rows, PRESENTATIONS[campaign.game].colour)


def _heading(campaign: Campaign, number: int) -> list[Line]:
    plan, force = campaign.plan, campaign.forces[number]
    wounded = f", {len(force.wounded)} wounded" if force.wounded else ""
    scores = (f"{side.name} {points}" for side, points in zip(plan.sides, campaign.theatre.points, strict=True))
    return [
        Strong(f"{force.name} ({number + 1}), at {plan.areas[campaign.theatre.places[number]].name}"),
        f"{len(force.men)} of {counted(force.full_strength, 'man', 'men')}{wounded}",
        Small(f"Turn {campaign.turn} of {plan.turns} · {', '.join(scores)}"),
    ]


def _button(campaign: Campaign, force: int, intent: Intent, label: str) -> Button:
    order = str(intent.to) if intent.to is not None else "rest" if intent.rests else "hold"
    button_id = ids.CampaignOrder(trail_id=campaign.id, turn=campaign.turn, force=force, order=order)
    label = shortened(label, _LONGEST_LABEL)
    if campaign.intents.get(force) == intent:
        return Button(f"✓ {label}", button_id, "success")
    return Button(label, button_id, "secondary" if intent.to is None else "primary")


def _orders_so_far(campaign: Campaign, known: dict[int, Intent]) -> Iterator[Line]:
    for force, intent in known.items():
        doing = "rest" if intent.rests else "hold"
        if intent.to is not None:
            doing = f"march to {campaign.plan.areas[intent.to].name}"
        yield f"✓ {campaign.forces[force].name}: {doing}"


def _advice(campaign: Campaign, force: int, own: Sequence[int]) -> Iterator[Line]:
    if campaign.intents.keys() >= set(own):
        waiting = listed(entrant.person.name for entrant in campaign.awaited) or "the end of the pause"
        yield f"Your orders are in. You can change them while the turn waits for {waiting}."
        return
    yield "March to a neighbouring area, or hold, or rest."
    if campaign.forces[force].needs_rest:
        yield Small("Rest heals the wounded and brings replacements, but a third of the men would miss an attack.")
    if campaign.deadline and not campaign.paused_at:
        yield Small("Only your side sees this. Orders close ", Moment(campaign.deadline), ", or when all are in.")
