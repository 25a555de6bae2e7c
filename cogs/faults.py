"""The one place that sorts a user's mistake from Umpire's own fault."""

import logging
import secrets

from reports.card import Card
from rules.refusal import Refusal
from storage.database import NotSaved

log = logging.getLogger("umpire")

_AMBER = 0xE67E22


def card_for(error: BaseException) -> Card:
    if isinstance(error, Refusal):
        return Card(list(str(error).splitlines()), _AMBER)
    fault = secrets.token_hex(4)
    log.error("Fault %s", fault, exc_info=error)
    if isinstance(error, NotSaved):
        cause = f"I could not save that ({error}), so nothing was rolled or changed. Try again in a moment."
    else:
        cause = "Something went wrong on my side. /game status shows where the game stands."
    return Card([cause, f"If it keeps happening, tell whoever hosts me: fault {fault}."], _AMBER)
