"""Frag's shots as choices on a panel, in either mode."""

from collections.abc import Iterable, Iterator

from reports.card import Line, Small
from reports.panel.screen import Choice
from rules.frag import combat
from rules.frag.firing import odds
from rules.frag.state import Aim, Arena, Fighter
from rules.orders import Order
from rules.text.english import counted, percent


def aim_of(option: combat.Option) -> Aim:
    return Aim(head_shot=True) if option.shot.head_shot else Aim(weapon=option.weapon.name)


def shot_choices(verb: str, target: Fighter, options: Iterable[combat.Option], **stated: object) -> list[Choice[Order]]:
    """Gives each way to shoot a fighter, with its chances. `stated` is what the players measured."""
    choices: dict[Aim, Choice[Order]] = {}
    for option in options:
        aim, ammo = aim_of(option), option.weapon.ammo
        frag = percent(odds(option.shot)[str(target.health)])
        about = f"{frag} to frag, at Health {target.health}" + (
            "" if ammo is None else f" · {counted(ammo, 'shot')} left"
        )
        order = Order.of(verb, target=target.id, weapon=aim, **stated)
        choices.setdefault(aim, Choice(f"{target.name}, {aim}, {percent(option.chance)} to hit", order, about))
    return list(choices.values())


def what_is_left(arena: Arena, fighter: Fighter) -> Iterator[Line]:
    """Says what the mover has still to spend, and whether ending the turn now would keep it."""
    left = f"{counted(fighter.points, 'point')} to move, {counted(fighter.attacks, 'attack')}"
    yield f"Health {fighter.health} of {fighter.profile.health} · {left}"
    if fighter.has_reserve and arena.camping:
        yield Small("Keep a point and an attack, and you can shoot in an enemy's turn.")
