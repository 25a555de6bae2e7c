"""A small Sniper! campaign, and its forces on the map.

           Mill -- Ford
         /      \\ /     \\
    Camp         X        Fort
         \\      / \\     /
           Farm -- Wood
"""

from rules.campaigns.reading import read_plan
from rules.campaigns.theatre import REST, Intent, Theatre, clashes, march, settle
from rules.campaigns.upkeep import Upkeep
from rules.dice.throws import Throw
from rules.files.documents import read_document
from rules.registry import CARRY_OVER

VALLEY = """\
game = "sniper"
turns = 3

[[sides]]
name = "West"
home = "Camp"

[[sides]]
name = "East"
home = "Fort"
goal = ["Mill", "Farm"]

[[areas]]
name = "Camp"
value = 0
links = ["Mill", "Farm"]

[[areas]]
name = "Mill"
links = ["Ford", "Wood"]
story = "The wheel has stopped."

[[areas]]
name = "Farm"
links = ["Ford", "Wood"]

[[areas]]
name = "Ford"
value = 3
scenario = "block"

[[areas]]
name = "Wood"

[[areas]]
name = "Fort"
value = 0
links = ["Ford", "Wood"]

[[forces]]
name = "Able"
side = "West"
men = 6

[[forces]]
name = "Baker"
side = "West"
men = 6

[[forces]]
name = "Xray"
side = "East"
men = 6

[[forces]]
name = "Yoke"
side = "East"
men = 6
"""


def plan_of(text, game="sniper"):
    return read_plan(game, read_document(text.encode()), "Test")


def built_in(game):
    return plan_of(CARRY_OVER[game].campaign_files[0].read_text(encoding="utf-8"), game)


class Always:
    def __init__(self, face):
        self.face = face

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        return [Throw(number=1, source="open", purpose=purpose, sides=sides, faces=(self.face,) * count)]


class Field:
    """Forces and areas go by their names. A force that is put somewhere holds that area."""

    def __init__(self, plan=None, **places):
        self.plan = plan or plan_of(VALLEY)
        self.forces = []
        self.upkeep = Upkeep(CARRY_OVER[self.plan.game], self.forces)
        for establishment in self.plan.forces:
            self.upkeep.raise_force(establishment)
        self.theatre = Theatre.at_the_start(self.plan)
        for force, area in places.items():
            self.theatre.places[self.number(force)] = self.area(area)
            self.theatre.holders[self.area(area)] = self[force].side

    def __getitem__(self, force):
        return self.forces[self.number(force)]

    def number(self, force):
        return [each.name for each in self.forces].index(force)

    def area(self, name):
        return [area.name for area in self.plan.areas].index(name)

    def place(self, force):
        return self.plan.areas[self.theatre.places[self.number(force)]].name

    def holder(self, area):
        side = self.theatre.holders[self.area(area)]
        return None if side is None else self.plan.sides[side].name

    def march(self, **orders):
        intents = {
            self.number(force): REST if to == "rest" else Intent(to=self.area(to)) for force, to in orders.items()
        }
        self.marches = march(self.plan, self.theatre, self.forces, intents)
        self.clashes = list(clashes(self.plan, self.theatre))

    def settle(self, *winners):
        return settle(self.plan, self.theatre, self.forces, zip(self.clashes, winners, strict=True))
