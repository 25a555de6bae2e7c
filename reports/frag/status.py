"""Frag's fighters, before and during a game."""

from collections.abc import Iterator

from reports.card import Line
from rules.frag.arena import Arena, Weapon
from rules.frag.forces import Scenario
from rules.prose import counted, listed


def roster(scenario: Scenario, seat: str) -> Iterator[Line]:
    team = scenario.team_of(seat)
    yield "\u2003" + scenario.fighters[int(seat) - 1].summary + (f", team {team}" if team else "")


def situation(arena: Arena) -> Iterator[Line]:
    last_man = arena.variant == "last man standing"
    goal = f"{counted(arena.lives, 'life', 'lives')} each" if last_man else f"{arena.frags_to_win} frags win"
    yield f"Round {arena.round} of {arena.round_limit}. {arena.variant.capitalize()}: {goal}."
    if dropped := [weapon_text(weapon) for remains in arena.remains for weapon in remains.weapons]:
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
    yield "\u2003" + " · ".join(facts)
    if fighter.alive:
        yield "\u2003" + ", ".join([*map(weapon_text, fighter.weapons), *(["armour"] if fighter.armour else [])])
    if fighter is not arena.mover and fighter.points and fighter.attacks:
        yield f"\u2003Camping: reserve {fighter.points}, {counted(fighter.attacks, 'attack')}"
