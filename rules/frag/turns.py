"""Whose turn it is, and who has won."""

from collections import Counter
from collections.abc import Collection, Iterator

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Event, GameWon, Result
from rules.frag.events import TurnBegan, TurnEnded
from rules.frag.state import Arena
from rules.refusal import NotYours, Refusal
from rules.text.english import counted


def check_turn(arena: Arena, seat: str) -> None:
    if seat != arena.mover_id:
        raise NotYours(f"It is {arena.mover.name}'s turn. Out of turn, only a camper may shoot.")


def begin_turn(arena: Arena, dice: Dice) -> Event:
    mover, respawned = arena.mover, not arena.mover.alive
    arena.turn += 1
    arena.remains = [remains for remains in arena.remains if remains.blood or remains.weapons]
    for fighter in arena.fighters:
        fighter.has_interrupted = False
    if respawned:
        mover.health = mover.profile.health
    movement = roll(dice, "movement", mover.profile.speed, mover.id, "a turn")
    mover.points, mover.attacks = movement.total, (mover.profile.accuracy + 1) // 2
    return TurnBegan(name=mover.name, round=arena.round, roll=movement, attacks=mover.attacks, respawned=respawned)


def pass_turn(arena: Arena) -> Iterator[Event]:
    """Ends the mover's turn and picks the next mover, unless the last round is over."""
    mover = arena.mover
    if not arena.camping:
        mover.points = mover.attacks = 0
    if mover.alive:
        yield TurnEnded(name=mover.name, reserve=mover.points, attacks=mover.attacks)
    for fighter in arena.after_mover():
        if fighter is arena.fighters[arena.first]:
            if arena.round >= arena.round_limit:
                scores = _scores(arena)
                leaders = [side for side, frags in scores.items() if frags == max(scores.values())]
                yield _win(arena, leaders if len(leaders) == 1 else [], "the most frags when time ran out")
                return
            arena.round += 1
        if not fighter.out:
            arena.mover_id = fighter.id
            return


def concede(arena: Arena, seat: str) -> None:
    fighter = arena.fighter(seat)
    if fighter.out:
        raise Refusal(f"{fighter.name} is out of the game already.")
    fighter.out = True
    fighter.points = fighter.attacks = 0


def _scores(arena: Arena) -> Counter[str]:
    """For the sides still in the game."""
    scores = Counter({fighter.side: 0 for fighter in arena.fighters if not fighter.out})
    for fighter in arena.fighters:
        if fighter.side in scores:
            scores[fighter.side] += fighter.frags
    return scores


def judge(arena: Arena) -> Iterator[Event]:
    if arena.result:
        return
    scores = _scores(arena)
    [(leader, frags)] = scores.most_common(1)
    if arena.variant != "last man standing" and frags >= arena.frags_to_win:
        yield _win(arena, [leader], f"first to {counted(arena.frags_to_win, 'frag')}")
    elif len(scores) == 1:
        yield _win(arena, [leader], "last man standing")


def _win(arena: Arena, sides: Collection[str], way: str) -> Event:
    winners = [fighter for fighter in arena.fighters if fighter.side in sides]
    arena.result = Result(winners=tuple(f.id for f in winners), way=way if winners else "level when time ran out")
    return GameWon(result=arena.result, names=tuple(fighter.name for fighter in winners))
