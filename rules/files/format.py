"""How a game's files are recognised and read, beyond what its scenario's fields say."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rules.files.problems import Problem
from rules.files.sheets import Sheet


@dataclass(frozen=True)
class FileFormat:
    scenario_keys: tuple[str, ...] = ()
    """Keys that mark a file as one of this game's scenarios."""
    stands_alone_with: str = "map"
    """A scenario's file that has this key takes nothing from a built-in scenario."""
    claims_plain_maps: bool = False
    """A file with a map, and nothing else to tell its game by, is this game's."""
    forces_key: str | None = None
    """The list of named units that a file's `deployment` refers to."""
    tables_key: str | None = None
    """The scenario's field that a file of tables is laid over. The state has one of the same name."""
    tables_file: Path | None = None
    """The built-in tables, which people can download to start from."""
    table_keys: Mapping[str, type] = field(default_factory=dict)
    """Keys that mark a file as this game's tables, each with the type that its value must have."""
    whole_tables: tuple[str, ...] = ()
    """Tables that a file replaces whole. In the others it replaces only the columns that it gives."""
    measured_bands: tuple[str, ...] = ()
    """Tables of range bands in which one band may start where the last one ended, as 0-6 and 6-12."""
    counted_bands: tuple[str, ...] = ()
    """Tables of range bands in which it may not, as 1-10 and 11-20."""
    sheets: tuple[Sheet, ...] = ()
    prepare: Callable[[dict[str, Any]], list[Problem]] | None = None
    """Changes a scenario as it was written, before it is checked, and gives any problems."""
    map_marks: Mapping[str, str] = field(default_factory=dict)
    """Every character of its maps, by the word that a `legend` uses for it. The wall comes first."""
    staggered_maps: bool = False
    """Every second row of its maps is half a hex to the right, and so may be drawn a space further in."""
    check: Callable[[Any], list[Problem]] | None = None
    """Gives the problems of a scenario that fits its model, each with its place in the file."""

    @property
    def templates(self) -> list[Path]:
        return list(dict.fromkeys(sheet.template for sheet in self.sheets if sheet.template))
