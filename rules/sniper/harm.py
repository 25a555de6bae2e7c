"""What a shot or a blow can do to a man."""

from enum import StrEnum


class Harm(StrEnum):
    """From the least to the worst."""

    NONE = "none"
    STUNNED = "stunned"
    WOUNDED = "wounded"
    INCAPACITATED = "incapacitated"
    KILLED = "killed"

    @property
    def severity(self) -> int:
        return _SEVERITIES[self]


_SEVERITIES = {harm: place for place, harm in enumerate(Harm)}
