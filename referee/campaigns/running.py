"""Running a campaign: each function is one change to its trail, or to one of its battles."""

from referee.campaigns import pairing
from referee.campaigns.record import DRAW, WIN, Battle, Campaign, Entrant
from referee.clocks import pings
from referee.draft import NO_CAMPAIGN, Draft
from referee.events import BattleScored, CampaignEnded, CampaignJoined, CampaignOpened, GameEnded, LotsDrawn, Paired
from referee.game import lobby, seats
from referee.game.people import UMPIRE
from referee.game.record import Game, Stage
from rules.dice.throws import faces_of
from rules.refusal import Refusal
from rules.registry import CARRY_OVER, RULESETS
from rules.text.names import match_word

MOST_ENTRANTS = 32


def _running(draft: Draft) -> Campaign:
    if draft.campaign is None:
        raise Refusal(NO_CAMPAIGN)
    return draft.campaign


def _organised(draft: Draft) -> Campaign:
    campaign = _running(draft)
    if draft.call.by.id != campaign.organiser.id and not draft.call.manages_server:
        raise Refusal(f"Only its organiser, {campaign.organiser.name}, or a member with Manage Server can do that.")
    return campaign


def new(game: str, turns: int, turn_seconds: int, pace: int | None, draft: Draft) -> None:
    if draft.campaign:
        raise Refusal("This channel has a campaign already. /campaign status shows it.")
    by = draft.call.by
    draft.campaign = Campaign(game=game, organiser=by, turns=turns, turn_seconds=turn_seconds, pace=pace)
    draft.record("new", CampaignOpened(game=game, organiser=by, turns=turns, turn_seconds=turn_seconds))


def join(draft: Draft) -> None:
    campaign, person = _running(draft), draft.call.by
    if any(entrant.person.id == person.id for entrant in campaign.entrants):
        raise Refusal("You are in this campaign already.")
    if len(campaign.entrants) >= MOST_ENTRANTS:
        raise Refusal(f"A campaign takes at most {MOST_ENTRANTS} players.")
    campaign.entrants.append(Entrant(person=person))
    draft.record("seat", CampaignJoined(player=person, players=len(campaign.entrants), late=campaign.turn > 0))


def choose(typed: str, draft: Draft) -> None:
    campaign = _running(draft)
    if not (choices := CARRY_OVER[campaign.game].choices):
        raise Refusal("There is nothing to choose in this campaign. Leave improve: out.")
    if all(entrant.person.id != draft.call.by.id for entrant in campaign.entrants):
        raise Refusal("You are not in this campaign. Use /campaign join.")
    campaign.entrant(draft.call.by.id).kept["choice"] = match_word(typed, choices, "stat")


async def start(draft: Draft) -> None:
    campaign = _organised(draft)
    if campaign.turn:
        raise Refusal("The campaign has started already.")
    if len(campaign.entrants) < 2:
        raise Refusal("A campaign takes at least two players. Each presses Join, or uses /campaign join.")
    throws = draft.dice.throw("lots", len(campaign.entrants), 1000)
    for entrant, lot in zip(campaign.entrants, faces_of(throws), strict=True):
        entrant.lot = lot
    draft.record("campaign", LotsDrawn(players=tuple(e.person for e in campaign.entrants), throw=throws[0]))
    await next_turn(draft)


async def next_turn(draft: Draft) -> None:
    campaign = _running(draft)
    if not all(battle.scored for battle in campaign.battles):
        raise Refusal("A battle is still being fought.")
    if campaign.turn >= campaign.turns:
        _finish(draft, won=True)
        campaign.untold = await pings.those_awake(draft, (entrant.person.id for entrant in campaign.entrants))
        return
    pairs, bye = pairing.pair(campaign.standings)
    for first, second in pairs:
        first.met.append((second.person.id, True))
        second.met.append((first.person.id, False))
    if bye:
        bye.byes, bye.points = bye.byes + 1, bye.points + WIN
    campaign.turn, campaign.deadline = campaign.turn + 1, draft.now + campaign.turn_seconds
    campaign.battles = [Battle(players=(first.person.id, second.person.id)) for first, second in pairs]
    people = tuple((first.person, second.person) for first, second in pairs)
    paired = Paired(
        turn=campaign.turn, of=campaign.turns, pairs=people, bye=bye and bye.person, until=campaign.deadline
    )
    draft.record("campaign", paired)


async def tell_the_rest(draft: Draft) -> None:
    """Those for whom it ended in their quiet hours."""
    campaign = _running(draft)
    campaign.untold = await pings.those_awake(draft, campaign.untold)
    if draft.pings:
        draft.record("reminder", _ending(campaign, won=True))


def end(draft: Draft) -> None:
    _organised(draft)
    _finish(draft, won=False)


def _finish(draft: Draft, *, won: bool) -> None:
    campaign = _running(draft)
    campaign.over, campaign.deadline = True, None
    draft.record("end", _ending(campaign, won=won))


def _ending(campaign: Campaign, *, won: bool) -> CampaignEnded:
    table = tuple((entrant.person, entrant.points) for entrant in campaign.standings)
    unfinished = sum(bool(battle.game_id) and not battle.scored for battle in campaign.battles)
    return CampaignEnded(standings=table, won=won, unfinished=unfinished)


def note(index: int, draft: Draft, *, thread_id: int, game_id: int | None = None) -> None:
    campaign = _running(draft)
    campaign.battles[index].thread_id, campaign.battles[index].game_id = thread_id, game_id
    if campaign.stalled and all(battle.thread_id or battle.scored for battle in campaign.battles):
        campaign.deadline = draft.now + campaign.turn_seconds


def stall(draft: Draft) -> None:
    """Or turn after turn would be drawn with no battle fought."""
    _running(draft).deadline = None


def after_downtime(downtime: int, draft: Draft) -> None:
    campaign = _running(draft)
    if campaign.deadline:
        campaign.deadline = min(campaign.deadline + downtime, max(campaign.deadline, draft.now + campaign.turn_seconds))


async def open_battle(campaign: Campaign, battle: Battle, channel_id: int, draft: Draft) -> None:
    """An organiser who fights in it does not referee it."""
    rules, entrants = RULESETS[campaign.game, "board"], [campaign.entrant(player) for player in battle.players]
    forces = [(entrant.person.name, entrant.kept) for entrant in entrants]
    lobby.new_game(
        rules, CARRY_OVER[campaign.game].field(lobby.scenario_called(rules, None), forces), campaign.pace, draft
    )
    game = draft.game
    game.campaign_channel = channel_id
    game.referee = UMPIRE if campaign.organiser.id in battle.players else campaign.organiser
    for chair, entrant in zip(game.chairs, entrants, strict=True):
        seats.sit(draft, chair, entrant.person)
        await pings.seated(draft, chair.id)  # which also brings them into the thread


def call_time(draft: Draft) -> None:
    draft.game.stage = Stage.OVER
    draft.record("end", GameEnded(by=UMPIRE))


def score(index: int, game: Game | None, draft: Draft) -> None:
    """An unfinished battle goes to whoever missed fewer deadlines in it, or is drawn."""
    campaign = _running(draft)
    battle = campaign.battles[index]
    entrants = [campaign.entrant(player) for player in battle.players]
    result = game.state.result if game and game.started else None
    if game and result:
        won = [chair.id in result.winners for chair in game.chairs]
    else:
        missed = [chair.missed_in_all for chair in game.chairs] if game else [0, 0]
        won = [missed[0] < missed[1], missed[1] < missed[0]]
    winner = next((entrant.person for entrant, wins in zip(entrants, won, strict=True) if wins), None)
    people = entrants[0].person, entrants[1].person
    draft.record("campaign", BattleScored(players=people, winner=winner, way=result.way if result else "unfinished"))
    battle.scored = True
    for place, entrant in enumerate(entrants):
        entrant.points += WIN if won[place] else 0 if winner else DRAW
        entrant.wins += won[place]
        if game and game.started:
            carry, seat = CARRY_OVER[campaign.game], game.chairs[place].id
            entrant.kept, events = carry.after(game.state, seat, entrant.person.name, entrant.kept, draft.dice)
            draft.events += events
