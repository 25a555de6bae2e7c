"""A file read as far as its data: which game it is for, and whether it is a scenario or tables."""

import difflib
import re
from dataclasses import dataclass
from typing import Any, Literal

from rules.files import sheets, toml
from rules.files.coercion import DEEPEST, Path, depth
from rules.files.decoding import decode
from rules.refusal import Refusal
from rules.registry import TITLES
from rules.text.names import fold, match, tidy

_SCENARIO_KEYS = {"units": "sidney", "zones": "sidney", "squads": "sniper", "objective": "sniper", "fighters": "frag"}
_TABLE_KEYS = {
    "gadgets": "frag",
    "pistol": "frag",
    **dict.fromkeys(("strength", "defence", "fire", "melee", "panic"), "sniper"),
}
_GAME_NAMES = [*((game, game) for game in TITLES), *((title, game) for game, title in TITLES.items())]
_GAME_NAMES += [("Sidney Street", "sidney"), ("Siege of Sidney Street", "sidney")]


@dataclass(frozen=True)
class Document:
    game: str | None
    """None if nothing in it tells."""
    kind: Literal["scenario", "tables"]
    data: dict[str, Any]
    text: str
    row_lines: dict[Path, int] | None = None
    """For a sheet, the line that each part came from."""

    def key(self, name: str) -> str | None:
        return next((key for key in self.data if fold(key) == fold(name)), None)

    def where(self, path: Path) -> str:
        field = " ".join(str(part + 1) if isinstance(part, int) else tidy(str(part))[:40] for part in path)
        line = self._line_of(path)
        return f"Line {line}, {field}" if line else field.capitalize() or "The file"

    def _line_of(self, path: Path) -> int | None:
        if self.row_lines is not None:
            folded = tuple(part if isinstance(part, int) else fold(part) for part in path)
            return self.row_lines.get(folded[:3]) or self.row_lines.get(folded[:2])
        # tomllib keeps no places, so each part of the path is looked for after the one before.
        at, table = None, ""
        for part in path:
            if isinstance(part, str):
                table = re.escape(part).replace("_", "[_-]")
                pattern, skip = rf"(?:^[ \t]*\[*|[{{,.][ \t]*)[\"']?{table}[\"']?[ \t]*[=\].]", 0
            else:
                listed = re.match(rf"[ \t]*\[\[.*{table}", self.text[at or 0 :], re.IGNORECASE)
                pattern, skip = (rf"^[ \t]*\[\[.*{table}" if listed else r"\{"), part
            hits = list(re.compile(pattern, re.IGNORECASE | re.MULTILINE).finditer(self.text, at or 0))
            if len(hits) <= skip:
                break
            at = hits[skip].start()
        return None if at is None else self.text.count("\n", 0, at) + 1


def read_document(data: bytes) -> Document:
    text = decode(data)
    try:
        parsed = toml.read_toml(text)
        too_deep = depth(parsed) > DEEPEST
    except RecursionError:
        too_deep = True
    except ValueError as error:
        if not (sheet := sheets.read_sheet(text)):
            raise Refusal(toml.explained(error, text)) from None
        game, parsed, lines = sheet
        return Document(game, "scenario" if parsed.keys() & _SCENARIO_KEYS else "tables", parsed, text, lines)
    if too_deep:
        raise Refusal(f"That file nests more than {DEEPEST} deep, which no scenario needs.")
    return _classified(parsed, text)


def _classified(parsed: dict[str, Any], text: str) -> Document:
    by_fold = {fold(key): value for key, value in parsed.items()}
    games = [game for key, game in (_SCENARIO_KEYS | _TABLE_KEYS).items() if key in by_fold]
    if "weapons" in by_fold:
        games.append("frag" if isinstance(by_fold["weapons"], list) else "sidney")
    if "game" in by_fold:
        games.insert(0, match(str(by_fold["game"]), _GAME_NAMES, "game"))
    if len({str(value) for key, value in parsed.items() if fold(key) == "game"}) > 1:
        raise Refusal("That file gives its game twice.")
    # By likeness, so that a misspelt table is offered the right name.
    tables = not by_fold.keys() & {*_SCENARIO_KEYS, "map"} and any(
        difflib.get_close_matches(key, [*_TABLE_KEYS, "weapons"], cutoff=0.8)
        for key, value in by_fold.items()
        if isinstance(value, dict | list)
    )
    if str(by_fold.get("format", 1)) not in ("1", "1.0"):
        raise Refusal("This Umpire reads files of format = 1 only. The file may be from a newer one.")
    labels = ("game", "format", "name", "about") if tables else ("game", "format")
    data = {key: value for key, value in parsed.items() if fold(key) not in labels}
    game = next(iter(games), "frag" if "map" in by_fold else None)
    return Document(game, "tables" if tables else "scenario", data, text)
