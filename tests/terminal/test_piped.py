"""Standard input, however it is encoded and whenever it comes."""

import os
import sys

import pytest
from click.testing import CliRunner

from terminal.cli import umpire
from terminal.piped import piped_lines

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_odds_are_asked_in_any_encoding(encoding):
    result = CliRunner().invoke(umpire, ["odds", "-"], input="d2×10\r\nd2–1".encode(encoding))
    assert result.stdout.splitlines() == ["10 1/2, 20 1/2", "0 1/2, 1 1/2"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_orders_are_piped_in_any_encoding(encoding, tmp_path):
    command = ["play", "sidney", "--mode", "tabletop", "--db", str(tmp_path / "play.db")]
    result = CliRunner().invoke(umpire, command, input="start\r\nmove 1 Léon’s\r\n".encode(encoding))
    assert "moved to Léon’s" in result.stdout


def test_a_line_is_given_before_the_pipe_closes(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading, encoding="utf-8") as stdin, os.fdopen(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        lines = piped_lines()
        for line in ("2d6", "2к6"):
            pipe.write(f"{line}\n".encode())
            assert next(lines) == line
