"""The verdict on a file that holds, and the list of a server's files."""

from collections.abc import Sequence

from referee.scenarios.forces import saving
from referee.scenarios.loading import Tried
from reports.card import Board, Card, Line, Strong, marked
from reports.cards import status
from reports.cards.campaign_plan import plan_card
from reports.pictures.scene import Focus
from reports.registry import PRESENTATIONS
from rules.protocol import ALL_SEEING
from rules.registry import TITLES
from storage.uploads import Upload


def tried_card(tried: Tried) -> Card:
    if tried.plan:
        return plan_card(tried.plan)
    rules, scenario = tried.setup.rules, tried.setup.scenario
    presentation = PRESENTATIONS[rules.game]
    card = Card([], presentation.colour)
    if tried.document.kind == "tables":
        card.lines.append(Strong(f"Tables for {rules.title}: no problems"))
    else:
        card.lines.append(Strong(f"{scenario.name}, for {rules.title}: no problems"))
        if scenario.about:
            card.lines.append(scenario.about)
        for seat in scenario.seats:
            card.lines += [Strong(seat.name), *presentation.roster(scenario, seat.id)]
        card.lines += presentation.proofs(scenario)
    card.lines += status.differences(tried.setup.differences)
    card.lines += tried.document.notes
    if rules.has_board:
        card.illustration = Board(rules.game, rules.view(tried.state, ALL_SEEING), Focus(whole=True))
    return card


def files_card(uploads: Sequence[Upload], built_in: Sequence[str]) -> Card:
    lines: list[Line] = [Strong("This server's files")]
    lines += [f"{upload.name}: {upload.kind} for {TITLES[upload.game]}" for upload in uploads] or ["None yet."]
    lines += ["", Strong("Built in, to start from"), ", ".join(built_in)]
    lines.append(marked("`/files download` gets any of them, and `/files upload` checks and keeps yours."))
    if any(upload.kind == saving.KIND for upload in uploads):
        lines.append(marked("In a lobby, `/roster force saved:` brings a force back."))
    return Card(lines)
