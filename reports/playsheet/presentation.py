"""Any playsheet, as Umpire's cards show it."""

from reports.card import TAP_OR_TYPE
from reports.playsheet import panel, rulebook, status, wording
from reports.presentation import Presentation, Summary

PLAYSHEET = Presentation(
    colour=0x8E6E3B,
    roster=status.roster,
    situation=status.situation,
    forces=status.forces,
    roster_help="Change the forces with `/roster troops` and `/roster remove`. `/rules` has the troop types.",
    orders_help={
        "tabletop": (
            (*TAP_OR_TYPE, "`/move`, `/fire`, `/melee` and `/morale`, and `/do` for the sheet's other tests."),
            "`who:` and `target:` take a unit's name or number, or some of its figures. State `range:` and `cover:`.",
            "`with:` lists the modifiers that only you can know of. `/odds test` gives any chance.",
        )
    },
    summary=Summary(None, status.how_to_win, status.headline, status.score, status.news),
    guides={"tabletop": panel.GUIDE},
    strikes=wording.strikes,
    own_names=status.own_names,
    own_topics=rulebook.topics,
    proofs=rulebook.proofs,
)
