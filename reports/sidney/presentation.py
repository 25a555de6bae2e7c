"""The Siege of Sidney Street, as Umpire's cards show it."""

from reports.card import TAP_OR_TYPE
from reports.presentation import Presentation, Scenery, Summary
from reports.sidney import odds, scene, status, summary, wording  # noqa: F401  (odds and wording register themselves)

SIDNEY = Presentation(
    colour=0xC0392B,
    roster=status.roster,
    situation=status.situation,
    forces=status.forces,
    roster_help="Change the forces with `/roster unit` and `/roster remove`.",
    orders_help={
        "tabletop": (
            "`/fire who:1 target:2 range:6` shoots. Add `cover:` and `own_cover:` when they change.",
            "`/move who:1a-d to:Rising Sun` notes a move. `to:` is a building, `up`, `down`, `outside`, "
            "or `off` to escape.",
            "`/fire weapon:bomb range:4 building:Rising Sun` lights a bomb, and `/interrupt` shoots the bomber.",
            "`/do what:surrender` gives figures up. `/done` ends your turn.",
        ),
        "board": (
            (*TAP_OR_TYPE, "`/move who:1 to:Rising Sun` and `/fire who:1`."),
            "`to:` is a square (`K7`, or `K7/2` upstairs), a place, `up`, `down`, `outside`, `cover`, `enemy`, "
            "or `off` to escape. `face:` turns.",
            "`/fire` with no target takes each figure's best shot. `/fire weapon:bomb target:Rising Sun` throws.",
            "While deploying, `/do what:snipers who:4a-d` picks the snipers.",
        ),
    },
    turn_word="move",
    summary=Summary("Sidney Street", summary.how_to_win, summary.headline, summary.score, summary.news),
    scenery=Scenery(scene.scene, scene.pieces),
    strikes=status.strikes,
)
