"""Running a campaign: each function is one change to its trail, or to one of its battles."""

from referee.campaigns import pairing
from referee.campaigns.record import DRAW, WIN, Battle, Campaign, Entrant, Meeting, NoThread
from referee.clocks import pings
from referee.draft import Draft
from referee.events import BattleScored, CampaignEnded, CampaignJoined, CampaignOpened, GameEnded, LotsDrawn, Paired
from referee.game import lobby, seats
from referee.game.people import UMPIRE
from referee.game.record import Game, Stage
from referee.journal.entry import EntryKind
from referee.scenarios.setups import Setup, scenario_called
from rules.dice.throws import faces_of
from rules.refusal import Refusal
from rules.registry import CARRY_OVER, ruleset_preferring
from rules.text.names import match_word
from rules.text.spans import Command

MOST_ENTRANTS = 32


def _organised(draft: Draft) -> Campaign:
    """Gives the campaign, if the caller may run it."""
    campaign = draft.campaign
    if draft.call.by.id != campaign.organiser.id and not draft.call.manages_server:
        raise Refusal(f"Only its organiser, {campaign.organiser.name}, or a member with Manage Server can do that.")
    return campaign


def new(game: str, turns: int, turn_seconds: int, pace: int | None, draft: Draft) -> None:
    if draft.maybe_campaign:
        raise Refusal("This channel has a campaign already. ", Command("campaign status"), " shows it.")
    by = draft.call.by
    draft.maybe_campaign = Campaign(game=game, organiser=by, turns=turns, turn_seconds=turn_seconds, pace=pace)
    draft.record(EntryKind.NEW, CampaignOpened(game=game, organiser=by, turns=turns, turn_seconds=turn_seconds))


def join(draft: Draft) -> None:
    campaign, person = draft.campaign, draft.call.by
    if campaign.has_entered(person):
        raise Refusal("You are in this campaign already.")
    if len(campaign.entrants) >= MOST_ENTRANTS:
        raise Refusal(f"A campaign takes at most {MOST_ENTRANTS} players.")
    campaign.entrants.append(Entrant(person=person))
    draft.record(EntryKind.SEAT, CampaignJoined(player=person, players=len(campaign.entrants), late=campaign.turn > 0))


def choose(typed: str, draft: Draft) -> None:
    """Notes what the caller's next win should improve."""
    campaign, person = draft.campaign, draft.call.by
    choices = CARRY_OVER[campaign.game].choices
    if not choices:
        raise Refusal("There is nothing to choose in this campaign. Leave improve: out.")
    if not campaign.has_entered(person):
        raise Refusal("You are not in this campaign. Use ", Command("campaign join"), ".")
    campaign.entrant(person.id).kept["choice"] = match_word(typed, choices, "stat")


async def start(draft: Draft) -> None:
    """Draws lots, and pairs the first turn by them."""
    campaign = _organised(draft)
    if campaign.turn:
        raise Refusal("The campaign has started already.")
    if len(campaign.entrants) < 2:
        raise Refusal(
            "A campaign takes at least two players. Each presses Join, or uses ", Command("campaign join"), "."
        )
    throws = draft.dice.throw("lots", len(campaign.entrants), 1000)
    for entrant, lot in zip(campaign.entrants, faces_of(throws), strict=True):
        entrant.lot = lot
    players = tuple(entrant.person for entrant in campaign.entrants)
    draft.record(EntryKind.CAMPAIGN, LotsDrawn(players=players, throw=throws[0]))
    await next_turn(draft)


async def next_turn(draft: Draft) -> None:
    """Pairs the next turn's battles, or after the last turn names the winner."""
    campaign = draft.campaign
    if not all(battle.scored for battle in campaign.battles):
        raise Refusal("A battle is still being fought.")
    playing = [entrant for entrant in campaign.standings if not entrant.person.is_forgotten]
    if campaign.turn >= campaign.turns or len(playing) < 2:
        finish(draft, won=True)
        campaign.untold = await pings.those_awake(draft, (entrant.person.id for entrant in playing))
        return
    pairs, bye = pairing.pair(playing)
    for first, second in pairs:
        first.met.append(Meeting(second.person.id, had_first_seat=True))
        second.met.append(Meeting(first.person.id, had_first_seat=False))
    if bye:
        bye.byes += 1
        bye.points += WIN
    campaign.turn += 1
    campaign.deadline = draft.now + campaign.turn_seconds
    campaign.battles = [Battle(players=(first.person.id, second.person.id)) for first, second in pairs]
    paired = Paired(
        turn=campaign.turn,
        of=campaign.turns,
        pairs=tuple((first.person, second.person) for first, second in pairs),
        bye=bye.person if bye else None,
        until=campaign.deadline,
    )
    draft.record(EntryKind.CAMPAIGN, paired)


async def tell_the_rest(draft: Draft) -> None:
    """Pings the result to those for whom the campaign ended in their quiet hours."""
    campaign = draft.campaign
    campaign.untold = await pings.those_awake(draft, campaign.untold)
    if draft.pings:
        draft.record(EntryKind.REMINDER, _ending(campaign, won=True))


def end(draft: Draft) -> None:
    """Stops the campaign with no winner."""
    _organised(draft)
    finish(draft, won=False)


def finish(draft: Draft, *, won: bool) -> None:
    campaign = draft.campaign
    campaign.over = True
    campaign.deadline = None
    draft.record(EntryKind.END, _ending(campaign, won=won))


def _ending(campaign: Campaign, *, won: bool) -> CampaignEnded:
    standings = tuple((entrant.person, entrant.points) for entrant in campaign.standings)
    unfinished = [battle for battle in campaign.battles if battle.game_id and not battle.scored]
    return CampaignEnded(standings=standings, won=won, unfinished=len(unfinished))


def note_place(index: int, draft: Draft, *, thread_id: int, game_id: int | None = None) -> None:
    """Notes where a battle is fought. A stalled turn gets its deadline once every battle has a thread."""
    campaign = draft.campaign
    campaign.battles[index].thread_id = thread_id
    campaign.battles[index].game_id = game_id
    if campaign.stalled and all(battle.thread_id or battle.scored for battle in campaign.battles):
        campaign.deadline = draft.now + campaign.turn_seconds


def stall(draft: Draft, why: NoThread = NoThread.PERMISSIONS) -> None:
    """Holds the campaign while its threads cannot be opened, or turn after turn would be drawn unfought."""
    draft.campaign.deadline = None
    draft.campaign.stalled_by = why


def release(draft: Draft) -> None:
    """Gives a held campaign a whole turn again."""
    campaign = draft.campaign
    if campaign.stalled:
        campaign.deadline = draft.now + campaign.turn_seconds


async def open_battle(campaign: Campaign, battle: Battle, channel_id: int, draft: Draft) -> None:
    """Opens a battle's game and seats its players. The organiser referees it, unless he fights in it."""
    rules = ruleset_preferring(campaign.game, board=True)
    entrants = [campaign.entrant(player) for player in battle.players]
    forces = [(entrant.person.name, entrant.kept) for entrant in entrants]
    scenario = CARRY_OVER[campaign.game].field(scenario_called(rules, None), forces)
    lobby.new_game(Setup(rules, scenario), campaign.pace, draft)
    game = draft.game
    game.campaign_channel = channel_id
    game.referee = UMPIRE if campaign.organiser.id in battle.players else campaign.organiser
    for seat, entrant in zip(game.seats, entrants, strict=True):
        seats.sit(draft, seat, entrant.person)
        await pings.seated(draft, seat.id)  # which also brings them into the thread


def call_time(draft: Draft) -> None:
    """Ends a battle that has outlasted its campaign turn."""
    draft.game.stage = Stage.OVER
    draft.record(EntryKind.END, GameEnded(by=UMPIRE))


def score(index: int, game: Game | None, draft: Draft) -> None:
    """Gives out a battle's points, and works out what each player carries over. With no game, it is drawn."""
    campaign = draft.campaign
    battle = campaign.battles[index]
    first, second = (campaign.entrant(player) for player in battle.players)
    winner = _winner(game, first, second) if game else None
    scored = BattleScored(
        players=(first.person, second.person),
        winner=winner.person if winner else None,
        result=game.result if game else None,
    )
    draft.record(EntryKind.CAMPAIGN, scored)
    battle.scored = True
    if winner:
        winner.points += WIN
        winner.wins += 1
    else:
        first.points += DRAW
        second.points += DRAW
    if game and game.started:
        for seat, entrant in zip(game.seats, (first, second), strict=True):
            carry_over = CARRY_OVER[campaign.game]
            entrant.kept, events = carry_over.after(game.state, seat.id, entrant.person.name, entrant.kept, draft.dice)
            draft.events += events


def _winner(game: Game, first: Entrant, second: Entrant) -> Entrant | None:
    """Gives a battle's winner. An unfinished one goes to whoever missed fewer deadlines in it, or is drawn."""
    first_seat, second_seat = game.seats
    if game.result:
        if not game.result.winners:
            return None
        return first if first_seat.id in game.result.winners else second
    if first_seat.missed_in_all == second_seat.missed_in_all:
        return None
    return first if first_seat.missed_in_all < second_seat.missed_in_all else second
