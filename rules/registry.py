"""Every game and mode that Umpire referees."""

from rules.carry_over import CarryOver
from rules.frag import lesson as frag_lesson
from rules.frag.board.ruleset import FragBoard
from rules.frag.campaign import FragCarryOver
from rules.frag.tabletop.ruleset import FragTabletop
from rules.frag.tactics import TACTICS as FRAG_TACTICS
from rules.protocol import AnyRuleset
from rules.sidney import lesson as sidney_lesson
from rules.sidney.board.ruleset import SidneyBoard
from rules.sidney.campaign import SidneyCarryOver
from rules.sidney.tabletop.ruleset import SidneyTabletop
from rules.sidney.tactics import TACTICS as SIDNEY_TACTICS
from rules.sniper import lesson as sniper_lesson
from rules.sniper.board.ruleset import SniperBoard
from rules.sniper.campaign import SniperCarryOver
from rules.sniper.tabletop.ruleset import SniperTabletop
from rules.sniper.tactics import TACTICS as SNIPER_TACTICS
from rules.tactics import Tactics

_ALL: tuple[AnyRuleset, ...] = (
    FragBoard(),
    FragTabletop(),
    SidneyBoard(),
    SidneyTabletop(),
    SniperBoard(),
    SniperTabletop(),
)

RULESETS = {(ruleset.game, ruleset.mode): ruleset for ruleset in _ALL}
TITLES = {ruleset.game: ruleset.title for ruleset in _ALL}
CARRY_OVER: dict[str, CarryOver] = {"frag": FragCarryOver(), "sidney": SidneyCarryOver(), "sniper": SniperCarryOver()}
TACTICS: dict[str, Tactics] = {"sidney": SIDNEY_TACTICS, "frag": FRAG_TACTICS, "sniper": SNIPER_TACTICS}
LESSONS = {"frag": frag_lesson.LESSON, "sidney": sidney_lesson.LESSON, "sniper": sniper_lesson.LESSON}
