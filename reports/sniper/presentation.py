"""Sniper!, as Umpire's cards show it."""

from reports.card import MY_TURN
from reports.presentation import Presentation, Scenery, Summary
from reports.sniper import brief, odds, scene, status, summary, wording  # noqa: F401  (some only register themselves)
from rules.text.spans import InDiscord

SNIPER = Presentation(
    colour=0x2E8B57,
    roster=status.roster,
    situation=status.situation,
    forces=status.forces,
    roster_help="Change the forces with `/roster squad` and `/roster remove`.",
    orders_help={
        "tabletop": (
            "`/fire who:1a target:2a range:10` shoots. Add `cover:` for moving, prone, rubble or opening.",
            "`/move who:1a points:4`, `/melee who:1a target:2a`. `/camp` watches, for `/interrupt` when an "
            "enemy moves.",
            "`/do` takes `FB`, `FB tool`, `PB`, `reload`, `draw pistol`, `prone`, `stand up` and more.",
            "Each man has one mission a turn. The turn ends when both sides are `/done`.",
        ),
        "board": (
            (
                InDiscord("Press ", "Type "),
                MY_TURN,
                " for your own map and report. Plot in secret, then hand in with `/done`.",
            ),
            "`/move who:1a-c to:K7`, `/fire who:1`, `/melee who:1a target:2a`, and `/camp` to watch.",
            "`/do` takes `FB`, `FB tool`, `PB`, `reload`, `draw pistol`, `prone`, `stand up`, `drop` and `clear`.",
            "`/game board around:all` shows the whole town.",
        ),
    },
    turn_word="turn",
    summary=Summary("Sniper!", summary.how_to_win, summary.headline, summary.score, summary.news),
    scenery=Scenery(scene.scene, scene.pieces),
    strikes=status.strikes,
    secrets=status.secrets,
)
