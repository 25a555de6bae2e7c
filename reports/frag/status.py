"""Frag's fighters, before and during a game."""

from collections.abc import Iterator

from reports.card import Line, Strong
from reports.wording.dispatch import Strike, tell
from rules.events import Event
from rules.frag.board.decks import HAND_LIMIT
from rules.frag.board.ruleset import describe
from rules.frag.board.state import View
from rules.frag.cards import WeaponCard
from rules.frag.events import Attacked
from rules.frag.forces import Scenario
from rules.frag.state import Arena, Weapon
from rules.grids.cells import name
from rules.text.english import counted, listed


def roster(scenario: Scenario, seat: str) -> Iterator[Line]:
    team = scenario.team_of(seat)
    yield "\u2003" + scenario.fighters[int(seat) - 1].summary + (f", team {team}" if team else "")


def situation(arena: Arena) -> Iterator[Line]:
    last_man = arena.variant == "last man standing"
    lives, frags = counted(arena.lives, "life", "lives"), counted(arena.frags_to_win, "frag wins", "frags win")
    goal = f"{lives} each" if last_man else frags
    yield f"Round {arena.round} of {arena.round_limit}. {arena.variant.capitalize()}: {goal}."
    dropped = [
        weapon_text(weapon) + (f" at {name(remains.square)}" if remains.square else "")
        for remains in arena.remains
        for weapon in remains.weapons
    ]
    if dropped:
        yield f"Dropped: {listed(dropped)}."


def weapon_text(weapon: Weapon) -> str:
    ammo = "" if weapon.ammo is None else f", {counted(weapon.ammo, 'round')}"
    return f"{weapon.name} ({weapon.card.damage}d{ammo}{', scope' if weapon.scope else ''})"


def forces(arena: Arena, seat: str) -> Iterator[Line]:
    fighter = arena.fighter(seat)
    profile = fighter.profile
    health = "Out of the game" if fighter.out else f"Health {fighter.health}/{profile.health}"
    facts = [health, f"Speed {profile.speed}", f"Accuracy {profile.accuracy}", counted(fighter.frags, "frag")]
    facts += [f"team {fighter.team}"] if fighter.team else []
    facts += [counted(arena.lives - fighter.deaths, "life", "lives")] if arena.variant == "last man standing" else []
    if isinstance(arena, View):
        where = f" at {name(arena.squares[seat])}" if fighter.alive else ""
        facts = [f"Token {seat}{where}", *facts, counted(arena.hand_sizes[seat], "card")]
    yield "\u2003" + " · ".join(facts)
    if fighter.alive:
        yield "\u2003" + ", ".join([*map(weapon_text, fighter.weapons), *(["armour"] if fighter.armour else [])])
    if fighter is not arena.mover and fighter.points and fighter.attacks:
        yield f"\u2003Camping: reserve {fighter.points}, {counted(fighter.attacks, 'attack')}"


def secrets(view: View) -> Iterator[Line]:
    cards = map(view.cards.called, view.hand)
    hand = [f"{card.name} ({card.summary})" if isinstance(card, WeaponCard) else card.name for card in cards]
    yield Strong("Hand"), f": {', '.join(hand) or 'empty'}."
    if len(hand) > HAND_LIMIT:
        yield f"That is over {HAND_LIMIT}. Discard some, or the oldest go as your turn ends."
    yield next(tell(describe(view, view.viewer or "", view.standing)))
    for note in view.notes:
        yield note.text


def strikes(event: Event) -> Iterator[Strike]:
    if isinstance(event, Attacked):
        damage = event.damage
        yield Strike(event.attacker, event.target, bool(damage), bool(damage and damage.lost >= event.shot.health))
