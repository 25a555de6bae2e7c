"""Whose turn it is, and who has won."""

from collections import Counter
from collections.abc import Iterator

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Event, GameWon, Result
from rules.frag import boosts
from rules.frag.events import TurnBegan, TurnEnded
from rules.frag.state import Arena
from rules.refusal import NotYours, Refusal
from rules.text.english import counted


def check_turn(arena: Arena, seat: str) -> None:
    """Refuses a seat whose turn it is not."""
    if seat != arena.mover_id:
        raise NotYours(f"It is {arena.mover.name}'s turn. Out of turn, only a camper may shoot.")


def begin_turn(arena: Arena, dice: Dice) -> Iterator[Event]:
    """Brings the mover back if he was fragged, and gives him his movement points and attacks."""
    mover = arena.mover
    arena.turn += 1
    arena.remains = [remains for remains in arena.remains if remains.blood or remains.weapons]
    for fighter in arena.fighters:
        fighter.has_interrupted = False
    respawned = not mover.alive
    if respawned:
        mover.health = mover.full_health
    yield from boosts.count_turn(mover)
    movement = roll(dice, "movement", mover.speed, mover.id, "a turn")
    mover.points = movement.total
    mover.attacks = mover.full_attacks
    yield TurnBegan(name=mover.name, round=arena.round, roll=movement, attacks=mover.attacks, respawned=respawned)


def pass_turn(arena: Arena) -> Iterator[Event]:
    """Ends the mover's turn and picks the next mover, unless the last round is over."""
    mover = arena.mover
    if not arena.camping:
        mover.lose_reserve()
    if mover.alive:
        yield TurnEnded(name=mover.name, reserve=mover.points, attacks=mover.attacks)
    for fighter in [*arena.after_mover(), mover]:
        if fighter is arena.fighters[arena.first]:
            if arena.round >= arena.round_limit:
                yield _call_time(arena)
                return
            arena.round += 1
        if not fighter.out:
            arena.mover_id = fighter.id
            return


def concede(arena: Arena, seat: str) -> Iterator[Event]:
    """Takes a fighter out of the game, and ends it if that leaves one side."""
    fighter = arena.fighter(seat)
    if fighter.out:
        raise Refusal(f"{fighter.name} is out of the game already.")
    fighter.out = True
    fighter.lose_reserve()
    sides = list(_scores(arena))
    if len(sides) == 1:
        yield _end_game(arena, sides[0], code="conceded", way="last man standing")


def judge(arena: Arena) -> Iterator[Event]:
    """Ends the game if a side has enough frags, or is the only one left."""
    if arena.result:
        return
    scores = _scores(arena)
    [(leader, frags)] = scores.most_common(1)
    if not arena.counts_lives and frags >= arena.frags_to_win:
        yield _end_game(arena, leader, code="enough_frags", way=f"first to {counted(arena.frags_to_win, 'frag')}")
    elif len(scores) == 1:
        yield _end_game(arena, leader, code="last_man_standing", way="last man standing")


def _call_time(arena: Arena) -> Event:
    """Ends the game after its last round."""
    scores = _scores(arena)
    most = max(scores.values())
    leaders = [side for side, frags in scores.items() if frags == most]
    if len(leaders) == 1:
        return _end_game(arena, leaders[0], code="most_frags", way="the most frags when time ran out")
    return _end_game(arena, None, code="level_on_frags", way="level when time ran out")


def _scores(arena: Arena) -> Counter[str]:
    """Counts the frags of each side that is still in the game."""
    return Counter({fighter.side: arena.frags_of(fighter.side) for fighter in arena.fighters if not fighter.out})


def _end_game(arena: Arena, winning_side: str | None, *, code: str, way: str) -> Event:
    winners = [fighter for fighter in arena.fighters if fighter.side == winning_side]
    arena.result = Result(winners=tuple(fighter.id for fighter in winners), way=way, code=code)
    return GameWon(result=arena.result, names=tuple(fighter.name for fighter in winners))
