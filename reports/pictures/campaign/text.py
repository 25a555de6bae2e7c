"""A campaign's map in characters, for where no file can be shown, and in words for a screen reader."""

import textwrap
import unicodedata
from collections.abc import Iterator

from reports.card import PHONE_WIDTH, CampaignMap, Grid
from reports.pictures.campaign.style import MapStyle
from rules.campaigns.theatre import side_of
from rules.text.english import counted, listed


def map_text(shown: CampaignMap, style: MapStyle) -> Grid:
    """Lists the areas under their holders, each with its forces and its roads."""
    plan, theatre = shown.plan, shown.theatre
    lines: list[tuple[str, str | None]] = [(shown.caption, None)]
    for holder in (0, 1, None):
        held = [area for area, whose in enumerate(theatre.holders) if whose == holder]
        if held:
            colour = None if holder is None else style.looks[holder].colour
            lines += [("", None), ("Held by nobody" if holder is None else _score(shown, holder), colour)]
        for area in held:
            lines.append((f"{_letter(area)} {_area(shown, area)}", None))
            lines.append((f"  roads to {' '.join(map(_letter, plan.areas[area].links))}", None))
            for force in theatre.forces_in(area):
                lines.append((f"  {_force(shown, force)}", style.looks[side_of(plan, force)].colour))
    return Grid(tuple(((part, colour),) for line, colour in lines for part in _wrapped(line)))


def map_alt_text(shown: CampaignMap) -> str:
    """Describes the picture, with what matters most first, since Discord cuts it short."""
    plan, theatre = shown.plan, shown.theatre
    sentences = [f"Campaign map: {shown.caption}", "; ".join(_score(shown, side) for side in (0, 1))]
    if shown.battles:
        sentences.append(f"Battle at {listed(plan.areas[area].name for area in shown.battles)}")
    if shown.chosen is not None:
        ways = plan.ways_on(theatre.places[shown.chosen], side_of(plan, shown.chosen))
        names = listed((plan.areas[way].name for way in ways), "or")
        sentences.append(f"{shown.forces[shown.chosen][0]} can go to {names}")
    for area in sorted(range(len(plan.areas)), key=lambda area: not theatre.forces_in(area)):
        holder, forces = theatre.holders[area], "; ".join(_force(shown, force) for force in theatre.forces_in(area))
        held = f"{_area(shown, area)}, held by {'nobody' if holder is None else plan.sides[holder].name}"
        sentences.append(f"{held}: {forces}" if forces else held)
    return " ".join(f"{sentence}." for sentence in sentences)


def _letter(area: int) -> str:
    return chr(ord("A") + area)


def _score(shown: CampaignMap, side: int) -> str:
    return f"{shown.plan.sides[side].name}: {counted(shown.theatre.points[side], 'point')}"


def _area(shown: CampaignMap, area: int) -> str:
    sides = shown.plan.sides
    notes = [f"worth {shown.plan.areas[area].value}"]
    notes += ["home" for side in sides if side.home == area]
    notes += [f"goal of {side.name}" for side in sides if area in side.goal]
    if area in shown.battles:
        notes.append("battle")
    return f"{shown.plan.areas[area].name} ({', '.join(notes)})"


def _force(shown: CampaignMap, force: int) -> str:
    name, men = shown.forces[force]
    parts = [f"{force + 1} {name}", counted(men, "man", "men")]
    for who, start, end in shown.arrows:
        if who == force and start != end:
            arrived = shown.theatre.places[force] == end
            parts.append(f"from {shown.plan.areas[start].name}" if arrived else f"for {shown.plan.areas[end].name}")
    return ", ".join(parts)


def _wrapped(line: str) -> Iterator[str]:
    """Breaks a line to a phone's width. East Asian characters take two columns each."""
    has_wide = any(unicodedata.east_asian_width(character) in "WF" for character in line)
    yield from textwrap.wrap(line, PHONE_WIDTH // 2 if has_wide else PHONE_WIDTH, subsequent_indent="    ") or [""]
