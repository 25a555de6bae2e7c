"""Games on the board: `Table` for a ruling in a town of its own, and `started` for the real bot."""

import pytest

from referee.game import steps
from referee.game.steps import Step
from rules.dice.throws import Throw
from rules.grids.cells import name
from rules.refusal import Refusal
from rules.sniper.board import fog
from rules.sniper.board.ruleset import SniperBoard
from rules.sniper.board.scenario import Scenario
from rules.sniper.harm import Harm
from rules.sniper.tables import house_tables
from rules.text.orders import parse

RULES = SniperBoard()
STREET = " ".join(["." * 34] * 3)
SPLIT = " ".join(["." * 30, "#" * 29 + ".", "." * 30])
"""Two streets that meet only at the east end."""
STUNNING = house_tables().but(fire=house_tables().fire.but(effects=(Harm.STUNNED,) * 6))


class Script:
    """Each purpose's throws in turn. When they run out nobody panics, and every shot and blow misses."""

    def __init__(self, **throws):
        self.throws = {purpose: text.split() for purpose, text in throws.items()}

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        assert sealed
        left = self.throws.get(purpose)
        faces = tuple(map(int, left.pop(0))) if left else (6, 5)[:count]
        return [Throw(number=0, source="sealed", purpose=purpose, sides=sides, faces=faces)]


def squad(side, men, kind="regular"):
    weapons = [man.partition(" ")[2] or "R" for man in men.split(", ")]
    return {"name": f"{side} squad", "side": side, "kind": kind, "men": len(weapons), "weapons": ", ".join(weapons)}


class Table:
    """Men are written `A1, B1 MG`, with a rifle unless it says. Red's are 1a, 1b and so on, and Blue's 2a."""

    def __init__(self, drawing, red, blue, kind="regular", dice=None, **options):
        starts = {
            f"{side} squad": " ".join(man.split()[0] for man in men.split(", "))
            for side, men in (("red", red), ("blue", blue))
        }
        fields = {"format": 1, "name": "Test", "objective": "A1-A1", "goal": "hold", "attacker": "red", **options}
        squads = [squad("red", red, kind), squad("blue", blue)]
        self.scenario = Scenario(map=drawing.replace(" ", "\n"), deployment=starts, squads=squads, **fields)
        self.state, self.events = RULES.setup(self.scenario, dice or Script())

    def __getitem__(self, who):
        return self.state.man(who)

    def set(self, who, **fields):
        for field, value in fields.items():
            setattr(self[who], field, value)
        list(fog.look(self.state))

    def at(self, *men):
        return " ".join(name(self.state.hexes[who]) for who in men)

    def view(self, seat):
        return RULES.view(self.state, seat)

    def order(self, seat, lines, dice=None):
        for order in parse(lines) if lines else ():
            self.state, self.events, _ = steps.take(RULES, self.state, Step(seat=seat, order=order), dice or Script())

    def turn(self, red="", blue="", **throws):
        dice = Script(**throws)
        self.order("red", f"{red}; done")
        self.order("blue", f"{blue}; done", dice)
        assert not any(dice.throws.values()), "dice were left over"

    def refused(self, seat, lines):
        with pytest.raises(Refusal) as refusal:
            self.order(seat, lines)
        return str(refusal.value)

    def told(self, kind):
        return [event for event in self.events if type(event).__name__ == kind]

    @property
    def shots(self):
        return [(event.firer, event.target, event.fired.shot.range) for event in self.told("ShotFired")]

    def box(self, seat):
        return "\n".join(map(str, RULES.plotted(self.view(seat), seat)))


async def started(server, scenario):
    """Gives a referee with no side, and the two players."""
    referee, red, blue = map(server.player, ("referee", "red", "blue"))
    lobby = await referee("game new", game="sniper", mode="board", scenario=scenario)
    for player, seat in zip((red, blue), RULES.scenarios[scenario].seats, strict=True):
        await player.press(lobby, f"Join {seat.name}")
    await referee("game start")
    return referee, red, blue
