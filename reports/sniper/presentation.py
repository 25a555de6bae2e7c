"""Sniper!, as Umpire's cards show it."""

from reports.card import MY_TURN, TAP_OR_TYPE
from reports.presentation import Presentation, Scenery, Summary
from reports.sniper import board_panel, brief, odds, scene, status, summary, tabletop_panel, wording  # noqa: F401  (some only register themselves)
from rules.sniper.state import Skirmish
from rules.text.spans import InDiscord

_DEEDS = "`fix bayonet` (FB), `put away` (PB), `FB tool`, `reload`, `draw pistol`, `prone`, `stand up`"

SNIPER = Presentation(
    colour=0x2E8B57,
    roster=status.roster,
    situation=status.situation,
    forces=status.forces,
    roster_help="Change the forces with `/roster squad` and `/roster remove`.",
    orders_help={
        "tabletop": (
            (*TAP_OR_TYPE, "`/fire`, giving the firer, his target and the range in hexes."),
            "Add `cover:` to a shot if the target is moving, prone, in rubble, or behind a door or window.",
            "`/move` notes a move, and `/melee` strikes hand-to-hand. `/camp` sets a man watching, so that he can "
            "`/interrupt` an enemy's move.",
            f"`/do` takes {_DEEDS} and more.",
            "Each man has one mission a turn. The turn ends when both sides are `/done`.",
        ),
        "board": (
            (
                InDiscord("Press ", "Type "),
                MY_TURN,
                " for your own map. Give your men their orders in secret, then hand them in with `/done`.",
            ),
            "`/move to:objective` advances, `/fire` takes the best shots, `/melee` strikes hand-to-hand, and `/camp` "
            "watches for the enemy. Add `who:` to choose a squad or a man.",
            f"`/do` takes {_DEEDS} and `drop`. `/do what:clear` wipes your plot.",
            "`/game board around:all` shows the whole town.",
        ),
    },
    turn_word="turn",
    summary=Summary("Sniper!", summary.how_to_win, summary.headline, summary.score, summary.news),
    guides={"board": board_panel.GUIDE, "tabletop": tabletop_panel.GUIDE},
    scenery=Scenery(scene.scene, scene.pieces),
    turn_lines=brief.turn_lines,
    strikes=status.strikes,
    own_names=Skirmish.own_names,
    secrets=status.secrets,
)
