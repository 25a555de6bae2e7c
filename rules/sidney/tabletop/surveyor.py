"""Sidney Street on an uploaded map."""

from collections.abc import Iterator, Sequence

from rules.events import Event
from rules.own_map.surveyor import Parties, Surveyor
from rules.refusal import allowed
from rules.sidney import burning
from rules.sidney.events import Moved, shots_in
from rules.sidney.state import Figure, ids_of
from rules.sidney.tabletop import shooting
from rules.sidney.tabletop.actions import Fire, FreeShot, Throw
from rules.sidney.tabletop.state import FreeShots, View
from rules.sidney.volleys import armed_with, check_may_fire, check_may_move, first_to_fall


class SidneySurveyor(Surveyor):
    def parties(self, view: View, seat: str, action: object) -> Parties:
        """Measures only from figures who can make the attack, so that one who has fired lends nobody his range."""
        who, target = super().parties(view, seat, action)
        able: Sequence[Figure] = ()
        match action:
            case Fire():
                armed = armed_with(view.on_table(who), action.weapon)
                able = [figure for figure in armed if allowed(check_may_fire, view, figure)]
            case Throw():
                last_to_fall = first_to_fall(view.on_table(who))[::-1]
                able = [figure for figure in last_to_fall if allowed(burning.check_may_throw, view, figure)][:1]
            case FreeShot() if isinstance(view.question, FreeShots):
                entitled = shooting.with_a_free_shot(view, view.question)
                able, target = [figure for figure in entitled if figure.id in who], (view.question.thrower,)
        return Parties(ids_of(able) or who, target)

    def allowance(self, view: View, figure: str) -> int:
        return view.unit(figure).kind.move if allowed(check_may_move, view, view.figure(figure)) else 0

    def movers(self, view: View, ordered: Sequence[str], events: Sequence[Event]) -> Sequence[str]:
        return [figure for event in events if isinstance(event, Moved) for figure in event.ids]

    def shots(self, view: View, event: Event) -> Iterator[tuple[str, str, bool]]:
        return ((fired.firer, fired.target, fired.roll.succeeded) for fired in shots_in(event) if fired.target)
