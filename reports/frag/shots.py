"""Frag's shots as choices on a panel, in either mode."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reports.card import Line, Small
from reports.frag.status import in_effect
from reports.panel.screen import Choice, Screen
from reports.wording.dispatch import working
from rules.frag import combat
from rules.frag.fighter import Aim, Fighter
from rules.frag.firing import odds
from rules.frag.state import Arena
from rules.orders import Order
from rules.text.english import counted, percent, shortened

_TWO_ROWS = 80
"""The letters of small print that a phone shows in two rows."""


@dataclass(frozen=True)
class ShotChoice(Choice[Order]):
    rulings: str = ""
    """The modifiers in its chance, by name."""


def aim_of(option: combat.Option) -> Aim:
    return Aim(head_shot=True) if option.shot.head_shot else Aim(weapon=option.weapon.name)


def shot_choices(verb: str, target: Fighter, options: Iterable[combat.Option], **stated: object) -> list[ShotChoice]:
    """Gives each way to shoot a fighter, with its chances. `stated` is what the players measured."""
    choices: dict[Aim, ShotChoice] = {}
    for option in options:
        aim, ammo = aim_of(option), option.weapon.ammo
        frag = percent(odds(option.shot)[str(target.health)])
        about = f"{frag} to frag, at Health {target.health}" + (
            "" if ammo is None else f" · {counted(ammo, 'shot')} left"
        )
        order = Order.of(verb, target=target.id, weapon=aim, **stated)
        label = f"{target.name}, {aim}, {percent(option.chance)} to hit"
        choices.setdefault(aim, ShotChoice(label, order, about, working(option.shot.modifiers)))
    return list(choices.values())


def choose_shot(screen: Screen, title: str, shots: Sequence[ShotChoice]) -> Order | None:
    """Adds the menu of shots with the best chosen, and names the rulings on the one that is."""
    order = screen.menu("what", title, shots, shots[0].value if shots else None)
    rulings = next((shot.rulings for shot in shots if shot.value == order), "")
    if rulings:
        screen.lines.append(Small(shortened(f"To hit: {rulings}", _TWO_ROWS)))
    return order


def cards_in_effect(fighter: Fighter) -> Iterator[Line]:
    """Says how cards have changed a fighter's stats. **Status** names the cards, and has any that do not fit."""
    if fighter.boosts and fighter.alive:
        yield Small(shortened(" · ".join(map(in_effect, fighter.boosts)), _TWO_ROWS))


def what_is_left(arena: Arena, fighter: Fighter) -> Iterator[Line]:
    """Says what the mover has still to spend, and whether ending the turn now would keep it."""
    left = f"{counted(fighter.points, 'point')} to move, {counted(fighter.attacks, 'attack')}"
    yield f"Health {fighter.health} of {fighter.full_health} · {left}"
    yield from cards_in_effect(fighter)
    if fighter.has_reserve and arena.camping and not (fighter.boosts or arena.markers):  # they need the room
        yield Small("Keep a point and an attack, and you can shoot in an enemy's turn.")
