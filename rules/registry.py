"""Every game and mode that Umpire referees."""

from rules.protocol import AnyRuleset
from rules.sidney.tabletop.ruleset import SidneyTabletop

_ALL: tuple[AnyRuleset, ...] = (SidneyTabletop(),)

RULESETS = {(ruleset.game, ruleset.mode): ruleset for ruleset in _ALL}
TITLES = {ruleset.game: ruleset.title for ruleset in _ALL}
