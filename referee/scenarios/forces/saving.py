"""Typed forces that a server keeps among its uploads."""

from referee.draft import Call
from referee.scenarios import uploads
from referee.scenarios.forces import reading
from referee.scenarios.forces.roster import Roster
from referee.scenarios.loading import UserFile
from rules.refusal import Refusal
from rules.scenario import Scenario, Seat
from rules.text.english import listed
from rules.text.names import fold
from rules.text.spans import Text
from storage.database import Database

KIND = "force"
SUFFIX = ".force.txt"


async def save(db: Database, call: Call, roster: Roster, name: str, text: str, seat: Seat | None) -> Text:
    """Keeps a force as it was typed, under the name of its side, and says what became of it."""
    sections = reading.sections(text, [seat] if seat and roster.side_option else [])
    if not any(section.lines for section in sections):
        return "It is not kept, because it is empty."
    if seat and roster.side_option and sections[0].heading is None:
        text = f"{seat.name}:\n{text}"
    file = UserFile(f"{'_'.join(name.replace('/', ' ').split())}{SUFFIX}", text.encode())
    return await uploads.keep_as(db, call, file, name, roster.rules, KIND)


async def bring_back(
    db: Database, guild_id: int, roster: Roster, scenario: Scenario, typed: str, seat: Seat | None
) -> tuple[str, Seat | None]:
    """Gives a saved force's text for a seat, or for everyone, and whose force it is to replace.

    A force of one side never replaces both.
    """
    text = (await uploads.fetch(db, guild_id, typed, KIND, roster.rules.game)).data.decode()
    if not roster.side_option:
        return text, seat
    sections = [section for section in reading.sections(text, scenario.seats) if section.lines]
    sides = {fold(section.heading.text) for section in sections if section.heading}
    if seat is None and len(sides) != 1:
        return text, None
    seat = seat or next((each for each in scenario.seats if fold(each.name) in sides), None)
    if seat is None:
        raise Refusal(f"Say whose force it is to be, with side: {listed((s.name for s in scenario.seats), 'or')}.")
    if len(sides) > 1:
        if fold(seat.name) not in sides:
            raise Refusal(f"That force has several sides, and none is called {seat.name}.")
        sections = [
            section for section in sections if section.heading and fold(section.heading.text) == fold(seat.name)
        ]
    return "\n".join([f"{seat.name}:", *(line.text for section in sections for line in section.lines)]), seat
