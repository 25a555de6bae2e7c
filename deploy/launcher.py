"""The installed `umpire` command. The wheel nests Umpire's folders beside this file."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent))
    from terminal.cli import umpire  # noqa: PLC0415

    umpire()
