"""What the tabletop keeps from the enemy: who is watching.

To everyone else, a man who is set to watch has had his panic check by `/morale`, and has not stated his mission.
"""

from rules.protocol import ALL_SEEING
from rules.sniper.tabletop.state import State, View


def view(state: State, viewer: str | None) -> View:
    """Gives what a side knows, or for any other viewer what both sides do. Once the game is over that is all."""
    everything = viewer == ALL_SEEING or state.result
    hidden = [who for who in state.unannounced if not everything and state.squad(who).side != viewer]
    known = state.model_copy(deep=True) if hidden else state
    for who in hidden:
        known.man(who).watching = False
        known.unannounced.remove(who)
        if who in known.doing and known.doing[who].mission == "watch":
            known.doing[who].mission = None
    return View.model_construct(**vars(known))
