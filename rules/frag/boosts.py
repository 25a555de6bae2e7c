"""Cards that change Health, Speed or Accuracy for a time."""

from collections.abc import Iterator

from rules.events import Event
from rules.frag.cards import GadgetCard, Stat
from rules.frag.events import Boosted, WoreOff
from rules.frag.fighter import Boost, Fighter
from rules.frag.state import Arena
from rules.refusal import Refusal, allowed

MOST_IN_EFFECT = 5


def check_target(target: Fighter, card: GadgetCard) -> None:
    """Refuses a fighter on whom the card cannot be played."""
    if not target.alive:
        raise Refusal(f"{target.name} is not in the arena.")
    if any(boost.card.name == card.name for boost in target.boosts):
        raise Refusal(f"The {card.name} is in effect on {target.name} already.")
    if len(target.boosts) >= MOST_IN_EFFECT:
        raise Refusal(f"{target.name} has {MOST_IN_EFFECT} cards in effect, which is the most.")


def targets(arena: Arena, fighter: Fighter, card: GadgetCard) -> list[Fighter]:
    """Lists those on whom a card is worth playing: its holder if it helps, and otherwise the enemies."""
    worthwhile = [fighter] if card.amount > 0 else arena.enemies(fighter)
    return [target for target in worthwhile if allowed(check_target, target, card)]


def plays(arena: Arena, fighter: Fighter, card: GadgetCard) -> Iterator[str]:
    """Yields what to type after `/do` for each of the card's `targets`."""
    for target in targets(arena, fighter, card):
        yield f"play {card.name}" if target is fighter else f"play {card.name} on {target.name}"


def play(mover: Fighter, card: GadgetCard, target: Fighter) -> Event:
    """Puts a card into effect. It never takes a fighter's last Health."""
    check_target(target, card)
    stat = _stat_of(card)
    turns = card.turns
    if turns and target is mover and stat != "speed":  # Speed has been rolled, so this turn is no use to it
        turns -= 1
    boost = Boost(card=card, turns=turns)
    health, full_health, full_attacks = target.health, target.full_health, target.full_attacks
    target.boosts.append(boost)
    target.health = max(1, health + target.full_health - full_health)
    boost.health_taken = max(0, health - target.health)
    if target is mover:
        mover.attacks = max(0, mover.attacks + mover.full_attacks - full_attacks)
    return Boosted(
        name=mover.name,
        card=card.name,
        target=None if target is mover else target.name,
        stat=stat,
        amount=card.amount,
        turns=card.turns,
        now=_now(target, stat),
    )


def count_turn(fighter: Fighter) -> Iterator[Event]:
    """Counts a turn that is beginning against each card in effect, and ends those that have none left."""
    for boost in list(fighter.boosts):
        if boost.turns == 0:
            fighter.boosts.remove(boost)
            fighter.health = min(fighter.full_health, fighter.health + boost.health_taken)
            stat = _stat_of(boost.card)
            yield WoreOff(name=fighter.name, card=boost.card.name, stat=stat, now=_now(fighter, stat))
        elif boost.turns:
            boost.turns -= 1


def end_all(fighter: Fighter) -> Iterator[Event]:
    """Ends every card in effect on a fighter who has been fragged."""
    ended, fighter.boosts = fighter.boosts, []
    for boost in ended:
        yield WoreOff(name=fighter.name, card=boost.card.name, stat=_stat_of(boost.card))


def _stat_of(card: GadgetCard) -> Stat:
    assert card.stat
    return card.stat


def _now(fighter: Fighter, stat: Stat) -> int:
    return fighter.health if stat == "health" else fighter.stat(stat)
