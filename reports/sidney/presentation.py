"""The Siege of Sidney Street, as Umpire's cards show it."""

from reports.card import TAP_OR_TYPE
from reports.pictures.campaign.style import STREET_PLAN
from reports.presentation import Presentation, Scenery, Summary
from reports.sidney import (  # noqa: F401  (some only register themselves)
    board_panel,
    brief,
    marches,
    odds,
    refereeing,
    scene,
    status,
    summary,
    tabletop_panel,
    wording,
)

SIDNEY = Presentation(
    colour=0xC0392B,
    roster=status.roster,
    situation=status.situation,
    forces=status.forces,
    roster_help="Change the forces with `/roster unit` and `/roster remove`.",
    orders_help={
        "tabletop": (
            (*TAP_OR_TYPE, "`/move`, and `/fire` with `range:` in inches, and any `cover:` or `own_cover:`."),
            "`who:` and `target:` take a unit's name or number, or some of its figures. "
            "Cover is remembered until you change it.",
            "`/move` notes a move. `to:` is any building's name, `up`, `down`, `outside`, or `off` to escape.",
            "`/fire` with `weapon:bomb` lights a bomb, and `building:` names what it would burn. "
            "`/interrupt` shoots the bomber.",
            "`/do what:surrender` gives figures up. `/done` ends your turn.",
        ),
        "board": (
            (*TAP_OR_TYPE, "`/fire` and `/move` (try `to:cover`)."),
            "`who:` takes a unit's name or number, or the labels of some of its figures.",
            "`to:` is a place or a square on the map (add `/2` for upstairs), `up`, `down`, `outside`, `cover`, "
            "`enemy`, or `off` to escape. `face:enemy` turns on the spot.",
            "`/fire` with no target takes each figure's best shot. With `weapon:bomb` it throws, "
            "and its `target:` may be a building.",
            "While deploying, `/do what:snipers` with `who:` picks the snipers.",
        ),
    },
    turn_word="move",
    summary=Summary("Sidney Street", summary.how_to_win, summary.headline, summary.score, summary.news),
    guides={"board": board_panel.GUIDE, "tabletop": tabletop_panel.GUIDE},
    scenery=Scenery(scene.scene, scene.pieces),
    map_style=STREET_PLAN,
    strikes=status.strikes,
    own_names=status.own_names,
)
