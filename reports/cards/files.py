"""The verdict on a file that holds."""

from collections.abc import Sequence

from referee.scenarios.loading import Tried
from reports.card import Card, Line, Strong, marked
from reports.registry import PRESENTATIONS
from rules.protocol import ALL_SEEING
from rules.registry import TITLES
from storage.uploads import Upload


def tried_card(tried: Tried) -> Card:
    rules, scenario, presentation = tried.rules, tried.scenario, PRESENTATIONS[tried.rules.game]
    if tried.document.kind == "tables":
        lines: list[Line] = [Strong(f"Tables for {rules.title}: no problems")]
    else:
        lines = [Strong(f"{scenario.name}, for {rules.title}: no problems"), *filter(None, [scenario.about])]
        for seat in scenario.seats:
            lines += [Strong(seat.name), *presentation.roster(scenario, seat.id)]
    lines += [f"Differs from the default: {', '.join(scenario.differences)}."] * bool(scenario.differences)
    card = Card(lines, presentation.colour)
    if rules.mode == "board":
        card.illustration = presentation.illustrate(rules.view(tried.state, ALL_SEEING), presentation.whole_board)
    return card


def shelf_card(shelf: Sequence[Upload], built_in: Sequence[str]) -> Card:
    lines: list[Line] = [Strong("This server's files")]
    lines += [f"{upload.name}: {upload.kind} for {TITLES[upload.game]}" for upload in shelf] or ["None yet."]
    lines += ["", Strong("Built in, to start from"), ", ".join(built_in)]
    return Card([*lines, marked("`/files download` gets any of them, and `/files upload` checks and keeps yours.")])
