"""The words that Umpire 0.1 stored where there are now codes. Saved games hold them, so they never change."""

DEED_DETAILS = {
    "": None,
    "fixed bayonet": "bayonet_fixed",
    "half done": "half_reloaded",
    "rifle": "R",
    "machine pistol": "MP",
    "automatic rifle": "AR",
    "machine gun": "MG",
    "rocket launcher": "RL",
    "flamethrower": "FT",
    "pistol": "HG",
}
"""In `DeedDone.detail`."""

TABLETOP_MISSIONS = {
    "opportunity fire": "opportunity_fire",
    "hand-to-hand": "melee",
    "FB": "deed",
    "FB tool": "deed",
    "PB": "deed",
    "reload": "deed",
    "draw pistol": "deed",
    "main weapon": "deed",
    "pick up": "deed",
}
"""In `Doing.mission`."""
