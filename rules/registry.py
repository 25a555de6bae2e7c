"""Every game and mode that Umpire referees."""

from rules.frag.board.ruleset import FragBoard
from rules.frag.tabletop.ruleset import FragTabletop
from rules.protocol import AnyRuleset
from rules.sidney.board.ruleset import SidneyBoard
from rules.sidney.tabletop.ruleset import SidneyTabletop
from rules.sniper.board.ruleset import SniperBoard
from rules.sniper.tabletop.ruleset import SniperTabletop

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
