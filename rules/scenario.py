"""What every game's scenario has, and reading one from a file or an order."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.model import Frozen, Versioned
from rules.names import Name
from rules.prose import sentence
from rules.refusal import Refusal

M = TypeVar("M", bound=BaseModel)


class Seat(Frozen):
    id: str
    name: str


class Scenario(Frozen, Versioned):
    name: Name
    about: str = ""

    @property
    def seats(self) -> tuple[Seat, ...]:
        """In the order of play."""
        return ()

    @property
    def roster_names(self) -> tuple[str, ...]:
        """What `/roster remove` and `/roster give` can name."""
        return ()

    @property
    def items(self) -> tuple[str, ...]:
        """What `/roster give` can hand out."""
        return ()

    @property
    def variants(self) -> tuple[str, ...]:
        """The values of its `variant` field, if it has one."""
        return ()

    def check_ready(self) -> None:
        """Refuses if no game could start like this."""


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def checked(model: type[M], **fields: Any) -> M:
    """`model` made from what someone typed, or a refusal that names the field."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Value error, ")
        if problem["type"] != "value_error":
            field = next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "that")
            reason = f"{field}: {reason[0].lower()}{reason[1:]}"
        raise Refusal(f"{sentence(reason)}.") from None


def revised(value: M, **changes: Any) -> M:
    """A copy with some changes, checked again as a whole."""
    return checked(type(value), **{**dict(value), **changes})
