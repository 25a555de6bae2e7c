"""The loop of `umpire play`: lines from a keyboard or a pipe."""

import asyncio
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from referee.play import Play
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.scenario import Scenario
from storage.database import Database, NotSaved
from terminal.printing import complain, console
from terminal.table import Quit, Table


def typed_lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from (line.decode("utf-8-sig", "replace").rstrip() for line in sys.stdin.buffer)
        return
    with suppress(ImportError):
        import readline  # noqa: F401, PLC0415  (importing it gives `input` a history; Windows has none)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("umpire> ")


def play(path: Path, rules: AnyRuleset, scenario: Scenario, lines: Iterable[str], against: str | None = None) -> bool:
    """Plays until the lines run out. Gives whether all were accepted."""
    accepted = True
    # The loop runs only between lines, so that Ctrl-C at the prompt is an ordinary interrupt.
    with asyncio.Runner() as runner:
        db = runner.run(Database.open(path))
        try:
            table = Table(Play(db), rules, scenario, against)
            runner.run(table.sit_down())
            for line in lines:
                if not sys.stdin.isatty():
                    console().print(f"umpire> {line}", markup=False)
                try:
                    runner.run(table.obey(line))
                except Quit:
                    break
                except (Refusal, NotSaved) as refusal:
                    complain(str(refusal).removeprefix("Line 1, "))
                    accepted = False
        finally:
            runner.run(db.close())
    return accepted
