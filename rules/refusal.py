"""Refusals: the ways in which an order can be turned down."""

from collections.abc import Callable

from rules.text.spans import TextSpan, as_string


class Refusal(Exception):
    """An order that cannot be carried out. It gives the cause, then what would work.

    `Refusal("It is not your turn. Wait, or use ", Command("game undo"), ".")`
    """

    def __init__(self, *spans: TextSpan) -> None:
        super().__init__(*spans)
        self.spans = spans

    def __str__(self) -> str:
        return as_string(self.spans)

    def __reduce__(self) -> tuple[object, ...]:
        """Lets it come back from a worker, whatever arguments its own class is made from."""
        return Refusal.__new__, (type(self),), {**vars(self), "args": self.args}


class Misread(Refusal):
    """The text makes no sense whatever the state of play: an unknown name, a number that is none."""


class UnknownName(Misread):
    """Nothing has the name that was typed, nor one that starts with it."""


class MissingOption(Misread):
    """An order lacks an option that it cannot do without."""

    def __init__(self, option: str, example: str) -> None:
        super().__init__(f"That needs {option} too, such as {option}:{example}.")
        self.option = option


class NotYours(Refusal):
    """The order is not this seat's to give, though another seat that its sender holds may give it."""


class NotYourFigure(NotYours):
    """It names another seat's figure. Whoever holds that seat too is better served by that seat's reason."""


def allowed(check: Callable[..., object], *args: object) -> bool:
    """Says whether `check` passes, so that what is offered and what is accepted come from one rule."""
    try:
        check(*args)
    except Refusal:
        return False
    return True
