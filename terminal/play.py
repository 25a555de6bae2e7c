"""The loop of `umpire play`: lines from a keyboard or a pipe."""

import asyncio
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from referee.play import Play
from referee.scenarios.loading import Brought
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.scenario import Scenario
from storage.database import Database, NotSaved
from terminal.printing import complain, console
from terminal.rewording import reworded
from terminal.session import Quit, Table


def typed_lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from (line.decode("utf-8-sig", "replace").rstrip() for line in sys.stdin.buffer)
        return
    with suppress(ImportError):
        import readline  # noqa: F401, PLC0415  (importing it gives `input` a history; Windows has none)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("umpire> ")


def play(
    path: Path,
    rules: AnyRuleset,
    scenario: Scenario,
    lines: Iterable[str],
    against: str | None = None,
    files: Sequence[Brought] = (),
) -> bool:
    """Plays until the lines run out. Gives whether all were carried out."""
    # What the files hold counts too, or an edited map would resume the game on the old one.
    setting = rules.game, rules.mode, scenario.name, scenario.differences, against, [file.read().data for file in files]
    slot, accepted = zlib.crc32(repr(setting).encode()), True
    # The loop runs only between lines, so that Ctrl-C at the prompt is an ordinary interrupt.
    with asyncio.Runner() as runner:
        db = runner.run(Database.open(path))
        try:
            table = Table(Play(db), rules, scenario, against, slot)
            runner.run(table.sit_down())
            for line in lines:
                if not sys.stdin.isatty():
                    console().print(f"umpire> {line}", markup=False)
                try:
                    runner.run(table.obey(line))
                except Quit:
                    break
                except (Refusal, NotSaved) as refusal:
                    complain(reworded(str(refusal).removeprefix("Line 1, ")))
                    accepted = False
        finally:
            runner.run(db.close())
    return accepted and not table.stopped_early
