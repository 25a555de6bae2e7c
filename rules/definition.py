"""All that one game gives Umpire. Shared code knows a game only through this."""

from dataclasses import dataclass, field

from rules.carry_over import CarryOver
from rules.files.format import FileFormat
from rules.forms import Form
from rules.lessons import Lesson
from rules.protocol import AnyRuleset
from rules.questions import Question
from rules.tactics import Tactics


@dataclass(frozen=True)
class GameDefinition:
    rulesets: tuple[AnyRuleset, ...]
    """One for each mode. The first is the default."""
    other_names: tuple[str, ...] = ()
    """What people call it, besides its key and its title."""
    files: FileFormat = field(default_factory=FileFormat)
    questions: tuple[type[Question], ...] = ()
    """Each becomes a subcommand of `/odds`."""
    roster_verbs: tuple[Form, ...] = ()
    """Each becomes a subcommand of `/roster`, whose order goes to `Ruleset.enlist`."""
    lesson: Lesson | None = None
    tactics: Tactics | None = None
    carry_over: CarryOver | None = None
    """A game without one has no campaigns."""

    @property
    def key(self) -> str:
        return self.rulesets[0].game

    @property
    def title(self) -> str:
        return self.rulesets[0].title

    @property
    def names(self) -> tuple[str, ...]:
        return self.key, self.title, *self.other_names
