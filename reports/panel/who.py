"""Choosing who is to act: a unit, one figure, or any group."""

from collections.abc import Sequence
from typing import NamedTuple

from reports.panel.picks import MENU_LENGTH, key_of
from reports.panel.screen import NEXT, Choice, Menu, Option, Screen, Ticks
from rules.text.english import sentence
from rules.text.names import runs, with_name

GROUP = "group"
"""The page on which figures are ticked."""

_MOST_IN_A_POOL = 100
"""Any more would not fit in an id."""


class Member(NamedTuple):
    id: str
    about: str
    present: bool
    """The fallen are listed too, so that nobody's place in a group's bits ever changes."""
    has_more_to_do: bool
    name: str | None = None


class Troop(NamedTuple):
    """A unit or a squad."""

    id: str
    name: str
    about: str
    members: Sequence[Member]
    is_shared: bool = False
    """A team-mate has the rest of it."""

    def called(self, member: Member) -> str:
        """Gives `Fritz (1a)`, or `Gang 1b` for a figure with no name."""
        return with_name(member.id, member.name) if member.name else f"{self.name} {member.id}"

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.present]


class Who(NamedTuple):
    typed: str
    """As an order names them."""
    name: str
    ids: tuple[str, ...]


def chosen(screen: Screen, troops: Sequence[Troop]) -> Who | None:
    """Gives who is picked, or else the first unit with something to do, and makes the screen's picks say so."""
    troops = _own(screen, troops)
    who = _picked(screen, troops)
    troops = [troop for troop in troops if troop.present]
    if not troops:
        return None
    members = {member.id: member for troop in troops for member in troop.present}
    is_spent = who and screen.picks.page == NEXT and not any(members[each].has_more_to_do for each in who.ids)
    if who is None or is_spent:
        ready = [troop for troop in troops if any(member.has_more_to_do for member in troop.present)]
        if ready or who is None:
            first = (ready or troops)[0]
            who = _whole(first)
            screen.picks = screen.picks.but(who=first.id, group="")
    return who


def _own(screen: Screen, troops: Sequence[Troop]) -> list[Troop]:
    """Leaves out team-mates' figures."""
    own = []
    for troop in troops:
        if members := screen.own(troop.members):
            own.append(troop._replace(members=members, is_shared=len(members) < len(troop.members)))
    return own


def _whole(troop: Troop) -> Who:
    ids = tuple(member.id for member in troop.present)
    if troop.is_shared:
        return Who(runs(ids), f"{troop.name} {runs(ids)}", ids)
    return Who(troop.id, troop.name, ids)


def _troop_of(screen: Screen, troops: Sequence[Troop]) -> Troop | None:
    picked = screen.picks.who
    return next((troop for troop in troops if picked in (troop.id, *(member.id for member in troop.present))), None)


def _picked(screen: Screen, troops: Sequence[Troop]) -> Who | None:
    troop, bits = _troop_of(screen, troops), screen.picks.ticked
    if troop is None or not troop.present:
        return None
    ticked = [member.id for place, member in enumerate(_pool(screen, troops)) if bits >> place & 1 and member.present]
    if ticked:
        return Who(runs(ticked), runs(ticked), tuple(ticked))
    if screen.picks.who == troop.id:
        return _whole(troop)
    member = next(member for member in troop.members if member.id == screen.picks.who)
    return Who(member.id, troop.called(member), (member.id,))


def _pool(screen: Screen, troops: Sequence[Troop]) -> Sequence[Member]:
    """Gives those from whom a group can be made: the whole side, or in a huge one the chosen unit."""
    everyone = [member for troop in troops for member in troop.members]
    troop = _troop_of(screen, troops)
    return troop.members if troop and len(everyone) > _MOST_IN_A_POOL else everyone


def add_menu(screen: Screen, troops: Sequence[Troop], who: Who) -> None:
    """Adds the menu of who is to act. If all the figures would not fit, it has only the chosen unit's."""
    troops = [troop for troop in _own(screen, troops) if troop.present]
    choices = [Choice(f"all of {_whole(troop).name}", troop.id, troop.about) for troop in troops]
    units = {troop.id for troop in troops}
    all_fit = len(troops) + sum(len(troop.present) for troop in troops) < MENU_LENGTH
    for troop in troops:
        if all_fit or troop is _troop_of(screen, troops):
            choices += [Choice(troop.called(member), member.id, member.about) for member in troop.present]
    picks, is_a_group = screen.picks.lasting, bool(screen.picks.ticked)
    options = []
    for choice in choices:
        is_chosen = choice.value == screen.picks.who and not is_a_group
        alone = sentence(choice.label) if choice.value in units else choice.label  # a name keeps its case
        label = f"Who: {choice.label}" if is_chosen else alone
        options.append(Option(label, choice.about, picks.but(who=key_of(choice.value), group=""), is_chosen))
    options.insert(len(troops), Option("Several…", "Tick any figures", picks.but(page=GROUP)))
    screen.menus.append(Menu(f"Who: {who.name}", options))


def group_page(screen: Screen, troops: Sequence[Troop], who: Who) -> None:
    pool = _pool(screen, _own(screen, troops))
    figures = [
        Choice(with_name(member.id, member.name), place, member.about)
        for place, member in enumerate(pool)
        if member.present
    ]
    screen.menus.append(Ticks("Tick who is to act", figures))
    screen.lines.append(f"Ticked: {who.name}." if screen.picks.ticked else "Tick the figures, and then press Done.")
    screen.back("Done")
