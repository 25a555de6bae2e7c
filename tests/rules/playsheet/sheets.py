"""Small playsheets for tests, and ways to ask about them and play them."""

from fractions import Fraction

from referee.game import steps
from referee.game.steps import Step
from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from reports.card import plain
from reports.registry import PRESENTATIONS  # noqa: F401  (it registers the wording)
from reports.wording.dispatch import told
from rules.dice.throws import Throw
from rules.files.problems import Problems
from rules.registry import RULESETS
from rules.text.orders import parse

RULES = RULESETS["playsheet", "tabletop"]


def file_of(text, ours="", theirs=""):
    """Gives a sheet two sides, and a unit for each unless it has its own."""
    units = f'units = [{{ name = "Ours", side = "Us", figures = "{ours}" }}, '
    units += f'{{ name = "Theirs", side = "Them", figures = "{theirs}" }}]\n'
    return UserFile("test.toml", f'game = "playsheet"\nsides = ["Us", "Them"]\n{units if ours else ""}{text}'.encode())


def faults_in(file):
    try:
        loading.try_out(file)
    except Problems as problems:
        return problems.problems
    return []


class Loaded:
    """Dice that show the faces given, in order."""

    def __init__(self, faces):
        self.faces = list(faces)

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        faces, self.faces = tuple(self.faces[:count]), self.faces[count:]
        assert len(faces) == count, "the test called for more dice"
        assert max(faces) <= sides
        return [Throw(number=1, source="open", purpose=purpose, sides=sides, faces=faces)]


class Table:
    def __init__(self, file):
        self.ask = loading.asker(file)
        self.state, _ = RULES.setup(loading.try_out(file).setup.scenario, None)

    def odds(self, query):
        return self.ask(query).odds()

    def chance(self, query, outcome=None):
        odds = self.odds(query)
        assert sum(odds.values()) == Fraction(1)
        return odds[outcome or next(iter(odds))]

    def give(self, line, *faces, seat="first"):
        """Carries out some orders with exactly these dice, and gives their cards as text."""
        dice, events = Loaded(faces), []
        for order in parse(line):
            self.state, more, _ = steps.take(RULES, self.state, Step(seat=seat, order=order), dice)
            events += more
        assert dice.faces == []
        return "\n".join(map(plain, told(events)))

    def left(self, unit):
        return len(self.state.unit(unit).standing)

    def count(self, who, counter):
        return self.state.count(self.state.unit(who) if who.isdigit() else self.state.figure(who), counter)
