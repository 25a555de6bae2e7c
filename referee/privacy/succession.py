"""How a running game or campaign goes on without someone who has been forgotten."""

from referee.campaigns import members, running
from referee.campaigns.record import Campaign
from referee.clocks import pauses
from referee.clocks.record import PauseReason
from referee.draft import Draft
from referee.events import OrganiserReplaced, RefereeReplaced, SeatLeft, SeatOffered
from referee.game.people import UMPIRE, Person
from referee.game.record import Game, Stage


def carry_on(stand_in: Person, draft: Draft) -> None:
    """Passes on the seats and jobs that are now the stand-in's."""
    game, campaign = draft.maybe_game, draft.maybe_campaign
    if game and game.stage is not Stage.OVER:
        _give_up_seats(game, stand_in, draft)
        if game.proposal and stand_in.id in game.proposal.model_dump_json():
            game.proposal = None
        if game.is_referee(stand_in):
            _replace_referee(game, draft)
    if campaign:
        campaign.untold.pop(stand_in.id, None)
        if not campaign.over:
            _withdraw(campaign, stand_in, draft)


def _give_up_seats(game: Game, stand_in: Person, draft: Draft) -> None:
    if game.started:
        # With the empty seats that a tabletop's referee plays, or their secrets would pass to the next referee.
        for seat in map(game.seat, game.seats_of(stand_in)):
            seat.player = stand_in
            seat.offered = True
            draft.events.append(SeatOffered(seat=seat.id, name=seat.name, player=stand_in, why="forgotten"))
    elif not game.campaign_channel:  # a battle must be able to start itself
        for seat in game.seats:
            if seat.is_taken_by(stand_in):
                seat.player = None
                draft.events.append(SeatLeft(seat=seat.id, name=seat.name, player=stand_in))


def _replace_referee(game: Game, draft: Draft) -> None:
    """Appoints the first player. If there is none, the job goes to whoever next takes a seat."""
    game.typed_dice = []
    game.proposal = None
    players = [player for player in game.players if player.is_member]
    if game.campaign_channel:  # nobody referees a battle that he fights in
        game.referee = UMPIRE
        if game.clock.paused and game.clock.paused.reason is PauseReason.REFEREE:
            pauses.resume(draft)
    elif players:
        game.referee = players[0]
    else:
        return
    draft.events.append(RefereeReplaced(by=UMPIRE, referee=game.referee))


def _withdraw(campaign: Campaign, stand_in: Person, draft: Draft) -> None:
    """Takes the stand-in out of what is still to come. Past results stay, since others' tie-breaks rest on them."""
    entrant = campaign.entry_of(stand_in)
    if entrant and not entrant.has_left:
        members.withdraw(entrant, "forgotten", draft)
    if campaign.organiser.id != stand_in.id:
        return
    if campaign.playing:
        campaign.organiser = campaign.playing[0].person
        campaign.changes += 1
        draft.events.append(OrganiserReplaced(organiser=campaign.organiser))
    else:
        running.abandon(draft)
