"""A file read as far as its data: which game it is for, and whether it is a scenario, tables or a campaign."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from rules.files import foreign, spreadsheets, toml
from rules.files.coercion import DEEPEST, depth, key_like
from rules.files.decoding import LARGEST_FILE, TOO_LARGE, accents_piled_up, decode
from rules.files.problems import Path
from rules.files.spreadsheets import Spreadsheet
from rules.refusal import Refusal
from rules.registry import GAMES
from rules.text.english import sentence
from rules.text.names import fold, match, tidy

Kind = Literal["scenario", "tables", "campaign"]

_CAMPAIGN_KEYS = ("kind", "sides", "areas", "forces", "battles", "scenarios", "story")

MOST_VALUES = 20_000
"""Checking a value, and wording what is wrong with it, takes far more time and memory than reading it."""


@dataclass(frozen=True)
class Document:
    game: str | None
    """None if nothing in it tells."""
    kind: Kind
    data: dict[str, Any]
    text: str
    format: int = 1
    """The format that it was written in. A file that does not say is from the first."""
    row_places: dict[Path, str] | None = None
    """For a spreadsheet, the line that each part came from."""
    within: Path = ()
    """Where its data is in the text, if that is only a part of a campaign's."""
    notes: tuple[str, ...] = ()
    """What in the file was passed over."""
    kept: bool = False
    """It is one of a server's uploads, and so was accepted once."""

    @property
    def row_lists(self) -> list[Path]:
        """Gives the lists in its data that a spreadsheet's rows fill."""
        return list(dict.fromkeys(path[:-1] for path in self.row_places or () if isinstance(path[-1], int)))

    @property
    def has_map(self) -> bool:
        return key_like("map", self.data) is not None

    def stands_alone(self, game: str) -> bool:
        return key_like(GAMES[game].files.stands_alone_with if game in GAMES else "map", self.data) is not None

    def where(self, path: Path) -> str:
        """Names a place in the file for a person, with its line if that can be found."""
        path = (*self.within, *path)
        field = " ".join(str(part + 1) if isinstance(part, int) else tidy(str(part))[:40] for part in path)
        if line := self._line_of(path):
            return f"{line}, {field}"
        return sentence(field) or "The file"

    def _line_of(self, path: Path) -> str | None:
        if self.row_places is None:
            number = toml.line_of(path, self.text)
            return f"Line {number}" if number else None
        folded = tuple(part if isinstance(part, int) else fold(part) for part in path)
        outwards = (folded[:length] for length in range(len(folded), 0, -1))
        return next((self.row_places[outer] for outer in outwards if outer in self.row_places), None)


def check_size(size: int, filename: str) -> None:
    """Refuses a file that is too large, with advice if its name shows that a smaller one would not do either."""
    if size > LARGEST_FILE:
        foreign.check_unread(filename)
        raise Refusal(f"That file is {TOO_LARGE}.")


def read_document(data: bytes, filename: str = "", *, kept: bool = False) -> Document:
    """Reads a workbook, TOML or a CSV. What is in the file tells which, and its name serves only for advice."""
    check_size(len(data), filename)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old Office file, or has a password. Save it as .xlsx, .ods or CSV, with no password.")
    if data.startswith(b"PK\x03\x04"):
        return _from_spreadsheet(spreadsheets.from_workbook(data), "")
    return replace(_from_text(decode(data), filename), kept=kept)


def _from_text(text: str, filename: str) -> Document:
    try:
        parsed = toml.read_toml(text)
        too_deep = depth(parsed) > DEEPEST
    except RecursionError:
        too_deep = True
    except ValueError as error:
        return _from_csv(text, filename, error)
    if too_deep:
        raise Refusal(f"That file nests more than {DEEPEST} deep, which no scenario needs.")
    _check_values(parsed)
    return _from_toml(parsed, text)


def _check_values(data: dict[str, Any]) -> None:
    parts = list(_parts(data))
    if len(parts) > MOST_VALUES:
        raise Refusal(f"That file has over {MOST_VALUES:,} keys and values, which no scenario needs.")
    # The file's text has been checked already, but TOML can also spell an accent as an escape.
    if accents_piled_up(" ".join(part for part in parts if isinstance(part, str))):
        raise Refusal("A letter in that file has a pile of accents. Take them off.")


def _parts(value: object) -> Iterator[object]:
    """Gives a value, and every key and value inside it."""
    yield value
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for item in value:
            yield from _parts(item)


def _from_csv(text: str, filename: str, as_toml: ValueError) -> Document:
    """Reads text that is not TOML as a CSV, or else refuses it as whatever it is most like."""
    header = spreadsheets.csv_header(text)
    if header is None or not header.is_complete:
        if not toml.looks_like(text) or text.lstrip().startswith(("<", "{")):
            foreign.check_text(text)
            foreign.check_name(filename)
        if header is None or toml.looks_like(text):
            raise Refusal(toml.explained(as_toml, text)) from None
    return _from_spreadsheet(spreadsheets.from_headers([header]), text)


def _from_spreadsheet(read: Spreadsheet, text: str) -> Document:
    _check_values(read.data)
    kind: Kind = "scenario" if read.holds_forces else "tables"
    return Document(read.game, kind, read.data, text, row_places=read.places, notes=read.notes)


def _from_toml(parsed: dict[str, Any], text: str) -> Document:
    by_fold = {fold(key): value for key, value in parsed.items()}
    game = _game_of(by_fold)
    if len({str(value) for key, value in parsed.items() if fold(key) == "game"}) > 1:
        raise Refusal("That file gives its game twice.")
    written_format = re.fullmatch(r"([1-9][0-9]{0,3})(?:\.0)?", str(by_fold.get("format", 1)))
    if written_format is None:
        raise Refusal("A file's format is a whole number, such as: format = 1")
    kind: Kind = "tables" if _holds_tables(by_fold) else "scenario"
    scenario_keys = {"map", *(fold(key) for each in GAMES.values() for key in each.files.scenario_keys)}
    if by_fold.keys() & set(_CAMPAIGN_KEYS) and scenario_keys.isdisjoint(by_fold):
        kind = "campaign"
    labels = ("game", "format", "name", "about") if kind == "tables" else ("game", "format")
    data = {key: value for key, value in parsed.items() if fold(key) not in labels}
    return Document(game, kind, data, text, int(written_format[1]))


def _game_of(by_fold: dict[str, Any]) -> str | None:
    """Tells a file's game by its own word, or else by its keys."""
    if "game" in by_fold:
        return match(str(by_fold["game"]), [(name, game.key) for game in GAMES.values() for name in game.names], "game")
    # Games may share a key, so the one with most in the file has it. A tie goes to the one registered first.
    marks = {game.key: sum(fold(key) in by_fold for key in game.files.scenario_keys) for game in GAMES.values()}
    if any(marks.values()):
        return max(marks, key=marks.__getitem__)
    for game in GAMES.values():
        for key, kind in game.files.table_keys.items():
            if fold(key) in by_fold and isinstance(by_fold[fold(key)], kind):
                return game.key
    if "map" in by_fold:
        return next((game.key for game in GAMES.values() if game.files.claims_plain_maps), None)
    return None


def _holds_tables(by_fold: dict[str, Any]) -> bool:
    """Says whether a file is only tables. Keys count by likeness, so that a misspelt table is offered its name."""
    scenario_keys = [fold(key) for game in GAMES.values() for key in game.files.scenario_keys]
    if by_fold.keys() & {"map", *scenario_keys}:
        return False
    table_keys = [fold(key) for game in GAMES.values() for key in game.files.table_keys]
    tables = [key for key, value in by_fold.items() if isinstance(value, dict | list)]
    return any(difflib.get_close_matches(key, table_keys, cutoff=0.8) for key in tables)
