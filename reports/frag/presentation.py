"""Frag, as Umpire's cards show it."""

from reports.card import TAP_OR_TYPE
from reports.frag import board_panel, brief, odds, scene, status, summary, tabletop_panel, wording  # noqa: F401  (three register themselves)
from reports.presentation import Presentation, Scenery, Summary

FRAG = Presentation(
    colour=0x8E44AD,
    roster=status.roster,
    situation=status.situation,
    forces=status.forces,
    roster_help="Make your own with `/roster fighter`, and hand out weapons with `/roster give`.",
    orders_help={
        "tabletop": (
            "`/move points:2` spends movement points, and `/fire range:6` attacks. Add `target:` to pick an enemy.",
            "End your turn with a point and an attack unused, and you are camping: `/interrupt range:6` "
            "shoots in someone else's turn. `/camp order:hold` stops me asking.",
            "`/roster give` puts a weapon in play. `/do` plays a gadget, tries a power-up, or picks things up.",
            "`/do what:card …` plays any other card as text, in or out of turn, for the referee to rule on.",
        ),
        "board": (
            (*TAP_OR_TYPE, "`/move to:nearest weapon` and `/fire`."),
            "`/move` also takes a square, several squares in order, a fighter's name, or a direction and a distance.",
            "End your turn with a point and an attack unused, and you are camping. Your secret standing order "
            "shoots for you: `/camp` changes it.",
            "`/do` plays a card or jumps. `/game board around:1` zooms in on fighter 1.",
        ),
    },
    turn_word="round",
    summary=Summary("Frag", summary.how_to_win, summary.headline, summary.score, summary.news),
    guides={"board": board_panel.GUIDE, "tabletop": tabletop_panel.GUIDE},
    scenery=Scenery(scene.scene, scene.pieces),
    look=scene.look,
    strikes=status.strikes,
    secrets=status.secrets,
)
