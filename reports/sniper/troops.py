"""A side's squads as the panel offers them, in either mode."""

from collections.abc import Callable, Iterable, Iterator

from reports.panel.offers import as_choices, choose_order
from reports.panel.screen import Choice, Screen
from reports.panel.who import Member, Troop, Who
from rules.orders import Order
from rules.sniper import partisans
from rules.sniper.men import Man
from rules.sniper.missions import Deed, deed_words
from rules.sniper.state import Skirmish
from rules.sniper.tables import Weapon
from rules.text.english import sentence


def troops(
    screen: Screen, skirmish: Skirmish, is_idle: Callable[[Man], bool], doing: Callable[[Man], str]
) -> list[Troop]:
    """Lists a side's squads. `is_idle` says who is still without a mission, and `doing` describes a man's turn."""
    squads = []
    for squad in skirmish.squads_of(screen.seat):
        members = [
            Member(man.id, about(man, doing(man)) if man.able else "", man.able, is_idle(man), man.name)
            for man in squad.men
        ]
        able = screen.own(squad.able)
        idle = len([man for man in able if is_idle(man)])
        squads.append(Troop(squad.id, squad.name, f"{idle} of {len(able)} without an order", members))
    return squads


def about(man: Man, *more: str) -> str:
    """Describes a man in a menu."""
    return " · ".join(filter(None, (sentence(man.weapon_noun), *more)))


def deeds(skirmish: Skirmish, who: Who, lying_about: Iterable[Weapon]) -> Iterator[Choice[Order]]:
    """Gives every action of `/do`, legal or not, with a choice among the weapons that can be picked up."""
    men = skirmish.men(who.ids)
    for deed in Deed:
        if deed is not Deed.PICK_UP:
            yield Choice(deed_words(men, deed), Order.of("do", who=who.typed, what=deed))
    for weapon in dict.fromkeys(lying_about):
        yield Choice(f"Pick up the {weapon.noun}", Order.of("do", who=who.typed, what=f"{Deed.PICK_UP} {weapon}"))


def sharing_page(screen: Screen, skirmish: Skirmish) -> None:
    """Fills in the page on which partisans share out their blades and tools."""
    screen.lines.append(f"Share out before the first turn: {partisans.left_to_share(skirmish, screen.seat)}.")
    screen.confirm(choose_order(screen, "Give", as_choices(partisans.offers(skirmish, screen.seat))))
