"""Keeping up with a person's name, which they may change at any time."""

from referee.campaigns.record import Campaign
from referee.game.people import Person
from referee.game.record import Game


def _now(known: Person, person: Person) -> Person:
    return person if known.id == person.id else known


def refresh_game(game: Game, person: Person) -> None:
    """Gives a person their present name throughout a game's record. Entries keep the name that they were made under."""
    game.referee = _now(game.referee, person)
    for seat in game.seats:
        if seat.is_taken_by(person):
            seat.player = person
    if proposal := game.proposal:
        proposal.by = _now(proposal.by, person)
        proposal.needs = [_now(each, person) for each in proposal.needs]


def refresh_campaign(campaign: Campaign, person: Person) -> None:
    """Gives a person their present name throughout a campaign's record."""
    campaign.organiser = _now(campaign.organiser, person)
    campaign.successors = {old: _now(successor, person) for old, successor in campaign.successors.items()}
    for entrant in campaign.entrants:
        entrant.person = _now(entrant.person, person)
    for battle in campaign.battles:
        for side in battle.players:
            side[:] = [_now(each, person) for each in side]
