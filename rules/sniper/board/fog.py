"""Who sees whom, and the view that holds only that.

A view is built field by field, so whatever is added to the state stays secret until it is named here.
"""

from collections.abc import Iterator

from rules.grids.cells import name
from rules.grids.traces import Traces
from rules.protocol import ALL_SEEING
from rules.sniper.board.state import Board, Dropped, Sighting, State, View
from rules.sniper.events import Spotted
from rules.sniper.forces import Side
from rules.sniper.men import Gun, Man
from rules.sniper.state import Squad


def note_sighting(state: State, man: Man, turn: int) -> None:
    """Lets a man's enemies know him as he is now."""
    state.sightings[man.id] = Sighting(
        at=state.hexes[man.id],
        facing=state.facings[man.id],
        prone=man.prone,
        weapon=man.weapon,
        bayonet=man.gun is not None and man.gun.bayonet,
        holding=man.holding,
        turn=turn,
    )


def look(state: State) -> Iterator[Spotted]:
    """Brings what each side knows up to date, and tells it of the enemies who have just come in sight."""
    if state.setting_up:
        return
    seen = _seen_by_an_enemy(state)
    newly_seen = seen - set(state.in_sight)
    state.in_sight = sorted(seen)
    for man in state.men(state.in_sight):
        note_sighting(state, man, state.round)
    if not newly_seen:
        return
    for side in Side:
        spotted = [man.id for man in state.able(side.enemy) if man.id in newly_seen]
        if spotted:
            yield Spotted(men=tuple((who, name(state.hexes[who])) for who in spotted), audience=(side,))


def _seen_by_an_enemy(state: State) -> set[str]:
    """Gives the able men whom an able enemy can see. The fallen see nothing, and where they fell is no secret."""
    if not state.scenario.fog:
        return {man.id for man in state.everyone if man.able}
    town = state.town
    unasked = {side: {man.id: man for man in state.able(side)} for side in Side}
    seen: set[str] = set()
    # Sight is mutual, so nobody need look who is seen already, or whose enemies have all looked.
    # In the open, one look from each side finds nearly everyone.
    for man in (*state.able(Side.BLUE)[:1], *state.able(Side.RED), *state.able(Side.BLUE)[1:]):
        side = state.side_of(man)
        enemies = unasked[side.enemy].values()
        if man.id in seen or not enemies:
            continue
        del unasked[side][man.id]
        view = town.seen_from(state.hexes[man.id], man.prone)
        for enemy in enemies:
            if town.masks.has(view, state.hexes[enemy.id]) and state.sees(man, enemy):
                seen |= {man.id, enemy.id}
    return seen


def view(state: State, viewer: str | None) -> View:
    """Gives what a side knows, or for any other viewer what both sides do. Once the game is over that is all."""
    side = Side(viewer) if viewer in tuple(Side) else None
    if viewer == ALL_SEEING or state.result:
        return _without_fog(state, side)
    return _through_fog(state, side)


def _without_fog(state: State, side: Side | None) -> View:
    everything = {field: getattr(state, field) for field in Board.model_fields}
    return View.model_construct(**everything, side=side, all_seeing=True, in_sight=list(state.hexes), last_seen={})


def _through_fog(state: State, side: Side | None) -> View:
    own = {man.id for man in state.men_of(side)} if side else set()
    sightings = _known_sightings(state, side)
    hexes = {}
    facings = {}
    last_seen = {}
    for man in state.everyone:
        if man.id in own:
            hexes[man.id] = state.hexes[man.id]
            facings[man.id] = state.facings[man.id]
        elif sighting := sightings.get(man.id):
            hexes[man.id] = sighting.at
            facings[man.id] = sighting.facing
            if man.able and man.id not in state.in_sight:
                last_seen[man.id] = sighting.turn
    return View.model_construct(
        side=side,
        all_seeing=False,
        # Known to everyone.
        format=state.format,
        scenario=state.scenario,
        tables=state.tables,
        side_names=state.side_names,
        turn_limit=state.turn_limit,
        round=state.round,
        result=state.result,
        markers=state.markers,
        sharing=state.sharing,
        setting_up=state.setting_up,
        finished=state.finished,
        in_sight=state.in_sight,
        free_deeds_linger=state.free_deeds_linger,
        # The viewer's own men as they are, and the others as they were seen.
        squads=[squad if squad.side is side else _squad_as_seen(squad, sightings) for squad in state.squads],
        hexes=hexes,
        facings=facings,
        last_seen=last_seen,
        # The viewer's own men only.
        plots={who: plot for who, plot in state.plots.items() if who in own},
        limits={who: limit for who, limit in state.limits.items() if who in own},
        halted={who: why for who, why in state.halted.items() if who in own},
        scattered={who: cell for who, cell in state.scattered.items() if who in own},
        placed={who: placing for who, placing in state.placed.items() if who in own},
        dropped=_underfoot(state, own),
        traces=Traces(shots=state.traces.shots, legs=tuple(leg for leg in state.traces.legs if leg.who in own)),
    )


def _known_sightings(state: State, side: Side | None) -> dict[str, Sighting]:
    """Gives the sightings that a side has of its enemies.

    An onlooker has only those that both sides know of, and neither knows what the other remembers.
    """
    if side:
        known = state.men_of(side.enemy)
    else:
        known = [man for man in state.everyone if man.id in state.in_sight or not man.able]
    return {man.id: state.sightings[man.id] for man in known if man.id in state.sightings}


def _squad_as_seen(squad: Squad, sightings: dict[str, Sighting]) -> Squad:
    men = [_man_as_seen(man, sightings.get(man.id)) for man in squad.men]
    return Squad(id=squad.id, name=squad.name, side=squad.side, kind=squad.kind, broken=squad.broken, men=men)


def _man_as_seen(man: Man, sighting: Sighting | None) -> Man:
    """Gives a man as he was last seen. Both sides see every hit and blow, so his condition is always known."""
    if sighting is None:
        return Man(id=man.id, name=man.name, condition=man.condition)
    gun = Gun(weapon=sighting.weapon, bayonet=sighting.bayonet) if sighting.weapon else None
    return Man(
        id=man.id,
        name=man.name,
        condition=man.condition,
        stunned=man.stunned,
        gun=gun,
        holding=sighting.holding,
        prone=sighting.prone,
    )


def _underfoot(state: State, own: set[str]) -> list[Dropped]:
    """Gives the dropped guns that lie in the hexes of the viewer's able men."""
    occupied = {state.hexes[man.id] for man in state.men(own) if man.able}
    return [dropped for dropped in state.dropped if dropped.at in occupied]
