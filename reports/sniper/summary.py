"""A game of Sniper! in a line or two: its goal, its score, and what has just happened."""

from collections.abc import Mapping, Sequence

from rules.events import Event
from rules.sniper import events
from rules.sniper.board.scenario import Scenario as BoardScenario
from rules.sniper.board.state import View as BoardView
from rules.sniper.forces import Scenario, Side
from rules.sniper.harm import Harm
from rules.sniper.men import Condition
from rules.sniper.state import Skirmish
from rules.text.english import counted, listed, sentence, shortened

_LONGEST_NAME = 14
_LONGEST_CASUALTIES = 85
"""What a notification has room for, beside the score."""

_HIT = "hit"
"""What has happened to a man whose harm has yet to take effect."""
_FATES = (Condition.KILLED, Condition.INCAPACITATED, Condition.WOUNDED, Harm.STUNNED, _HIT)


def how_to_win(scenario: Scenario) -> str:
    """Says how each side wins."""
    limit = scenario.turn_limit
    if not isinstance(scenario, BoardScenario):
        return f"Put every enemy out of the fight, or more of them than you lose by the end of turn {limit}."
    if scenario.goal == "hold":
        return f"Have more men on the objective than the enemy when turn {limit} ends, or leave no enemy standing."
    attacker, defender = scenario.side_name(scenario.attacker), scenario.side_name(scenario.attacker.enemy)
    cleared = ", with no enemy on it," if scenario.goal == "clear" else ""
    task = f"get {_men(scenario.needed)} to the objective{cleared} by turn {limit}"
    return f"{attacker} must {task}. {defender} must prevent it."


def headline(view: Skirmish, seat: str | None) -> str:
    """Gives the turn, and what the seat is trying to do."""
    side = _side(seat)
    if view.result:
        return f"Turn {view.round} of {view.turn_limit} · {_outcome(view, side)}"
    if side in view.sharing:
        return "Before turn 1 · Share out your blades and tools"
    setting_up = isinstance(view, BoardView) and view.setting_up
    if setting_up and side and not view.sharing:
        return "Before turn 1 · Set your men down in your zone"
    when = "Before turn 1" if view.sharing or setting_up else f"Turn {view.round} of {view.turn_limit}"
    return f"{when} · {_goal(view, side)}"


def _goal(view: Skirmish, side: Side | None) -> str:
    if not isinstance(view, BoardView):
        return "Put more men down than you lose" if side else "Most enemies put down wins"
    scenario = view.scenario
    if scenario.goal == "hold":
        return "End with most men on the objective" if side else "Most men on the objective wins"
    if side is None:
        return f"{_name(view, scenario.attacker)} must {scenario.goal} the objective"
    if side is not scenario.attacker:
        return "Keep a man on the objective" if scenario.goal == "clear" else "Keep the enemy off the objective"
    if scenario.goal == "reach":
        return f"Get {_men(scenario.needed)} to the objective"
    return (
        "Clear the objective and take it" if scenario.needed == 1 else f"Clear the objective with {scenario.needed} men"
    )


def score(view: Skirmish, seat: str | None) -> str:
    """Gives the men that each side has left, and how many of them the viewer knows to be on the objective."""
    own = _side(seat)
    sides = (own, own.enemy) if own else tuple(Side)
    parts = []
    for side in sides:
        called = "You" if side is own else _name(view, side)
        parts.append(f"{called}: {len(view.able(side))} of {len(view.men_of(side))}")
    if isinstance(view, BoardView) and (held := _on_the_objective(view, sides)):
        parts.append(held)
    return " · ".join(parts)


def _on_the_objective(view: BoardView, sides: Sequence[Side]) -> str:
    """Counts each side's men on the objective. A man out of sight may be anywhere, so he is not counted."""
    placed = view.hexes.keys() - view.last_seen.keys()
    objective = view.scenario.objective_hexes
    first, second = (
        sum(man.id in placed and view.hexes[man.id] in objective for man in view.able(side)) for side in sides
    )
    if not first and not second:
        return ""
    all_placed = all(man.id in placed for man in view.everyone if man.able)
    return f"Objective: {first}–{second}" + ("" if all_placed else " seen")


def news(happened: Sequence[Event], view: Skirmish, seat: str) -> str:
    """Says what some public events did to a seat and to its enemy, and then how the game stands."""
    side = Side(seat)
    what = _casualties(_fates(happened), view, side) or _without_casualties(happened, view, side)
    if view.result:
        standing = _outcome(view, side)
    else:
        own, enemy = len(view.able(side)), len(view.able(side.enemy))
        anyone_fell = own + enemy < len(view.everyone)
        standing = f"{own} left against {enemy}" if anyone_fell else f"{counted(own, 'man', 'men')} against {enemy}"
    return f"{sentence(what)}. {standing}." if what else f"{standing}."


def _fates(happened: Sequence[Event]) -> dict[str, str]:
    """Gives the last thing that happened to each man who was hurt."""
    fates: dict[str, str] = {}
    for event in happened:
        match event:
            case events.Harmed():
                fates[event.who] = Harm.STUNNED if event.stunned else event.condition
            case events.Decreed():
                fates[event.who] = event.condition
            case events.ShotFired() if event.fired.harm is not Harm.NONE:
                fates[event.target] = _HIT
            case events.BlowStruck() if event.struck.harm is not Harm.NONE:
                fates[event.target] = _HIT
    return {who: fate for who, fate in fates.items() if fate != Condition.FIT}


def _casualties(fates: Mapping[str, str], view: Skirmish, side: Side) -> str:
    """Names the men hurt, the side's own first, or counts them if there are too many to name."""
    own = {who: fate for who, fate in fates.items() if view.squad(who).side is side}
    enemy = {who: fate for who, fate in fates.items() if who not in own}
    suffered = [f"{listed(men)} {_was(len(men))} {fate}" for fate, men in _by_fate(own).items()]
    dealt = [f"{fate} {listed(men)}" for fate, men in _by_fate(enemy).items()]
    named = _both(", ".join(suffered), ", ".join(dealt))
    if len(named) <= _LONGEST_CASUALTIES:
        return named
    suffered_in_all = f"{len(own)} of your men {_was(len(own))} hit" if own else ""
    return _both(suffered_in_all, f"hit {counted(len(enemy), 'enemy', 'enemies')}" if enemy else "")


def _by_fate(fates: Mapping[str, str]) -> dict[str, list[str]]:
    """Groups men by what happened to them, worst first."""
    groups = {fate: [who for who in fates if fates[who] == fate] for fate in _FATES}
    return {fate: men for fate, men in groups.items() if men}


def _both(suffered: str, dealt: str) -> str:
    return ", and ".join(part for part in (suffered, dealt and f"you {dealt}") if part)


def _was(men: int) -> str:
    return "was" if men == 1 else "were"


def _without_casualties(happened: Sequence[Event], view: Skirmish, side: Side) -> str:
    """Says what happened when nobody was hurt, if anything did."""
    kinds = {type(event) for event in happened}
    if events.BlowStruck in kinds:
        return "It came to blows, but nobody was hurt"
    if events.ShotFired in kinds:
        return "Every shot missed"
    if view.result:
        return ""
    if view.sharing:
        return "The partisans' blades and tools are shared out first"
    if isinstance(view, BoardView) and view.setting_up:
        return "The enemy has set up" if side.enemy in view.finished else "Each side sets up in secret"
    if events.TurnBegan in kinds:
        return "The fight begins" if view.round == 1 else f"Nobody was hurt in turn {view.round - 1}"
    if side.enemy in view.finished:
        return "The enemy's plot is in" if isinstance(view, BoardView) else "The enemy is done with this turn"
    return ""


def _outcome(view: Skirmish, side: Side | None) -> str:
    assert view.result
    if not view.result.winners:
        return "A draw"
    if side is None:
        return f"{_name(view, Side(view.result.winners[0]))} won"
    return "You won" if side in view.result.winners else "You lost"


def _side(seat: str | None) -> Side | None:
    """Gives a seat's side. A referee, like an onlooker, has none."""
    return Side(seat) if seat in tuple(Side) else None


def _name(view: Skirmish, side: Side) -> str:
    return shortened(view.side_names[side], _LONGEST_NAME)


def _men(number: int) -> str:
    return "a man" if number == 1 else f"{number} men"
