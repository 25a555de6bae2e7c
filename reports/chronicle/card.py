"""The chronicle as a file on a card."""

from referee.campaigns.annals import Annals
from reports.card import Card


def chronicle_card(annals: Annals, file_limit: int) -> Card:
    return Card([annals.campaign.title])
