"""A game's clock, as it is stored."""

from enum import StrEnum

from rules.model import Frozen, Mutable


class Deadline(Mutable):
    seat: str
    key: str
    """The decision's."""
    at: int
    length: int
    question: bool = False
    """It holds up someone else's turn, and so does not wait for a holiday to end."""


class Nudge(Mutable):
    """A ping still to be sent: a reminder, or a first one that quiet hours put off."""

    seat: str
    key: str
    at: int
    reminder: bool = False


class PauseReason(StrEnum):
    REFEREE = "referee"
    CAMPAIGN = "campaign"
    ABANDONED = "abandoned"
    CHANNEL_DELETED = "channel_deleted"
    CANNOT_VIEW = "cannot_view"
    CANNOT_SEND = "cannot_send"
    THREAD_ARCHIVED = "thread_archived"
    THREAD_LOCKED = "thread_locked"
    POSTS_REFUSED = "posts_refused"
    REMOVED = "removed"

    @property
    def is_ordered(self) -> bool:
        """Says whether a person called for it, so that only they can end it."""
        return self in (PauseReason.REFEREE, PauseReason.CAMPAIGN)


class Pause(Frozen):
    since: int
    reason: PauseReason


class Clock(Mutable):
    pace: int | None = None
    """The seconds allowed for a turn."""
    deadlines: list[Deadline] = []
    nudges: list[Nudge] = []
    paused: Pause | None = None
    idle: int = 0
    """Deadlines missed since any player last acted."""
    credited_to: int = 0
    """The bot's absences up to this time have been given back."""
    waited_for: dict[str, int] = {}
    """In a campaign's battle, the seconds for which each side alone has kept it waiting."""

    def deadline(self, seat: str, key: str) -> Deadline | None:
        return next((deadline for deadline in self.deadlines if (deadline.seat, deadline.key) == (seat, key)), None)

    def forget(self, seat: str) -> None:
        """Drops a seat's deadline and pings, so that its time starts afresh."""
        self.deadlines = [deadline for deadline in self.deadlines if deadline.seat != seat]
        self.nudges = [nudge for nudge in self.nudges if nudge.seat != seat]
