"""Who fought in a campaign, and how it ended or how it stands."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from referee.campaigns import marches
from referee.campaigns.annals import Annals
from referee.campaigns.record import DRAW, WIN, Campaign
from reports.chronicle.phrases import opening, so_many, the
from reports.chronicle.timeline import Turn
from rules.text.english import counted, listed, sentence


class Army(NamedTuple):
    name: str
    commands: list[tuple[str, str]]
    """Each force, with who commands it."""
    former: list[str]
    """Players who have left it."""


class Row(NamedTuple):
    name: str
    has_left: bool
    won: int
    drawn: int
    lost: int
    byes: int
    points: int


def dates(annals: Annals) -> str:
    """Gives the days of the first entry and the latest, in UTC."""
    days = (datetime.fromtimestamp(entry.at, UTC) for entry in (annals.entries[0], annals.entries[-1]))
    return " to ".join(dict.fromkeys(f"{day.day} {day:%B %Y}" for day in days))


def headline(campaign: Campaign) -> str:
    """Says in a sentence how a campaign ended, or how it stands."""
    if campaign.is_abandoned or (campaign.over and not campaign.playing and not campaign.plan.has_map):
        return f"Broken off {f'in turn {campaign.turn}' if campaign.turn else 'before it began'}, with no winner."
    if not campaign.turn:
        return "The campaign has yet to begin."
    if campaign.over:
        return _ending(campaign)
    return f"Turn {campaign.turn} of {campaign.plan.turns}. {_leader(campaign)}"


def _ending(campaign: Campaign) -> str:
    if not campaign.plan.has_map:
        first = campaign.standings[0]
        return f"Won by {first.person.name}, with {counted(first.points, 'point')}."
    won, (most, least) = marches.outcome(campaign), sorted(campaign.theatre.points, reverse=True)
    if won is None or won.side is None:
        return f"Drawn, at {counted(most, 'point')} each."
    if won.by_goal:
        goal = next(side.goal for side in campaign.plan.sides if side.name == won.side)
        areas = listed(campaign.plan.areas[area].name for area in goal)
        return f"Won by {the(won.side)}, who held {areas} at the end of turn {campaign.turn}."
    if most == least:
        return f"Won by {the(won.side)}, level on points but holding the better ground."
    return f"Won by {the(won.side)}, by {counted(most, 'point')} to {least}."


def _leader(campaign: Campaign) -> str:
    if campaign.plan.has_map:
        scores = [(the(s.name), n) for s, n in zip(campaign.plan.sides, campaign.theatre.points, strict=True)]
    else:
        scores = [(entrant.person.name, entrant.points) for entrant in campaign.playing]
    best = max((points for _, points in scores), default=0)
    leaders = [name for name, points in scores if points == best]
    if len(leaders) != 1:
        return "Nobody has the lead."
    return f"The lead is with {leaders[0]}, on {counted(best, 'point')}."


def toll(campaign: Campaign, turns: Sequence[Turn]) -> str:
    """Counts the battles decided and the men lost, if there have been any."""
    battles = sum(fight.verdict is not None for turn in turns for fight in turn.fights)
    lost = sum(len(force.fallen) for force in campaign.forces)
    if not battles:
        return ""
    cost = f", and {so_many(lost, 'man', 'men')} lost" if lost else ""
    return sentence(f"{so_many(battles, 'battle')} in {so_many(campaign.turn, 'turn')}{cost}.")


def armies(campaign: Campaign) -> Iterator[Army]:
    for number, side in enumerate(campaign.plan.sides):
        is_taken = campaign.turn or number in campaign.computer_sides or campaign.team(number)
        commands = [
            (campaign.forces[force].name, campaign.commander(force).name if is_taken else "no commander yet")
            for force in campaign.forces_of(number)
        ]
        former = [each.person.name for each in campaign.entrants if each.side == number and each.has_left]
        yield Army(opening(the(side.name)), commands, former)


def table(campaign: Campaign) -> Iterator[Row]:
    """Gives a league's table. It works from points, since the first release kept no record of past battles."""
    if campaign.plan.has_map:
        return
    for each in campaign.standings:
        drawn = (each.points - WIN * (each.wins + each.byes)) // DRAW
        played = len(each.met) - sum(battle.side_of(each.person) is not None for battle in campaign.unscored)
        yield Row(each.person.name, each.has_left, each.wins, drawn, played - each.wins - drawn, each.byes, each.points)
