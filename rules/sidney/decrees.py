"""A referee's ruling that figures are killed or restored, in either mode."""

from collections.abc import Sequence

from rules.dice.throws import Dice
from rules.events import Event
from rules.protocol import Decree
from rules.refusal import Refusal
from rules.sidney.events import RuledKilled, RuledRestored
from rules.sidney.state import Battle, Fate, Figure, ids_of, spelt
from rules.sidney.volleys import InCover, suffer

FATES = ("killed", "restored")
"""There are no wounds, since every hit removes its man."""
_LOST = (Fate.CASUALTY, Fate.CAPTURED, Fate.FLED)


def decree(battle: Battle, action: Decree, in_cover: InCover, dice: Dice) -> Event:
    """Kills figures, with a morale test for each, or brings lost ones back."""
    picked = battle.pick(action.who)
    if action.fate == "killed":
        return RuledKilled(losses=suffer(battle, battle.on_table(picked), in_cover, dice))
    return _restore(battle, battle.figures(picked))


def _restore(battle: Battle, figures: Sequence[Figure]) -> Event:
    """Brings back those who are lost. One whose unit is still to arrive comes with it."""
    lost = [figure for figure in figures if figure.fate in _LOST]
    if not lost:
        raise Refusal(f"There is nobody to restore in {spelt(figures)}: none has fallen, surrendered or fled.")
    names = []
    for unit, part in battle.by_unit(lost):
        still_to_arrive = any(figure.fate is Fate.DUE for figure in unit.figures)
        for figure in part:
            figure.fate = Fate.DUE if still_to_arrive else Fate.STANDING
        names.append(spelt(part, unit.name))
    return RuledRestored(who=", ".join(names), ids=ids_of(lost))
