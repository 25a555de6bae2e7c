"""What an undo goes back to."""

from rules.sniper.board import deployment, midgame
from rules.sniper.board.state import State
from rules.sniper.forces import Side


def rewound(earlier: State, now: State) -> State:
    """Gives an earlier state with the secret edits made since, unless a turn or the set-up has been played out."""
    if earlier.round < now.round or earlier.setting_up != now.setting_up:
        return earlier
    state = earlier.model_copy(deep=True)
    for index, squad in enumerate(now.squads[: len(state.squads)]):
        if squad.side in now.sharing:
            state.squads[index] = squad
    # Reinforcements that are taken back take with them their plots, and those against them.
    state.plots = {
        who: plot for who, plot in now.plots.items() if who in state.hexes and (plot.target or who) in state.hexes
    }
    if state.setting_up:
        state.placed = dict(now.placed)
        for side in Side:
            deployment.arrange(state, side)
    midgame.keep_shifts(state, now)
    return state
