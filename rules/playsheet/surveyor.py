"""Any playsheet on an uploaded map."""

import re
from collections.abc import Iterator
from decimal import Decimal

from rules.events import Event
from rules.own_map.surveyor import Parties, Surveyor
from rules.playsheet import calling
from rules.playsheet.actions import Take
from rules.playsheet.events import attacks_in
from rules.playsheet.phrases import key
from rules.playsheet.state import View, ids_of
from rules.refusal import allowed

_INCHES = re.compile(r'([0-9]{1,3}(?:\.[0-9])?) ?(?:"|in|inches)?')


class PlaysheetSurveyor(Surveyor):
    ranged_verbs = ("fire", "melee", "do")

    def parties(self, view: View, seat: str, action: object) -> Parties:
        """Measures only for a test with ranged weapons, and only from figures who can make it."""
        who, target = super().parties(view, seat, action)
        if not isinstance(action, Take):
            return Parties(who, target)
        if view.sheet.weapon_kind(action.test) != "ranged":
            return Parties(who)
        able = [figure for figure in view.on_table(who) if calling.might_make(view, figure, action.test)]
        return Parties(ids_of(able) or who, target)

    def allowance(self, view: View, figure: str) -> Decimal | None:
        """Reads the troop type's `move`, if that is a plain distance."""
        mover = view.figure(figure)
        if not allowed(calling.check_may_move, view, mover):
            return Decimal(0)
        found = _INCHES.fullmatch(str(view.sheet.troops[key(mover.troop)].stats.get("move")))
        return Decimal(found[1]) if found else None

    def shots(self, view: View, event: Event) -> Iterator[tuple[str, str, bool]]:
        return ((attack.by, attack.at, attack.hit) for attack in attacks_in(event))
