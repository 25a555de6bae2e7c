"""Settling a new campaign's plan from what was asked for and the files that were sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.clocks.durations import DAY
from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from rules.campaigns import fielding, leagues
from rules.campaigns.armies import Armies, Party
from rules.campaigns.plan import Mode, Plan
from rules.campaigns.reading import read_plan
from rules.campaigns.upkeep import Upkeep
from rules.campaigns.written import MOST_SCENARIOS
from rules.files import merging
from rules.files.documents import Document
from rules.refusal import Refusal
from rules.registry import CARRY_OVER, TITLES, ruleset_preferring
from rules.scenario import Scenario
from rules.text.names import read_name

SHORTEST_DEFAULT = 14 * DAY
FOR_ORDERS = 2 * DAY


@dataclass(frozen=True)
class Wanted:
    game: str
    name: str | None = None
    kind: str | None = None
    mode: Mode | None = None
    turns: int | None = None
    file: UserFile | None = None
    scenarios: Sequence[str | UserFile] = ()
    """A league's, each built in or uploaded."""
    tables: UserFile | None = None


def settle(wanted: Wanted) -> Plan:
    """Reads the campaign's file, or the built-in one, and lays the other choices over it."""
    plan, scenarios = _from_its_file(wanted)
    if wanted.kind and plan.has_map != (wanted.kind == "map"):
        raise Refusal(f"That file has {'a' if plan.has_map else 'no'} campaign map. Leave kind: out.")
    if wanted.mode == "board" and not ruleset_preferring(plan.game, board=True).has_board:
        raise Refusal(f"{TITLES[plan.game]} is played on the tabletop only. Leave mode: out.")
    if scenarios:
        plan = _with_scenarios(plan, scenarios)
    if wanted.tables:
        rules, tables = ruleset_preferring(plan.game, board=True), wanted.tables.read()
        plan = _holding(plan, {key: merging.with_tables(rules, each, tables) for key, each in _scenarios(plan).items()})
    name = read_name(wanted.name) if wanted.name else plan.name
    plan = plan.but(name=name, mode=wanted.mode or plan.mode, turns=wanted.turns or plan.turns)
    return _with_fixed_forces(plan)


def _from_its_file(wanted: Wanted) -> tuple[Plan, Sequence[str | UserFile]]:
    """Gives the plan as its file has it, and any scenarios that replace the file's. A scenario's file is one such."""
    game, file = wanted.game, wanted.file
    if file is None and wanted.kind == "map":
        armies = CARRY_OVER[game]
        if not isinstance(armies, Armies) or not armies.campaign_files:
            lacks = "no built-in map: give yours with file:" if isinstance(armies, Armies) else "no campaigns on a map"
            raise Refusal(f"{TITLES[game]} has leagues, but {lacks}. For a league, leave kind: out.")
        file = UserFile(armies.campaign_files[0].name, armies.campaign_files[0].read_bytes())
    if file and (document := file.read()).kind == "campaign":
        if document.game not in (None, game):
            raise Refusal(f"That file is for {TITLES[document.game or game]}, not {TITLES[game]}.")
        return read_plan(game, document, file.name), wanted.scenarios
    return read_plan(game, Document(game, "campaign", {}, ""), ""), [*filter(None, [file]), *wanted.scenarios]


def _with_scenarios(plan: Plan, wanted: Sequence[str | UserFile]) -> Plan:
    if plan.has_map:
        raise Refusal("On a map each area has its own scenario. Leave scenarios: out.")
    if len(wanted) > MOST_SCENARIOS:
        raise Refusal(f"A league takes at most {MOST_SCENARIOS} scenarios. It goes round them again if need be.")
    rules = ruleset_preferring(plan.game, board=True)
    setups = [
        loading.settle(rules, each) if isinstance(each, str) else loading.settle(rules, file=each) for each in wanted
    ]
    scenarios = {str(number): setup.scenario for number, setup in enumerate(setups, 1)}
    return _holding(plan.but(battles=tuple(scenarios)), scenarios)


def _with_fixed_forces(plan: Plan) -> Plan:
    """Puts a league's forces into each of its scenarios, in a game whose players swap sides and keep none."""
    armies = CARRY_OVER[plan.game]
    if plan.has_map or not plan.forces or not isinstance(armies, Armies) or armies.takes_either_seat:
        return plan
    forces = list(map(Upkeep(armies, []).raise_force, plan.forces))
    parties = fielding.told_apart([Party(f.name, armies.seat_for(f.kit) or "", f.kit, f.men) for f in forces])
    if len({party.seat for party in parties}) < 2:
        raise Refusal(f"In a league of {TITLES[plan.game]} the players swap sides, so list forces for both.")
    return _holding(plan, {key: armies.take_field(each, parties, None, {}) for key, each in _scenarios(plan).items()})


def _scenarios(plan: Plan) -> dict[str, Scenario]:
    return {key: leagues.battlefield(plan, key) for key in plan.scenarios}


def _holding(plan: Plan, scenarios: dict[str, Scenario]) -> Plan:
    return plan.but(scenarios={key: scenario.model_dump_json() for key, scenario in scenarios.items()})


def usual_length(plan: Plan, pace: int | None) -> int:
    """Gives time for the longest battle to finish, though every turn in it takes all its time, and a day over."""
    turns = max(CARRY_OVER[plan.game].turns_in(scenario) for scenario in _scenarios(plan).values())
    return max(SHORTEST_DEFAULT, turns * (pace or DAY) + DAY)
