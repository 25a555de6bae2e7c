"""Frag's events on the turn's card: one short line each, with every roll and no working."""

from collections.abc import Iterator

from reports.card import Line, Span, Strong
from reports.wording.dispatch import brief, dice, working
from rules.frag import events
from rules.frag.board.routes import JUMP_COST
from rules.frag.firing import Damage
from rules.text.english import counted


def _aside(*remarks: str) -> str:
    """Puts any remarks in brackets, to go between an outcome and its dice."""
    said = ", ".join(remark for remark in remarks if remark)
    return f" ({said}) " if said else " "


def _health_left(damage: Damage | None, health: int) -> str:
    """Gives what a wound left. It is empty if there was no wound, or no survivor."""
    if damage and 0 < damage.lost < health:
        return f"Health {health - damage.lost} left"
    return ""


def _damage_dice(damage: Damage) -> tuple[Span, ...]:
    return "damage ", dice(damage.damage), ", defence ", dice(damage.defence)


@brief.register
def _turn_began(event: events.TurnBegan) -> Iterator[Line]:
    yield f"{event.name} rolls {event.roll.total} to move ", dice(event.roll)


@brief.register
def _spawned(event: events.Spawned) -> Iterator[Line]:
    yield f"{event.name} enters the arena ", dice(event.roll)


@brief.register
def _moved(event: events.Moved) -> Iterator[Line]:
    yield f"{event.name} moves for {counted(event.spent, 'point')} ({event.left} left)"


@brief.register
def _walked(event: events.Walked) -> Iterator[Line]:
    match event.how:
        case "moves":
            went = f"moves {counted(event.spent, 'square')}"
        case "jumps":
            went = f"jumps {counted(event.spent // JUMP_COST, 'square')}"
        case "teleports":
            went = "teleports"
    yield f"{event.name} {went} ({counted(event.left, 'point')} left)"


@brief.register
def _attacked(event: events.Attacked) -> Iterator[Line]:
    damage, health = event.damage, event.shot.health
    if damage is None:
        verb = "misses"
    elif damage.lost == 0:
        verb = "hits"
    else:
        verb = "frags" if damage.lost >= health else "wounds"
    aside = _aside(
        "camper's shot" if event.interrupts else "",
        working(event.roll.modifiers),
        "no wound" if verb == "hits" else _health_left(damage, health),
    )
    rolls = ("hit ", dice(event.roll), ", ", *_damage_dice(damage)) if damage else (dice(event.roll),)
    yield Strong(f"{event.attacker} {verb} {event.target}"), aside, *rolls


@brief.register
def _burnt(event: events.Burnt) -> Iterator[Line]:
    damage = event.damage
    if damage.lost == 0:
        outcome, aside = f"{event.name} steps in acid", _aside("no wound")
    else:
        verb = "frags" if damage.lost >= event.health else "wounds"
        outcome, aside = f"Acid {verb} {event.name}", _aside(_health_left(damage, event.health))
    yield Strong(outcome), aside, *_damage_dice(damage)


@brief.register
def _fragged(event: events.Fragged) -> Iterator[Line]:
    fate = "is out of the game" if event.out else "falls"
    score = f"{event.by} has {counted(event.frags, 'frag')}" if event.by else "nobody scores"
    yield "💀 ", Strong(f"{event.name} {fate}"), f" ({score})"


@brief.register
def _reserve_rolled(event: events.ReserveRolled) -> Iterator[Line]:
    again = event.mover_alive and event.attacks > 0 and event.reserve > event.points
    aside = _aside("may fire again" if again else "")
    yield f"{event.camper}'s reserve drops to {event.reserve}", aside, dice(event.roll)


@brief.register
def _held_up(event: events.HeldUp) -> Iterator[Line]:
    yield f"{event.name} waits, as a camper may shoot"


@brief.register
def _stopped(event: events.Stopped) -> Iterator[Line]:
    yield f"{event.name} is seen and stops ({counted(event.left, 'point')} left)"


@brief.register
def _chooses_anew(event: events.ChoosesAnew) -> Iterator[Line]:
    yield f"{event.name} stops, and may choose again"


@brief.register
def _card_played(event: events.CardPlayed) -> Iterator[Line]:
    played = f"{event.name} plays the {event.card}"
    if event.roll:
        yield played, _aside(f"{counted(event.amount or 0, 'point')} left"), dice(event.roll)
    elif event.effect == "heal":
        yield f"{played} (Health {event.amount})"
    elif event.weapon:
        yield f"{played} on the {event.weapon}"
    else:
        yield played


@brief.register
def _power_up(event: events.PowerUp) -> Iterator[Line]:
    card = f"{event.deck} card" if event.deck else "card"
    yield f"{event.name} finds {'a' if event.roll.succeeded else 'no'} {card} ", dice(event.roll)


@brief.register
def _card_drawn(event: events.CardDrawn) -> Iterator[Line]:
    yield f"{event.name} draws the ", Strong(event.card)
