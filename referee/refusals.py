"""Refusals that several parts of the referee give."""

from rules.text.spans import Command, InDiscord

NO_GAME = ("No game is running", InDiscord(" in this channel"), ". Start one with ", Command("game new"), ".")
NOT_STARTED = ("The game has not started. ", InDiscord("Press Start, or use ", "Type "), Command("game start"), ".")
IN_THREADS = (
    "This channel has a campaign, whose battles are fought in threads. ",
    Command("game list"),
    " shows yours.",
)
NO_CAMPAIGN = ("No campaign is running in this channel. Start one with ", Command("campaign new"), ".")
