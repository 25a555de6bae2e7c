"""Conkers: the least that a fourth game can be. It has no board, lesson, computer player or campaign."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from reports.card import Strong
from reports.registry import PRESENTATIONS, Presentation
from reports.wording.dispatch import dice, tell
from rules import registry
from rules.definition import GameDefinition
from rules.dice.rolls import Check, Roll
from rules.events import Corrected, Event, GameWon, Result, RosterChanged
from rules.files.format import FileFormat
from rules.files.sheets import Sheet
from rules.forms import Form, Option
from rules.model import Frozen
from rules.orders import Order
from rules.protocol import REFEREE, Action, Concede, Correct, Decision, Enlisted, Offer, Position, Ruleset
from rules.questions import ASKER, Question
from rules.refusal import NotYours, Refusal
from rules.scenario import Scenario, Seat, checked, revised
from rules.text.names import match_word
from rules.text.numbers import whole
from rules.text.spans import Command

SCENARIO = 'name = "The playground"\nconkers = [{ name = "Oner", cracks = 2 }]'


class Conker(Frozen):
    name: str
    cracks: int


class Playground(Scenario):
    conkers: tuple[Conker, ...] = ()

    @property
    def seats(self):
        return tuple(Seat(id=str(number), name=conker.name) for number, conker in enumerate(self.conkers, 1))

    def check_ready(self):
        if len(self.conkers) != 2:
            raise Refusal("It takes two. Add one with ", Command("roster conker"), ".")


class View(Position):
    names: dict[str, str]
    cracks_left: dict[str, int]

    @property
    def striker(self):
        return "1" if self.round % 2 else "2"


class State(View):
    pass


class Swing(Action):
    strikes: bool


class Swung(Event, kind="conkers.swung"):
    name: str
    roll: Roll | None = None


def to_hit(needs=4):
    return Check("hit", "swinging", needs, ("hit", "miss"))


def other(seat):
    return "2" if seat == "1" else "1"


class Conkers(Ruleset):
    """It uses only what the first release's protocol had."""

    game, mode, title = "conkers", "tabletop", "Conkers"
    verbs, fields, purposes = ("melee", "done"), ("cracks",), ("hit",)
    scenario_type, state_type = Playground, State

    def enlist(self, scenario, order):
        conkers = (*scenario.conkers, checked(Conker, **order.options))
        joined = RosterChanged(who=conkers[-1].name, change="joins")
        return Enlisted(revised(scenario, conkers=conkers), joined, str(len(conkers)))

    def setup(self, scenario, dice):
        names = {seat.id: seat.name for seat in scenario.seats}
        cracks = {seat: conker.cracks for seat, conker in zip(names, scenario.conkers, strict=True)}
        return State(names=names, cracks_left=cracks), [RosterChanged(who=names["1"], change="swings first")]

    def read(self, view, sender, order):
        return Swing(strikes=order.verb == "melee")

    def resolve(self, state, seat, action, dice):
        if isinstance(action, Correct) and seat == REFEREE:
            who = match_word(action.who, state.names, "conker")
            state.cracks_left[who] = whole(action.value, "cracks", 1, 9)
            yield Corrected(who=who, field=action.field, value=action.value)
        elif isinstance(action, Concede):
            yield self._win(state, other(seat), "conceded")
        elif seat != state.striker:
            raise NotYours("Wait for your swing.")
        else:
            roll = to_hit().roll(dice, seat) if action.strikes else None
            yield Swung(name=state.names[seat], roll=roll)
            state.round += 1
            if roll and roll.succeeded:
                state.cracks_left[other(seat)] -= 1
            if not state.cracks_left[other(seat)]:
                yield self._win(state, seat, "smashed")

    def _win(self, state, seat, code):
        state.result = Result(winners=(seat,), way=f"the other one {code}", code=code)
        return GameWon(result=state.result, names=(state.names[seat],))

    def pending(self, state):
        if state.result:
            return []
        swing, wait = Offer("Swing", Order.of("melee", target="it")), Offer("Pass", Order.of("done"))
        return [Decision(state.striker, f"t{state.round}", "Your swing.", default=wait, answers=(swing,))]

    def view(self, state, viewer):
        return View(**dict(state))

    def offers(self, view, seat):
        return ()

    def names(self, view):
        return view.names


class SwingQuestion(Question):
    game = "conkers"
    form = Form("swing", "One swing", (Option("needs", "The face needed", int, required=True),))
    needs: int

    @classmethod
    def read(cls, order, tables=None):
        return cls(needs=whole(order.need("needs", "4"), "needs", 1, 6))

    @property
    def values(self):
        return (self.needs,)

    def odds(self):
        return to_hit(self.needs).odds()

    def roll(self, dice):
        return Swung(name="Someone", roll=to_hit(self.needs).roll(dice, ASKER))


@tell.register
def _swung(event: Swung):
    yield (Strong(f"{event.name} swings "), dice(event.roll)) if event.roll else Strong(f"{event.name} passes")


ROSTER_VERB = Form(
    "conker", "Add a conker", (Option("name", "Its name", required=True), Option("cracks", "1 up", int, required=True))
)
PRESENTATION = Presentation(
    0x8B4513,
    lambda scenario, seat: [f"Takes {scenario.conkers[int(seat) - 1].cracks} cracks"],
    lambda view: [f"Swing {view.round}"],
    lambda view, seat: [f"{view.cracks_left[seat]} cracks left"],
    "Add one with `/roster conker`.",
    {"tabletop": ("`/melee` swings.",)},
)


@contextmanager
def conkers():
    """Registers the game, as its two lines in the registries would, for as long as the block runs."""
    tables = [registry.GAMES, registry.RULESETS, registry.TITLES, PRESENTATIONS]
    before = [dict(table) for table in tables]
    with tempfile.TemporaryDirectory() as folder:
        rules = Conkers()
        rules.scenario_files = (Path(folder, "playground.toml"),)
        rules.scenario_files[0].write_text(SCENARIO)
        sheet = Sheet(("name", "cracks"), (), lambda rows: {"conkers": rows})
        files = FileFormat(scenario_keys=("conkers",), sheets=(sheet,))
        registry.register(
            GameDefinition((rules,), files=files, questions=(SwingQuestion,), roster_verbs=(ROSTER_VERB,))
        )
        PRESENTATIONS["conkers"] = PRESENTATION
        try:
            yield rules
        finally:
            for table, old in zip(tables, before, strict=True):
                table.clear()
                table.update(old)
