"""The one place that sorts a user's mistake from Umpire's own fault."""

import logging
import re
import secrets

from referee.workers import TooMuchWork, WorkFailed
from reports.card import Card, Line, marked, split_lines
from rules.refusal import Refusal
from storage.database import NotSaved
from storage.trails import TrailKind

log = logging.getLogger("umpire")

_AMBER = 0xE67E22
_KEYLIKE = re.compile(r"[0-9a-f]{21,}")
"""Longer than any of Discord's ids, and short enough to catch a key that an error has cut short."""


class Discreet(logging.Formatter):
    """Any library may quote its input in an error, so secrets are taken out of the finished text."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))

    def redact(self, text: str) -> str:
        return _KEYLIKE.sub("[hidden]", text.replace(self._token, "[hidden]"))


def card_for(error: BaseException, *, damaged: TrailKind | None = None) -> Card:
    """Explains an error to a user, and logs it if it is Umpire's. `damaged` is what cannot be read in the channel."""
    if isinstance(error, Refusal):
        return Card(split_lines(error.spans), _AMBER)
    fault = secrets.token_hex(4)
    log.error("Fault %s", fault, exc_info=error)
    lines: list[Line]
    if damaged:
        lines = [
            f"This {damaged}'s record is damaged, so I cannot play it. Whoever hosts me may have a backup.",
            marked(f"Or whoever runs it, or a member with Manage Server, can free the channel with `/{damaged} end`."),
        ]
        return Card([*lines, f"For the host: fault {fault}."], _AMBER)
    if isinstance(error, TooMuchWork):
        lines = [f"That is too much for me: {error}. Nothing was rolled or changed. Try something smaller."]
    elif isinstance(error, WorkFailed):
        lines = [f"I could not finish that: {error}. Nothing was lost. Try again in a moment."]
    elif isinstance(error, NotSaved):
        lines = [f"I could not save that ({error}), so nothing was rolled or changed. Try again in a moment."]
    else:
        lines = [marked("Something went wrong on my side. `/game status` shows where the game stands.")]
    return Card([*lines, f"If it keeps happening, tell whoever hosts me: fault {fault}."], _AMBER)
