"""A referee's rulings on men, and his changes to the roster, in either mode."""

from collections.abc import Iterator

from rules.dice.throws import Dice
from rules.events import Event, RosterChanged
from rules.orders import Order
from rules.protocol import REFEREE, Decree
from rules.refusal import NotYours, Refusal
from rules.sniper import naming, partisans, roster, turns
from rules.sniper.events import Decreed
from rules.sniper.forces import MOST_SQUADS, Issue, Muster
from rules.sniper.harm import Harm
from rules.sniper.men import Condition, Man
from rules.sniper.state import Skirmish, Squad
from rules.text.english import quoted
from rules.text.likeness import identity
from rules.text.names import runs

RESTORED = "restored"
FATES = (Harm.KILLED.value, Harm.INCAPACITATED.value, Harm.WOUNDED.value, RESTORED)
ROSTER_VERBS = ("squad", "name")


def check_referee(seat: str) -> None:
    """Refuses any seat but the referee's."""
    if seat != REFEREE:
        raise NotYours("Only the referee can do that once the game has started.")


def subjects(skirmish: Skirmish, action: Decree) -> list[Man]:
    """Gives those of the men named whom a ruling can befall. Refuses if there is none."""
    named = skirmish.men(skirmish.pick(action.who))
    if action.fate == RESTORED:
        return named
    men = [man for man in named if man.able or (action.fate == Harm.KILLED and man.condition is not Condition.KILLED)]
    if not men:
        raise Refusal(f"{named[0].id} is {named[0].condition} already.")
    return men


def befall(man: Man, fate: str) -> Decreed:
    """Harms a man as a hit would, or makes him fit again."""
    if fate == RESTORED:
        man.condition = Condition.FIT
        man.stunned = False
    else:
        man.suffer(Harm(fate))
    return Decreed(who=man.id, condition=man.condition)


def aftermath(skirmish: Skirmish, action: Decree, men: list[Man]) -> Iterator[Event]:
    """Breaks the squads that a ruling has halved, or mends those that it has made good, and ends a game that is won."""
    squads = [squad for squad in skirmish.squads if any(man in squad.men for man in men)]
    if action.fate == RESTORED:
        yield from turns.mend_squads(squads)
    else:
        yield from turns.break_squads(squads)
    yield from turns.end_if_wiped_out(skirmish)


def name_men(skirmish: Skirmish, order: Order) -> Event:
    """Carries out `/roster name`."""
    order.takes("who", "names")
    men = skirmish.pick(order.need("who", "1"))
    squads = [squad.name for squad in skirmish.squads]
    given = naming.deal(order.need("names", "Ivan, Oleg"), men, skirmish.own_names(), squads)
    for who, name in given.items():
        skirmish.man(who).name = name
    return RosterChanged(who=runs(given), change=naming.describe(given), code="changed")


def read_reinforcements(skirmish: Skirmish, order: Order) -> Muster:
    """Reads `/roster squad` in mid-game, where it can only add a squad."""
    muster = roster.read_squad(order, roster.read_side(skirmish.side_names, order.need("side", "red")))
    if len(skirmish.squads) == MOST_SQUADS:
        raise Refusal(f"A game has at most {MOST_SQUADS} squads.")
    taken = {identity(name) for name in (*skirmish.own_names().values(), *(squad.name for squad in skirmish.squads))}
    for name in filter(None, (muster.name, *muster.names)):
        if identity(name) in taken:
            raise Refusal(f"There is already a man or a squad called {quoted(name)}. Reinforcements need a new name.")
        taken.add(identity(name))
    return muster


def reinforce(skirmish: Skirmish, muster: Muster, issue: Issue, dice: Dice, *, sealed: bool) -> Iterator[Event]:
    """Adds a squad under the next number. Partisans roll for their kit, and Umpire shares it out, so play goes on."""
    squad = Squad.mustered(len(skirmish.squads) + 1, muster, issue)
    skirmish.squads.append(squad)
    change = f"joined {skirmish.side_names[squad.side]} as {runs(squad.man_ids)}: {muster.summary}"
    yield RosterChanged(who=squad.name, change=change, code="added")
    if rolled := partisans.roll_for(squad, issue, dice, sealed=sealed):
        yield rolled
        yield partisans.deal_out(skirmish, [squad]).but(audience=rolled.audience)
