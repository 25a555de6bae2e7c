"""`/roster`'s changes to a scenario."""

from collections.abc import Mapping

from rules.events import RosterChanged
from rules.orders import Order
from rules.protocol import REFEREE, Enlisted
from rules.refusal import Misread, Refusal
from rules.scenario import checked, revised
from rules.sniper import naming
from rules.sniper.forces import Muster, Scenario, Side, read_weapon, read_weapons
from rules.sniper.tables import Kind
from rules.text.likeness import begun, identity, is_same
from rules.text.names import fold, match, runs, unit_of
from rules.text.spans import Command


def enlist(scenario: Scenario, order: Order) -> Enlisted:
    """Carries out a `/roster` order."""
    match order.verb:
        case "squad":
            return _put_squad(scenario, order)
        case "remove":
            return _remove_squad(scenario, order)
        case "give":
            return _rearm(scenario, order)
        case "name":
            return _name_men(scenario, order)
        case "clear":
            return _clear(scenario, order)
    raise Refusal(f"Sniper! has squads, not {order.verb}s. Use ", Command("roster squad"), ".")


def read_squad(order: Order, side: Side) -> Muster:
    """Reads the squad that a `/roster squad` order describes."""
    kind = Kind.read(order.get("kind") or Kind.REGULAR)
    read_weapons(order.get("weapons") or "")  # refuses an unknown weapon in its own words
    return checked(Muster, **{**order.options, "side": side, "kind": kind})


def read_side(side_names: Mapping[Side, str], typed: str) -> Side:
    """Finds a side by its name, its colour or its number."""
    names = []
    for number, side in enumerate(Side, 1):
        names += [(side_names[side], side), (side.value, side), (str(number), side)]
    return match(typed, names, "side")


def _put_squad(scenario: Scenario, order: Order) -> Enlisted:
    """Adds a squad, or replaces the side's squad of the same name."""
    scenario, side = _side_called(scenario, order.need("side", scenario.red))
    squad = read_squad(order, side)
    for index, other in enumerate(scenario.squads):
        if other.side is side and identity(other.name) == identity(squad.name):
            return _replace_squad(scenario, index, squad)
    event = RosterChanged(who=squad.name, change=f"joined {scenario.side_name(side)}: {squad.summary}", code="added")
    return Enlisted(revised(scenario, squads=[*scenario.squads, squad]), event, side)


def _replace_squad(scenario: Scenario, index: int, squad: Muster) -> Enlisted:
    squads = list(scenario.squads)
    squads[index] = squad
    event = RosterChanged(who=squad.name, change=f"changed to {squad.summary}", code="changed")
    return Enlisted(revised(scenario, squads=squads), event, squad.side)


def _remove_squad(scenario: Scenario, order: Order) -> Enlisted:
    squads = list(scenario.squads)
    names = []
    for index, squad in enumerate(squads):
        names += [(squad.name, index), (str(index + 1), index)]
    removed = squads.pop(match(order.need("who", "1"), names, "squad"))
    event = RosterChanged(who=removed.name, change="left the roster", code="removed")
    return Enlisted(revised(scenario, squads=squads), event, removed.side)


def _side_called(scenario: Scenario, typed: str) -> tuple[Scenario, Side]:
    """Finds the side that `typed` names. A side with no squad yet takes any new name, so the scenario may change."""
    empty = [side for side in Side if not scenario.has_a_squad(side)]
    names = [*scenario.side_names.values(), *Side, "1", "2"]
    # One word of a side's name is not enough here: beside the Red Army there may be an Army.
    if not empty or begun(typed, names) or any(is_same(typed, name) for name in names):
        try:
            return scenario, read_side(scenario.side_names, typed)
        except Misread:
            if not empty:
                raise
    return revised(scenario, **{empty[0].value: typed}), empty[0]


def _rearm(scenario: Scenario, order: Order) -> Enlisted:
    """Gives some men of one squad another main weapon."""
    order.takes("who", "item")
    item = order.need("item", "rifle")
    if fold(item) in ("blade", "bayonet", "knife", "tool"):
        raise Refusal("Every soldier has a blade and a tool. Partisans roll for theirs when the game starts.")
    number, picked = _men_of_one_squad(scenario, order.need("who", "1a"), "Give to one squad at a time.")
    squad = scenario.squads[number - 1]
    weapons = dict(zip(squad.man_ids(number), squad.weapons, strict=True))
    for who in picked:
        weapons[who] = read_weapon(item)
    return _replace_squad(scenario, number - 1, revised(squad, weapons=list(weapons.values())))


def _men_of_one_squad(scenario: Scenario, typed: str, if_several: str) -> tuple[int, list[str]]:
    """Gives the number of a squad, and the ids of those of its men who are meant."""
    listing = [(str(number), squad.name, squad.man_ids(number)) for number, squad in enumerate(scenario.squads, 1)]
    picked = naming.pick(typed, listing, scenario.own_names)
    if len({unit_of(who) for who in picked}) > 1:
        raise Refusal(if_several)
    return int(unit_of(picked[0])), picked


def _name_men(scenario: Scenario, order: Order) -> Enlisted:
    order.takes("who", "names")
    number, picked = _men_of_one_squad(scenario, order.need("who", "1"), "Name the men of one squad at a time.")
    given = naming.deal(order.need("names", "Ivan, Oleg"), picked, scenario.own_names, scenario.roster_names)
    squads = list(scenario.squads)
    squad, names = squads[number - 1], scenario.own_names | given
    squads[number - 1] = revised(squad, names=[names.get(who, "") for who in squad.man_ids(number)])
    event = RosterChanged(who=runs(given), change=naming.describe(given), code="changed")
    return Enlisted(revised(scenario, squads=squads), event, squad.side)


def _clear(scenario: Scenario, order: Order) -> Enlisted:
    """Takes every squad off one side's roster. Clearing both sides' is no one seat's doing, so it is the referee's."""
    order.takes("side")
    typed = order.get("side")
    side = read_side(scenario.side_names, typed) if typed else None
    kept = [squad for squad in scenario.squads if side and squad.side is not side]
    event = RosterChanged(
        who=scenario.side_name(side) if side else "Each side", change="now has no squads", code="removed"
    )
    return Enlisted(revised(scenario, squads=kept), event, side or REFEREE)
