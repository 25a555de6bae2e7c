"""A campaign's battle as a game in its thread. Each function is one change to that game."""

from referee.campaigns import results
from referee.campaigns.record import COMPUTER, Battle, Campaign
from referee.clocks import deadlines, pauses, pings
from referee.clocks.record import PauseReason
from referee.draft import Draft
from referee.events import Away, BattleJudged, GameEnded, RefereeReplaced, SeatOffered
from referee.game import lobby, seats
from referee.game.carrying_out import carry_out
from referee.game.people import UMPIRE, Person
from referee.game.record import Game, Seat, Stage
from referee.journal.entry import EntryKind
from referee.scenarios.setups import Setup
from rules.campaigns import fielding, leagues
from rules.campaigns.armies import Party
from rules.campaigns.forces import Trooper
from rules.campaigns.plan import SIDES
from rules.events import Result
from rules.protocol import REFEREE
from rules.refusal import Refusal, allowed
from rules.registry import ruleset_preferring
from rules.scenario import Scenario
from rules.text.names import UnitListing


def _men(campaign: Campaign, battle: Battle) -> list[list[Trooper]]:
    """Gives each unit's men, under the names that they had when the battle was called."""
    return [
        [
            man.model_copy(update={"name": name})
            for man, name in zip(campaign.forces[each.force].men, each.names, strict=False)
        ]
        for each in battle.contingents
    ]


def scenario_of(campaign: Campaign, battle: Battle) -> Scenario:
    """Gives a battle's scenario on the board, with the forces that its players really have."""
    scenario = leagues.battlefield(campaign.plan, battle.scenario)
    if not battle.contingents:
        kept = [(player.name, campaign.entrant(player.id).kept) for [player] in battle.players]
        fielded: Scenario = campaign.carry_over.field(scenario, kept)
        return fielded
    seat_ids = [seat.id for seat in scenario.seats]
    parties = [
        Party(campaign.forces[each.force].name, seat_ids[each.side], campaign.forces[each.force].kit, men)
        for each, men in zip(battle.contingents, _men(campaign, battle), strict=True)
    ]
    attacker = seat_ids[battle.clash.attacker] if battle.clash and battle.clash.attacker is not None else None
    names = {seat_id: side.name for seat_id, side in zip(seat_ids, campaign.plan.sides, strict=False)}
    with_forces: Scenario = campaign.armies.take_field(scenario, fielding.told_apart(parties), attacker, names)
    return with_forces


async def open_battle(campaign: Campaign, battle: Battle, channel_id: int, draft: Draft) -> None:
    """Opens a battle's game and seats its players, each with their own forces."""
    rules = ruleset_preferring(campaign.game, board=battle.mode == "board")
    scenario = fielding.for_the_mode(await draft.work.long(scenario_of, campaign, battle), rules)
    setup = Setup(rules, scenario, scenario.differences_from(scenario))
    pace = campaign.pace if rules.has_board else None  # or its turns would be missed while the players find an evening
    lobby.new_game(setup, pace, draft, referee=campaign.referee_for(battle))
    game = draft.game
    game.campaign_channel = channel_id
    for side in SIDES:
        first, *allies = battle.players[side] if rules.has_board else battle.members(side)
        seats.sit(draft, game.sides[side], first)
        for ally in allies:
            if figures := _figures_of(campaign, battle, side, ally):
                seats.seat_ally(draft, game.side_ids[side], figures, ally)
    for seat in game.seats:
        await pings.seated(draft, seat.id)  # which also brings them into the thread


def _figures_of(campaign: Campaign, battle: Battle, side: int, player: Person) -> list[str]:
    return [
        figure
        for unit, each in enumerate(battle.contingents, 1)
        if each.side == side and campaign.commander(each.force).id == player.id
        for figure in UnitListing.of(unit, "", len(each.names)).figures
    ]


async def begin(campaign: Campaign, battle: Battle, draft: Draft) -> None:
    """Starts a battle, with its veterans marked and its players' holidays running."""
    await lobby.begin(draft)
    if battle.contingents:
        for order in fielding.markers(campaign.armies, dict(enumerate(_men(campaign, battle), 1))):
            await carry_out(draft, [order], (REFEREE,))
    _follow_holidays(campaign, draft)
    draft.kind = EntryKind.START


def break_off(draft: Draft) -> None:
    """Ends a game whose battle is to be fought in another mode."""
    draft.game.stage = Stage.OVER
    draft.record(EntryKind.END, GameEnded(by=UMPIRE))


async def follow(campaign: Campaign, battle: Battle, draft: Draft) -> None:
    """Brings a battle's game into line with its campaign, or refuses if it is so already."""
    game = draft.game
    if battle.verdict and battle.is_ruled:
        _take_verdict(battle, draft)
    elif game.stage is not Stage.OVER:
        _follow_referee(campaign, battle, draft)
        for seat in game.seats:
            holders = [seat.player.id] if seat.player else seat.known_to  # a leaver may have left the seat first
            if successor := next(filter(None, map(campaign.successors.get, holders)), None):
                await _hand_over(seat, successor, draft)
        if game.stage is Stage.RUNNING:
            await _follow_pause(campaign, draft)
            _follow_holidays(campaign, draft)
    if not draft.kind:
        raise Refusal("The battle knows all that it should.")


def _take_verdict(battle: Battle, draft: Draft) -> None:
    game, verdict = draft.game, battle.verdict
    assert verdict
    if results.verdict_in(game) == verdict:
        return
    won = [] if verdict.winner is None else [game.sides[verdict.winner]]
    result = Result(winners=tuple(side.id for side in won), way=verdict.way, code=verdict.code)
    judged = BattleJudged(result=result, names=tuple(side.name for side in won), corrects=game.result is not None)
    game.verdict, game.stage = result, Stage.OVER
    draft.record(EntryKind.END, judged)


def _follow_referee(campaign: Campaign, battle: Battle, draft: Draft) -> None:
    """Gives the game the campaign's referee, unless someone with no stake was handed the job in the thread."""
    game, referee = draft.game, campaign.referee_for(battle)
    if game.plays(referee):
        referee = UMPIRE
    is_to_go = game.referee.id == UMPIRE.id or campaign.has_a_stake(game.referee, battle)
    if is_to_go and game.referee.id != referee.id:
        game.referee, game.typed_dice, game.proposal = referee, [], None
        draft.record(EntryKind.REFEREE, RefereeReplaced(by=UMPIRE, referee=referee))
        if game.clock.paused and game.clock.paused.reason is PauseReason.REFEREE:  # there may be nobody to end it
            pauses.resume(draft)


async def _hand_over(seat: Seat, successor: Person, draft: Draft) -> None:
    """Seats a leaver's successor. If they cannot sit there, the seat is offered to a substitute."""
    game = draft.game
    can_play = game.rules.has_board or successor != COMPUTER
    if can_play and allowed(seats.check_may_sit, game, seat, successor):
        seats.sit(draft, seat, successor)
        await pings.seated(draft, seat.id)
    elif seat.player and not seat.offered:
        seat.offered = True
        draft.record(EntryKind.SEAT, SeatOffered(seat=seat.id, name=seat.name, player=seat.player, why="withdrawn"))


async def _follow_pause(campaign: Campaign, draft: Draft) -> None:
    game = draft.game
    reason = game.clock.paused.reason if game.clock.paused else None
    if bool(campaign.paused_at) == (reason is PauseReason.CAMPAIGN):
        return
    if reason:
        pauses.resume(draft)
    if campaign.paused_at:
        pauses.pause(draft, PauseReason.CAMPAIGN)
    else:
        deadlines.wind(game, draft.now)
        await pings.newly_awaited(draft, [])


def _follow_holidays(campaign: Campaign, draft: Draft) -> None:
    game, now = draft.game, draft.now
    for player in game.players:
        entrant = campaign.entry_of(player)
        if entrant is None or not entrant.away_until:
            continue
        until = max(now, entrant.away_until)
        behind = [seat for seat in game.seats if seat.is_taken_by(player) and max(now, seat.away_until) != until]
        for seat in behind:
            deadlines.hold(game, seat, until, now)
        if behind:
            draft.record(draft.kind or EntryKind.CLOCK, Away(player=player, until=until if until > now else None))


def is_in_the_wrong_mode(game: Game, battle: Battle) -> bool:
    return game.rules is not ruleset_preferring(game.game, board=battle.mode == "board")
