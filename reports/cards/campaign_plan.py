"""What is stated before a campaign starts: how it is won, how it is judged, and what is in its file."""

from collections.abc import Iterator

from referee.campaigns.events import Situation, Strength
from referee.campaigns.record import DRAW, WIN, Campaign
from referee.clocks.durations import spoken
from reports.card import CampaignMap, Card, Line, Small, Strong
from reports.registry import PRESENTATIONS
from rules.campaigns import leagues
from rules.campaigns.plan import Plan
from rules.campaigns.theatre import Theatre
from rules.registry import TITLES
from rules.text.english import counted, listed
from rules.text.spans import Command


def map_of(plan: Plan, situation: Situation, caption: str) -> CampaignMap:
    forces = [(force.name, force.men) for force in situation.forces]
    return CampaignMap(plan, situation.theatre, forces, caption, situation.battles, situation.arrows)


def at_the_start(plan: Plan) -> Situation:
    forces = tuple(Strength(name=force.name, men=len(force.kit.weapons)) for force in plan.forces)
    return Situation(theatre=Theatre.at_the_start(plan), forces=forces)


def how_to_win(plan: Plan) -> Iterator[Line]:
    if not plan.has_map:
        yield (
            f"🏁 A win or a bye scores {WIN}, and a draw {DRAW}. Ties go to battles won, then opponents' points, "
            "then the lot rolled at the start."
        )
        return
    yield f"🏁 Each turn a side scores the areas that it holds. Most points after turn {plan.turns} wins."
    for side in plan.sides:
        if side.goal:
            yield Small(
                f"{side.name} can win at once by holding {listed(plan.areas[area].name for area in side.goal)}."
            )


def terms(campaign: Campaign) -> Iterator[Line]:
    """States the time allowed, and what is done with a battle that outlasts it."""
    orders = f"Orders get {spoken(campaign.orders_seconds)}. " if campaign.plan.has_map else ""
    judged = (
        "is lost by a side that alone kept it waiting for over three fifths of that time, "
        f"or else won by the side that {campaign.carry_over.ahead}"
    )
    if campaign.plan.mode == "tabletop":
        judged = f"is won by the side that {campaign.carry_over.ahead}"
    if campaign.old_scoring:
        judged = "goes to whoever missed fewer turns in it"
    yield Small(
        f"{orders}A turn's battles get {spoken(campaign.turn_seconds)}. One that is then unfinished {judged}. "
        f"Each player has {counted(campaign.plan.holiday_days, 'day')} of holiday. All of this is house rules."
    )
    if campaign.plan.mode == "tabletop":
        yield Small("Play each battle out in its thread, or just report who won with ", Command("campaign result"), ".")


def plan_card(plan: Plan) -> Card:
    """Shows a campaign's file that has no problems."""
    kind = "a campaign on a map" if plan.has_map else "a league"
    card = Card([Strong(f"{plan.name}, {kind} for {TITLES[plan.game]}: no problems")], PRESENTATIONS[plan.game].colour)
    card.lines += [*filter(None, [plan.about]), *how_to_win(plan)]
    for number, side in enumerate(plan.sides):
        forces = [f"{force.name} ({len(force.kit.weapons)})" for force in plan.forces if force.side == number]
        card.lines.append((Strong(side.name), f", from {plan.areas[side.home].name}: {listed(forces)}"))
    if plan.forces and not plan.has_map:
        card.lines.append(f"Forces: {listed(force.name for force in plan.forces)}")
    card.lines.append(f"Battlefields: {listed(leagues.battlefield(plan, key).name for key in plan.scenarios)}")
    if plan.has_map:
        card.illustration = map_of(plan, at_the_start(plan), "At the start")
    return card
