"""What every game's scenario has, and reading one from a file or an order."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from rules.model import Frozen, Versioned
from rules.refusal import Refusal
from rules.text.english import listed, sentence
from rules.text.names import Name, tidy

M = TypeVar("M", bound=BaseModel)


class Seat(Frozen):
    id: str
    name: str


class Scenario(Frozen, Versioned):
    name: Name
    about: Annotated[str, Field(max_length=600), AfterValidator(tidy)] = ""

    switches: ClassVar[tuple[str, ...]] = ()
    """The fields that settle a ruling which groups argue about."""

    @property
    def differences(self) -> list[str]:
        """The switches that are not at their defaults, and the tables that are not Umpire's."""
        fields = type(self).model_fields
        values = {name: value for name in self.switches if (value := getattr(self, name)) != fields[name].default}
        said = [
            f"{name} {('on' if value else 'off') if isinstance(value, bool) else value}"
            for name, value in values.items()
        ]
        tables = [table for _, part in self for table in getattr(part, "yours", ())]
        return said + [f"your table{'s' * (len(tables) > 1)} for {listed(tables)}"] * bool(tables)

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
