"""What every game's scenario has, and reading one from a file or an order."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError, ValidationInfo

from rules.model import Frozen, Versioned
from rules.refusal import Refusal
from rules.text.english import sentence
from rules.text.names import Name, tidy

M = TypeVar("M", bound=BaseModel)


class Seat(Frozen):
    id: str
    name: str


class Differences(Frozen):
    """How a game's set-up differs from the scenario that was chosen for it."""

    switches: dict[str, bool | int | str] = {}
    tables: tuple[str, ...] = ()
    """Those that came from the players' own file."""


class Scenario(Frozen, Versioned):
    name: Name
    about: Annotated[str, Field(max_length=600), AfterValidator(tidy)] = ""

    switches: ClassVar[tuple[str, ...]] = ()
    """The fields that settle a ruling which groups argue about."""

    def differences_from(self, usual: "Scenario | None") -> "Differences":
        """Compares the switches with those of `usual`, or with None their defaults, and lists the tables replaced."""
        switches = {}
        for name in self.switches:
            usual_value = getattr(usual, name) if usual else type(self).model_fields[name].default
            if getattr(self, name) != usual_value:
                switches[name] = getattr(self, name)
        tables = [table for _, part in self for table in getattr(part, "yours", ())]
        return Differences(switches=switches, tables=tuple(tables))

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Gives the seats, in the order of play."""
        return ()

    @property
    def roster_names(self) -> tuple[str, ...]:
        """Gives the names that `/roster remove` and `/roster give` take."""
        return ()

    @property
    def items(self) -> tuple[str, ...]:
        """Gives the items that `/roster give` can hand out."""
        return ()

    @property
    def variants(self) -> tuple[str, ...]:
        """Gives the values of its `variant` field, if it has one."""
        return ()

    @property
    def lobby_switches(self) -> Mapping[str, str]:
        """Gives the switches, each on or off, that the lobby has a button for, with their labels."""
        return {}

    def check_ready(self) -> None:
        """Refuses if no game could start like this."""


def is_stored(info: ValidationInfo) -> bool:
    """Says whether a scenario is being loaded from Umpire's own JSON, and so has passed its checks before.

    Every command loads its game, so a check that must read the whole map is left out then.
    """
    return info.mode == "json"


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def checked(model: type[M], **fields: Any) -> M:
    """Makes `model` from what someone typed, or refuses and names the field."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["type"] == "value_error":
            reason = str(problem["ctx"]["error"])
        else:
            field = next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "that")
            reason = f"{field}: {problem['msg'][0].lower()}{problem['msg'][1:]}"
        raise Refusal(sentence(reason) if reason.endswith(".") else f"{sentence(reason)}.") from None


def revised(value: M, **changes: Any) -> M:
    """Gives a copy with some changes, checked again as a whole."""
    return checked(type(value), **{**dict(value), **changes})
