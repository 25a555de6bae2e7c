"""Every game that Umpire referees. This is the only shared module in `rules/` that names one."""

from rules.carry_over import CarryOver
from rules.definition import GameDefinition
from rules.frag.definition import FRAG
from rules.lessons import Lesson
from rules.playsheet.definition import PLAYSHEET
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.sidney.definition import SIDNEY
from rules.sniper.definition import SNIPER
from rules.tactics import Tactics
from rules.text.english import listed

GAMES: dict[str, GameDefinition] = {}

# Indexes of GAMES, which `register` keeps. The last three hold only the games that have such a part.
RULESETS: dict[tuple[str, str], AnyRuleset] = {}
TITLES: dict[str, str] = {}
LESSONS: dict[str, Lesson] = {}
TACTICS: dict[str, Tactics] = {}
CARRY_OVER: dict[str, CarryOver] = {}


def register(game: GameDefinition) -> None:
    """Adds a game. Call it from this module, so that the bot and its workers all know the game."""
    taken = {form.name for other in GAMES.values() if other.key != game.key for form in other.roster_verbs}
    if clash := taken.intersection(form.name for form in game.roster_verbs):
        raise ValueError(
            f"{game.title} needs another word for /roster {listed(sorted(clash))}, which a game has already"
        )
    GAMES[game.key] = game
    TITLES[game.key] = game.title
    for rules in game.rulesets:
        RULESETS[game.key, rules.mode] = rules
    if game.lesson:
        LESSONS[game.key] = game.lesson
    if game.tactics:
        TACTICS[game.key] = game.tactics
    if game.carry_over:
        CARRY_OVER[game.key] = game.carry_over


register(FRAG)
register(SIDNEY)
register(SNIPER)
register(PLAYSHEET)

FIRST_GAME = FRAG.key
"""What a newcomer is offered: by `/learn`, and by `umpire` with no token."""
FIRST_SCENARIO = "airlock"
TERMINAL_GAME = SIDNEY.key
"""What `umpire play` opens if nothing names a game."""
DEMONSTRATION = ("start", "fire 1 2 range:6 own_cover:hard", "done", "fire 4 1 range:14", "status")
"""Lines of the terminal's game, played on the tabletop when there is neither a token nor a keyboard."""


def rulesets_of(game: str) -> list[AnyRuleset]:
    """Gives a game's rulesets, the default first."""
    found = [rules for rules in RULESETS.values() if rules.game == game]
    if not found:
        raise Refusal(f"I do not know that game. I referee {listed(TITLES.values())}.")
    return found


def ruleset(game: str, mode: str | None = None) -> AnyRuleset:
    """Gives a game's ruleset for a mode, or else its default one."""
    rulesets = rulesets_of(game)
    for rules in rulesets:
        if mode in (None, rules.mode):
            return rules
    raise Refusal(f"{TITLES[game]} is played only on the {listed(rules.mode for rules in rulesets)}.")


def ruleset_preferring(game: str, *, board: bool) -> AnyRuleset:
    """Gives a game's ruleset with a board or without, or its default one if it has no such."""
    rulesets = rulesets_of(game)
    return next((rules for rules in rulesets if rules.has_board == board), rulesets[0])
