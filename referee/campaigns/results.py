"""A battle's result in its campaign: judging it, scoring it, and what its forces take away."""

import re

from referee.campaigns.events import BattleDecided, BattleScored, Verdict
from referee.campaigns.record import DRAW, WIN, Battle, Campaign, Contingent
from referee.draft import Draft
from referee.game.record import Game
from referee.journal.entry import EntryKind
from rules.campaigns.plan import SIDES
from rules.campaigns.upkeep import roll_call
from rules.events import Result

HOLDING_UP = 3 / 5
"""Of a turn's length, or of all the waiting if the turn ran longer.

Under a half, one of two players who take turns would always be at fault.
"""


def rule(campaign: Campaign, battle: Battle, verdict: Verdict) -> None:
    """Gives a battle the campaign's own verdict, which its thread is then told."""
    battle.verdict, battle.is_ruled, battle.claim = verdict, True, None
    campaign.changes += 1


def verdict_in(game: Game) -> Verdict | None:
    """Gives a game's result as a verdict. A win for a seat that a referee added is a draw."""
    if game.result is None:
        return None
    winner = next((side for side in SIDES if game.side_ids[side] in game.result.winners), None)
    return Verdict(winner=winner, way=game.result.way, code=game.result.code)


def judge(number: int, game: Game, draft: Draft) -> None:
    """Rules on a battle that is unfinished."""
    campaign = draft.campaign
    battle = campaign.battle(number)
    rule(campaign, battle, battle.verdict or _judged(campaign, game))


def _judged(campaign: Campaign, game: Game) -> Verdict:
    if campaign.old_scoring:
        missed = [-game.seat(side).missed_in_all for side in game.side_ids]
        return _in_favour_of(missed[0] - missed[1], "unfinished, with fewer turns missed", "fewer_missed")
    first, second = (game.clock.waited_for.get(side, 0) for side in game.side_ids[:2])
    if max(first, second) > HOLDING_UP * max(campaign.turn_seconds, first + second):
        return _in_favour_of(second - first, "unfinished, because the other side held it up", "held_up")
    if not game.started:
        return _in_favour_of(0, "", "")
    ours, theirs = (campaign.carry_over.standing(game.state, side) for side in game.side_ids[:2])
    return _in_favour_of(float(ours - theirs), "unfinished, and ahead on the field", "ahead")


def _in_favour_of(lead: float, way: str, code: str) -> Verdict:
    """Gives a verdict for the first side if `lead` is over 0, and for the second if it is under."""
    if not lead:
        return Verdict(winner=None, way="unfinished, and level", code="level")
    return Verdict(winner=0 if lead > 0 else 1, way=way, code=code)


def score(number: int, game: Game | None, draft: Draft) -> None:
    """Takes a battle's result into the campaign, with all that its players carry over."""
    campaign = draft.campaign
    battle = campaign.battle(number)
    battle.verdict = battle.verdict or (verdict_in(game) if game else None)
    battle.scored, battle.claim = True, None
    award(campaign, battle, 1)
    tell(battle, draft)
    if game and game.started:
        for unit, contingent in enumerate(battle.contingents, 1):
            _call_the_roll(battle, contingent, unit, game, draft)
        if not battle.contingents:
            _carry_over(battle, game, draft)
    for contingent in battle.contingents:
        contingent.names = []


def award(campaign: Campaign, battle: Battle, times: int) -> None:
    """Gives out a league's points for a battle, or with -1 takes them back."""
    if campaign.plan.has_map or battle.verdict is None:
        return
    for side, [player] in enumerate(battle.players):
        entrant = campaign.entrant(player.id)
        if battle.verdict.winner is None:
            entrant.points += times * DRAW
        elif battle.verdict.winner == side:
            entrant.points += times * WIN
            entrant.wins += times


def tell(battle: Battle, draft: Draft, *, corrects: bool = False) -> None:
    campaign, verdict = draft.campaign, battle.verdict
    assert verdict
    winner = verdict.winner
    if campaign.plan.has_map:
        side, area = None if winner is None else campaign.side_name(battle, winner), campaign.battle_title(battle)
        decided = BattleDecided(number=battle.number, area=area, side=side, verdict=verdict, corrects=corrects)
        draft.record(EntryKind.CAMPAIGN, decided)
        return
    [first], [second] = battle.players
    scored = BattleScored(
        players=(first, second),
        winner=None if winner is None else (first, second)[winner],
        result=Result(winners=(), way=verdict.way, code=verdict.code),
        number=battle.number,
        corrects=corrects,
    )
    draft.record(EntryKind.CAMPAIGN, scored)


def _call_the_roll(battle: Battle, contingent: Contingent, unit: int, game: Game, draft: Draft) -> None:
    campaign = draft.campaign
    force, upkeep = campaign.forces[contingent.force], campaign.upkeep
    men = force.men[: len(contingent.names)]
    fates = campaign.armies.fates(game.state, unit, men)
    for man, fate, fielded_as in zip(men, fates, contingent.names, strict=True):
        # A name from the battle is kept, unless it is only the man's own with a number to tell him from another.
        if fate.name and not re.fullmatch(rf"{re.escape(fielded_as)}( \d+)?", fate.name):
            man.name = fate.name
    mentions = upkeep.after_battle(force, zip(men, fates, strict=True), battle.number, draft.dice)
    if campaign.plan.has_map:
        mentions += upkeep.keep_in_being(force)
    else:
        mentions = upkeep.between_league_battles(force, mentions, draft.dice)
    if mentions:
        draft.events.append(roll_call(force, mentions))


def _carry_over(battle: Battle, game: Game, draft: Draft) -> None:
    campaign = draft.campaign
    state = game.state.model_copy(update={"result": None if campaign.old_scoring and game.verdict else game.result})
    for seat_id, [player] in zip(game.side_ids, battle.players, strict=False):
        entrant = campaign.entrant(player.id)
        entrant.kept, events = campaign.carry_over.after(state, seat_id, player.name, entrant.kept, draft.dice)
        draft.events += events
