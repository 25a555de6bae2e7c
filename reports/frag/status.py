"""Frag's fighters, before and during a game."""

from collections.abc import Iterator

from reports.card import Line, Strong
from reports.wording.dispatch import Strike, tell
from rules.events import Event
from rules.frag.board.decks import HAND_LIMIT
from rules.frag.board.resolving import order_set
from rules.frag.board.state import View
from rules.frag.cards import GadgetCard, WeaponCard
from rules.frag.events import Attacked
from rules.frag.fighter import Boost, Fighter, Weapon
from rules.frag.forces import LAST_MAN_STANDING, Scenario, Variant
from rules.frag.kit import dropped_in
from rules.frag.state import Arena
from rules.grids.cells import name
from rules.text.english import counted, listed, signed

_INDENT = "\u2003"
_VARIANTS: dict[Variant, str] = {"deathmatch": "Deathmatch", "teams": "Teams", LAST_MAN_STANDING: "Last man standing"}


def roster(scenario: Scenario, seat: str) -> Iterator[Line]:
    """Describes a seat's fighter before the game."""
    line = scenario.fighters[int(seat) - 1].summary
    if team := scenario.team_of(seat):
        line += f", team {team}"
    yield _INDENT + line


def goal(arena: Arena) -> str:
    if arena.counts_lives:
        return f"{_VARIANTS[arena.variant]}: {counted(arena.lives, 'life', 'lives')} each"
    return f"{_VARIANTS[arena.variant]}: {counted(arena.frags_to_win, 'frag wins', 'frags win')}"


def situation(arena: Arena) -> Iterator[Line]:
    """Gives the round, what wins the game, and the weapons that lie about."""
    yield f"Round {arena.round} of {arena.round_limit}. {goal(arena)}."
    dropped = []
    for remains, weapon in dropped_in(arena.remains):
        where = f" at {name(remains.square)}" if remains.square else ""
        dropped.append(_weapon(weapon) + where)
    if dropped:
        yield f"Dropped: {listed(dropped)}."


def forces(arena: Arena, seat: str) -> Iterator[Line]:
    """Describes a seat's fighter as everyone sees him: his scores, his kit and any reserve."""
    fighter = arena.fighter(seat)
    yield _INDENT + " · ".join(_particulars(arena, fighter))
    if fighter.alive:
        kit = [_weapon(weapon) for weapon in fighter.weapons]
        if fighter.armour:
            kit.append("armour")
        yield _INDENT + ", ".join(kit)
        for boost in fighter.boosts:
            yield f"{_INDENT}{boost.card.name}: {in_effect(boost)}"
    if fighter is not arena.mover and fighter.has_reserve:
        yield f"{_INDENT}Camping with {counted(fighter.points, 'point')} and {counted(fighter.attacks, 'attack')}"


def in_effect(boost: Boost) -> str:
    """Says what a card in effect does, and for how long."""
    if boost.turns is None:
        lasts = "until fragged"
    else:
        lasts = f"for {counted(boost.turns, 'more turn')}" if boost.turns else "until next turn"
    return f"{boost.card.effect.title()} {signed(boost.card.amount)} {lasts}"


def secrets(view: View) -> Iterator[Line]:
    """Shows the viewer his hand, his standing order, and why it fired or did not."""
    hand = [_card(view.cards.called(card)) for card in view.hand]
    yield Strong("Hand"), f": {', '.join(hand) or 'empty'}."
    if len(hand) > HAND_LIMIT:
        yield f"You may keep only {HAND_LIMIT} cards. Discard some, or the oldest go as your turn ends."
    standing_order, *_small_print = tell(order_set(view, view.viewer or "", view.standing))
    yield standing_order
    for note in view.notes:
        yield note.text


def strikes(event: Event) -> Iterator[Strike]:
    """Yields the attack in an event, if it is one, for the battle report."""
    if isinstance(event, Attacked):
        damage = event.damage
        downed = damage is not None and damage.lost >= event.shot.health
        yield Strike(event.attacker, event.target, hit=damage is not None, downed=downed)


def _particulars(arena: Arena, fighter: Fighter) -> Iterator[str]:
    if isinstance(arena, View):
        where = f" at {name(arena.squares[fighter.id])}" if fighter.alive else ""
        yield f"Token {fighter.id}{where}"
    if fighter.out:
        yield "Out of the game"
    elif fighter.alive:
        yield f"Health {fighter.health} of {fighter.full_health}"
    elif fighter.is_arriving:
        yield "Enters next turn"
    else:
        yield "Fragged, back next turn"
    yield f"Speed {fighter.speed}"
    yield f"Accuracy {fighter.accuracy}"
    yield counted(fighter.frags, "frag")
    if fighter.team:
        yield f"team {fighter.team}"
    if arena.counts_lives:
        yield counted(arena.lives - fighter.deaths, "life", "lives")
    if isinstance(arena, View):
        yield counted(arena.hand_sizes[fighter.id], "card")


def _weapon(weapon: Weapon) -> str:
    details = [weapon.card.harm]
    if weapon.ammo is not None:
        details.append(counted(weapon.ammo, "shot"))
    if weapon.scope:
        details.append("scope")
    return f"{weapon.name} ({', '.join(details)})"


def _card(card: WeaponCard | GadgetCard) -> str:
    return f"{card.name} ({card.summary})"
