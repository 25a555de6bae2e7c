"""Who sees whom, and the view that leaves out the rest."""

from collections.abc import Iterator

from rules.grids.cells import name
from rules.protocol import ALL_SEEING
from rules.sniper.board.state import Board, Dropped, Sighting, State, View
from rules.sniper.events import Spotted
from rules.sniper.forces import Side
from rules.sniper.men import Gun, Man
from rules.sniper.state import Squad


def sighting(state: State, man: Man, turn: int) -> Sighting:
    gun = man.gun
    return Sighting(
        at=state.hexes[man.id],
        facing=state.facings[man.id],
        prone=man.prone,
        weapon=gun.weapon if gun else None,
        bayonet=bool(gun and gun.bayonet),
        holding=man.holding,
        turn=turn,
    )


def look(state: State) -> Iterator[Spotted]:
    """Brings what each side knows up to date. The fallen see nothing, and where they fell is no secret."""
    before = set(state.in_sight)
    sees = state.town.sees
    reds, blues = ([(man, state.hexes[man.id], man.prone) for man in state.able(side)] for side in Side)
    pairs = [(red, blue) for red, a, a_prone in reds for blue, b, b_prone in blues if sees(a, a_prone, b, b_prone)]
    seen = {man.id: man for pair in pairs for man in pair}
    if not state.scenario.fog:
        seen = {man.id: man for side in Side for man in state.able(side)}
    state.in_sight = sorted(seen)
    for man_id in state.in_sight:
        state.sightings[man_id] = sighting(state, seen[man_id], state.round)
    for side in Side if seen.keys() - before else ():
        if new := [man.id for man in state.able(side.enemy) if man.id in seen and man.id not in before]:
            yield Spotted(men=tuple((man, name(state.hexes[man])) for man in new), audience=(side,))


def _as_seen(state: State, man: Man) -> Man:
    """Every hit and blow is seen by both sides, so a man's condition is always known."""
    seen = state.sightings[man.id]
    gun = Gun(weapon=seen.weapon, bayonet=seen.bayonet) if seen.weapon else None
    return Man(id=man.id, condition=man.condition, stunned=man.stunned, gun=gun, holding=seen.holding, prone=seen.prone)


def view(state: State, viewer: str | None) -> View:
    fields = {field: getattr(state, field) for field in Board.model_fields}
    side = Side(viewer) if viewer in tuple(Side) else None
    if viewer == ALL_SEEING or state.result:
        return View.model_construct(**fields, side=side, all_seeing=True, in_sight=list(state.hexes), last_seen={})
    own = {man.id for man in state.men_of(side or "")}
    strangers = [man for squad in state.squads for man in squad.men if man.id not in own]
    # An onlooker is shown only what both sides know, and neither knows what the other remembers.
    shown = {man.id for man in strangers if side or man.id in state.in_sight or not man.able}
    fields |= {
        "squads": [squad if squad.side is side else _squad_as_seen(state, squad, shown) for squad in state.squads],
        "hexes": {
            man: state.hexes[man] if man in own else state.sightings[man].at
            for man in state.hexes
            if man in own | shown
        },
        "facings": {
            man: state.facings[man] if man in own else state.sightings[man].facing
            for man in state.hexes
            if man in own | shown
        },
        "plots": {man: plot for man, plot in state.plots.items() if man in own},
        "limits": {man: limit for man, limit in state.limits.items() if man in own},
        "dropped": _underfoot(state, own),
    }
    last_seen = {
        man.id: state.sightings[man.id].turn for man in strangers if man.able and man.id in shown - set(state.in_sight)
    }
    return View.model_construct(**fields, side=side, all_seeing=False, in_sight=state.in_sight, last_seen=last_seen)


def _squad_as_seen(state: State, squad: Squad, shown: set[str]) -> Squad:
    men = [_as_seen(state, man) if man.id in shown else Man(id=man.id, condition=man.condition) for man in squad.men]
    return squad.model_copy(update={"men": men, "blades": 0, "tools": 0})


def _underfoot(state: State, own: set[str]) -> list[Dropped]:
    standing = {state.hexes[man.id] for man in state.men(own) if man.able}
    return [dropped for dropped in state.dropped if dropped.at in standing]
