"""The chronicle as a file on a card."""

import re

from anyascii import anyascii

from referee.campaigns.annals import Annals
from reports.card import Card, File, Small, Strong
from reports.chronicle.page import page
from reports.chronicle.standing import headline
from reports.registry import PRESENTATIONS
from rules.text.english import counted

_LONGEST_STEM = 60


def chronicle_card(annals: Annals, file_limit: int) -> Card:
    """Writes a campaign's chronicle, which is a job for a worker."""
    campaign = annals.campaign
    html, left_out = page(annals, file_limit)
    card = Card([Strong(f"{campaign.title}: the chronicle"), headline(campaign)], PRESENTATIONS[campaign.game].colour)
    card.lines.append(Small("Download the file and open it in a browser. It holds no secrets, so it can be shared."))
    if left_out:
        card.lines.append(Small(f"I had no room or time for {counted(left_out, 'picture')}."))
    words = re.findall(r"[a-z0-9]+", anyascii(campaign.title).lower()[:_LONGEST_STEM])
    card.files.append(File(f"{'-'.join([*words, 'chronicle'])}.html", html))
    return card
