"""The one place that sorts a user's mistake from Umpire's own fault."""

import logging
import re
import secrets

from reports.card import Card
from rules.refusal import Refusal
from storage.database import NotSaved

log = logging.getLogger("umpire")

_AMBER = 0xE67E22
_KEYLIKE = re.compile(r"[0-9a-f]{21,}")
"""Longer than any of Discord's ids, and short enough to catch a key that an error has cut short."""

DAMAGED = (
    "This {kind}'s record is damaged, so I cannot play it. Whoever hosts me may have a backup.\n"
    "Or whoever runs it, or a member with Manage Server, can free the channel with /{kind} end."
)


class Discreet(logging.Formatter):
    """Any library may quote its input in an error, so secrets are taken out of the finished text."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))

    def redact(self, text: str) -> str:
        return _KEYLIKE.sub("[hidden]", text.replace(self._token, "[hidden]"))


def card_for(error: BaseException, *, damaged: str | None = None) -> Card:
    if isinstance(error, Refusal):
        return Card(list(str(error).splitlines()), _AMBER)
    fault = secrets.token_hex(4)
    log.error("Fault %s", fault, exc_info=error)
    if damaged:
        return Card([*DAMAGED.format(kind=damaged).splitlines(), f"For the host: fault {fault}."], _AMBER)
    if isinstance(error, NotSaved):
        cause = f"I could not save that ({error}), so nothing was rolled or changed. Try again in a moment."
    else:
        cause = "Something went wrong on my side. /game status shows where the game stands."
    return Card([cause, f"If it keeps happening, tell whoever hosts me: fault {fault}."], _AMBER)
