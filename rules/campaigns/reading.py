"""A plan from a campaign file, or every problem that was found in it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rules.campaigns import written
from rules.campaigns.armies import Armies, Party
from rules.campaigns.fielding import told_apart
from rules.campaigns.forces import Trooper
from rules.campaigns.plan import SIDES, Area, Chapter, Establishment, Plan, Side
from rules.files import merging
from rules.files.coercion import conform, key_like, suggestion
from rules.files.documents import Document
from rules.files.problems import Path, Problem, Problems
from rules.refusal import Refusal
from rules.registry import CARRY_OVER, ruleset_preferring
from rules.scenario import Scenario
from rules.text.english import quoted
from rules.text.names import fold

LEAGUE_TURNS, MAP_TURNS = 3, 6


def read_plan(game: str, document: Document, name: str) -> Plan:
    """Reads a campaign file. `name` is for one that gives none."""
    problems: list[Problem] = []
    data = conform(document.data, written.Campaign, (), problems)
    file = merging.validated(written.Campaign, data, problems)
    merging.refuse_any(document, problems)
    reader = _Reader(game, document, file)
    plan = reader.plan(name)
    reader.refuse_any()
    return plan


class _Reader:
    def __init__(self, game: str, document: Document, file: written.Campaign) -> None:
        self.rules = ruleset_preferring(game, board=True)
        carry_over = CARRY_OVER[game]
        self.armies = carry_over if isinstance(carry_over, Armies) else None
        self.document, self.file = document, file
        self.problems: list[Problem] = []
        self.worded: list[str] = []
        """Problems in its scenarios and tables, which have their lines already."""
        self.scenarios: dict[str, Scenario] = {}
        self.written_at: dict[str, Path] = {}
        """Where each scenario is defined, or else first named."""

    def fault(self, path: Path, text: str) -> None:
        self.problems.append(Problem(path, text))

    def refuse_any(self) -> None:
        with self.noting_faults(()):
            merging.refuse_any(self.document, self.problems)
        if self.worded:
            raise Problems(self.worded)

    @contextmanager
    def noting_faults(self, path: Path) -> Iterator[None]:
        """Notes a refusal instead of raising it, so that one reading reports all that is wrong."""
        try:
            yield
        except Problems as found:
            self.worded += found.problems
        except Refusal as refusal:
            self.fault(path, str(refusal))

    def plan(self, name: str) -> Plan:
        file = self.file
        has_map = file.kind == "map" or bool(file.areas or file.sides)
        plan = Plan(
            game=self.rules.game,
            name=file.name or name,
            about=file.about,
            turns=file.turns or (MAP_TURNS if has_map else LEAGUE_TURNS),
            mode=file.mode if self.rules.has_board else "tabletop",
            holiday_days=file.holiday_days,
            story=tuple(Chapter(turn=chapter.turn, text=chapter.text) for chapter in file.story),
        )
        for index, chapter in enumerate(file.story):
            if chapter.turn > plan.turns:
                self.fault(("story", index, "turn"), f"the campaign has only {plan.turns} turns.")
        plan = self.with_map(plan) if has_map else self.as_a_league(plan)
        for key in file.scenarios:
            if key not in self.scenarios:  # nothing is fought on it, but its faults are worth knowing
                self.made(key)
        if self.armies and plan.forces and not (self.problems or self.worded):
            self.check_room(self.armies, plan)
        return plan.but(scenarios={key: scenario.model_dump_json() for key, scenario in self.scenarios.items()})

    def as_a_league(self, plan: Plan) -> Plan:
        listed = self.file.battles or tuple(self.file.scenarios) or ("",)
        battles = tuple(self.scenario(typed, ("battles",)) for typed in listed)
        return plan.but(battles=battles, forces=self.forces(()))

    def with_map(self, plan: Plan) -> Plan:
        file = self.file
        if self.armies is None:
            self.fault(("areas",), f"{self.rules.title} has leagues, but no campaigns on a map.")
        if file.kind == "league" or file.battles:
            self.fault(
                ("battles",) if file.battles else ("kind",), "that is for a league, which has no sides or areas."
            )
        if len(file.sides) != len(SIDES):
            self.fault(("sides",), f"a map needs two [[sides]], and this has {len(file.sides)}.")
        if len(file.areas) < written.FEWEST_AREAS:
            self.fault(("areas",), f"a map needs at least {written.FEWEST_AREAS}, and this has {len(file.areas)}.")
        self.check_distinct("sides", [side.name for side in file.sides])
        self.check_distinct("areas", [area.name for area in file.areas])
        if self.problems:
            return plan
        sides = tuple(self.side(number) for number in SIDES)
        plan = plan.but(sides=sides, areas=self.areas(), forces=self.forces(sides))
        if not self.problems:
            self.check_map(plan)
        return plan

    def check_distinct(self, key: str, names: Sequence[str]) -> None:
        for index, name in enumerate(names):
            if fold(name) in map(fold, names[:index]):
                self.fault((key, index, "name"), f"another is called {quoted(name)} already.")

    def find(self, typed: object, names: Iterable[str], what: str, path: Path) -> int:
        """Gives the place of a name in a list, or notes a fault."""
        names = list(names)
        for index, name in enumerate(names):
            if fold(name) == fold(str(typed)):
                return index
        self.fault(
            path, f"there is no {what} called {quoted(str(typed))}. {suggestion(str(typed), names, self.problems)}"
        )
        return 0

    def area(self, typed: object, path: Path) -> int:
        return self.find(typed, (area.name for area in self.file.areas), "area", path)

    def side(self, number: int) -> Side:
        side, path = self.file.sides[number], ("sides", number)
        return Side(
            name=side.name,
            home=self.area(side.home, (*path, "home")),
            holds=tuple(self.area(name, (*path, "holds")) for name in side.holds),
            goal=tuple(self.area(name, (*path, "goal")) for name in side.goal),
        )

    def areas(self) -> tuple[Area, ...]:
        """Reads the areas. A link runs both ways, whichever end lists it."""
        areas = self.file.areas
        listed = [{self.area(name, ("areas", n, "links")) for name in area.links} for n, area in enumerate(areas)]
        return tuple(
            Area(
                name=area.name,
                value=area.value,
                scenario=self.scenario(area.scenario, ("areas", n, "scenario")),
                links=tuple(m for m in range(len(areas)) if m != n and (m in listed[n] or n in listed[m])),
                at=area.at,
                scenery=area.scenery,
                text=area.story,
                mode=area.mode if self.rules.has_board else None,
            )
            for n, area in enumerate(areas)
        )

    def scenario(self, typed: str, path: Path) -> str:
        """Finds a scenario of the file's own or a built-in one, and gives its key. With no name it is the default."""
        own, built_in = self.file.scenarios, self.rules.scenarios
        by_name = {scenario.name: key for key, scenario in built_in.items()}
        names = [*own, *built_in, *by_name]
        name = names[self.find(typed, names, "scenario", path)] if typed else next(iter(built_in))
        key = name if name in own else by_name.get(name, name)
        key = key if key in own else key_like(key, own) or key
        if key not in self.scenarios:
            self.scenarios[key] = self.made(key)
            self.written_at[key] = ("scenarios", key) if key in own else path
        return key

    def made(self, key: str) -> Scenario:
        """Gives a built-in scenario, or the default, with the file's tables and what it writes under that key."""
        built_in = self.rules.scenarios
        namesake = key_like(key, built_in)
        scenario: Scenario = built_in[namesake or next(iter(built_in))]
        if self.file.tables:
            with self.noting_faults(("tables",)):
                part = replace(self.document, kind="tables", data=self.file.tables, within=("tables",))
                scenario = merging.with_tables(self.rules, scenario, part)
        if (data := self.file.scenarios.get(key)) is not None:
            with self.noting_faults(("scenarios", key)):
                data = self.armies.battlefield(data) if self.armies else data
                part = replace(self.document, kind="scenario", data=data, within=("scenarios", key))
                scenario = merging.with_scenario(self.rules, scenario, part, scenario.name if namesake else key)
        return scenario

    def forces(self, sides: Sequence[Side]) -> tuple[Establishment, ...]:
        if self.armies is None:
            if self.file.forces:
                self.fault(("forces",), f"in {self.rules.title} each player has one fighter, and no force.")
            return ()
        forces = [self.force(self.armies, index, sides) for index in range(len(self.file.forces))]
        self.check_distinct("forces", [force.name if force else str(index) for index, force in enumerate(forces)])
        return tuple(filter(None, forces))

    def force(self, armies: Armies, index: int, sides: Sequence[Side]) -> Establishment | None:
        path, data = ("forces", index), dict(self.file.forces[index])
        side = area = seat = None
        if sides:
            side = self.side_of(data.pop(key_like("side", data) or "side", None), path)
            start = data.pop(key_like("area", data) or "area", None)
            area = sides[side].home if start is None else self.area(start, (*path, "area"))
            seat = next(iter(self.rules.scenarios.values())).seats[side]
        data = conform(armies.muster_fields(data, seat and seat.id), armies.muster_type, path, self.problems)
        muster: Any = merging.validated(armies.muster_type, data, self.problems, path)
        if muster is None:
            return None
        kit = armies.kit_of(muster)
        if len(kit.weapons) > written.MOST_MEN:
            self.fault(path, f"a force has at most {written.MOST_MEN} men, and this has {len(kit.weapons)}.")
        if seat and armies.seat_for(kit) not in (None, seat.id):
            which = ("first", "second")[side or 0]
            self.fault(path, f"the {which} side fights as the {seat.name}, and a force of this class cannot.")
        return Establishment(name=muster.name, kit=kit, side=side, area=area)

    def side_of(self, typed: object, path: Path) -> int:
        names = [side.name for side in self.file.sides]
        if typed is None:
            self.fault(path, f'say whose it is, such as: side = "{names[0]}"')
            return 0
        return self.find(typed, names, "side", (*path, "side"))

    def check_map(self, plan: Plan) -> None:
        starts = [
            {side.home, *side.holds, *(force.area for force in plan.forces if force.side == number)}
            for number, side in enumerate(plan.sides)
        ]
        for number, side in enumerate(plan.sides):
            path, enemy_home = ("sides", number), plan.sides[1 - number].home
            forces = [force for force in plan.forces if force.side == number]
            if not 1 <= len(forces) <= written.MOST_FORCES:
                self.fault(path, f"a side needs 1 to {written.MOST_FORCES} [[forces]], and this has {len(forces)}.")
            if enemy_home in side.goal:
                self.fault((*path, "goal"), "no force can enter the enemy's home, so it cannot be a goal.")
            if side.goal and set(side.goal) <= starts[number]:
                self.fault((*path, "goal"), "the side holds all of that at the start, so it would win at once.")
            reached = {*plan.distances(side.home, number), enemy_home}
            for index, area in enumerate(plan.areas):
                if index not in reached:
                    self.fault(("areas", index, "name"), f"no links lead from {side.name}'s home to {area.name}.")
        for index, area in enumerate(plan.areas):
            if all(index in held for held in starts):
                self.fault(("areas", index, "name"), f"both sides start with {area.name}, or with a force in it.")
            if area.at and area.at in [other.at for other in plan.areas[:index]]:
                self.fault(("areas", index, "at"), "another area is drawn there already.")
        placed = [area.at is not None for area in plan.areas]
        if any(placed) and not all(placed):
            self.fault(("areas", placed.index(False), "name"), "give every area its at = [across, down], or give none.")

    def check_room(self, armies: Armies, plan: Plan) -> None:
        """Tries the largest battle that there can be on every battlefield, with each side attacking."""
        for key, scenario in self.scenarios.items():
            seats = [seat.id for seat in scenario.seats]
            parties = _largest_battle(armies, plan, seats)
            try:
                for attacker in seats if plan.has_map else [None]:
                    fielded = armies.take_field(scenario, parties, attacker, {})
                    if {party.seat for party in parties} == set(seats):
                        fielded.check_ready()
            except Refusal as refusal:
                self.fault(self.written_at[key], f"{scenario.name} is too small for the forces together. {refusal}")


def _largest_battle(armies: Armies, plan: Plan, seats: Sequence[str]) -> list[Party]:
    """Gives every force at full strength, or in a league whose forces can take either seat, the largest in both."""
    kits = [force.kit for force in plan.forces]
    if plan.has_map:
        seated = [(seats[force.side or 0], force.kit) for force in plan.forces]
    elif armies.takes_either_seat:
        seated = [(seat, max(kits, key=lambda kit: len(kit.weapons))) for seat in seats]
    else:
        seated = [(armies.seat_for(kit) or seats[0], kit) for kit in kits]
    parties = [
        Party("Force", seat, kit, [Trooper(name="Man", weapon=weapon) for weapon in kit.weapons])
        for seat, kit in seated
    ]
    return told_apart(parties)
