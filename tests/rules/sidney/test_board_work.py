"""The work done is no bigger than the job, and what is kept of it is bounded."""

import pickle

import pytest

from reports.sidney.scene import pieces
from rules.grids.paths import Routes
from rules.orders import Order
from rules.scenario import revised
from rules.sidney.board import aiming, offers, shooting
from rules.sidney.board.memory import MAPS, POSITIONS, Memory
from rules.sidney.board.street import Street as Ground
from rules.sidney.forces import Side
from tests.rules.sidney.streets import RULES, SIEGE, Street, Table, TypedDice


def test_loading_a_game_and_asking_what_it_waits_for_reads_no_map(monkeypatch):
    stored, lobby = Street("A10", "F10").state.model_dump_json(), SIEGE.model_dump_json()
    MAPS.forget()
    monkeypatch.delattr(Ground, "__init__")
    RULES.scenario_type.model_validate_json(lobby)
    state = RULES.state_type.model_validate_json(stored)
    view = RULES.view(state, None)
    assert RULES.pending(state)
    assert pieces(view).tokens
    assert "Rising Sun" in RULES.names(view)
    assert not RULES.reveals(state, state)


def test_a_pickled_state_holds_nothing_of_the_maps_tables():
    state = Street("A10", "F10").state
    before = pickle.dumps(state)
    assert list(RULES.offers(RULES.view(state, None), "anarchists"))
    assert pickle.dumps(state) == before


@pytest.mark.parametrize("lines", ["move 1a B12", "move 1 face:N", "move 1 off", "fire 1"])
def test_an_order_leaves_the_state_before_it_alone(lines):
    street = Street("A10 A11", "F10")
    street.state.have_fired = list(Side)
    before, stored = street.state, street.state.model_dump_json()
    street(lines, "6")
    assert before.model_dump_json() == stored != street.state.model_dump_json()


@pytest.mark.parametrize("played", [Table, lambda: Street("A10", "F10", "F12")])
@pytest.mark.parametrize("verb", ["fire", "move"])
def test_offers_like_gives_the_offers_for_that_verb_and_unit(played, verb):
    played = played()
    played("done")
    view = played.rules.view(played.state, None)
    every = [offer for offer in played.rules.offers(view, "authorities") if offer.order.verb == verb]

    def like(who):
        return list(played.rules.offers_like(view, "authorities", Order.of(verb, who=who)))

    assert like(None) == every
    assert like("2a") == [offer for offer in every if offer.order.get("who") == "2"] != []
    assert like("1") == like("nobody") == []


def test_offers_of_moves_work_out_no_volley(monkeypatch):
    monkeypatch.delattr(shooting, "chances")
    assert list(RULES.offers_like(RULES.view(Street("A10", "F10").state, None), "anarchists", Order.of("move")))


def test_places_too_far_to_be_offered_are_still_completed():
    places = {f"Post {letter}": f"{letter}18" for letter in "ABCDEFGHIJKLMNOPQRST"}
    state, _ = RULES.setup(revised(SIEGE, places=places), TypedDice(""))
    state.deploying = []
    view = RULES.view(state, None)
    offered = {offer.order.get("to") for offer in offers.offers(view, "anarchists", Order.of("move"))}
    assert set() < offered & places.keys() < places.keys()
    assert places.keys() <= set(RULES.words(view, "anarchists", Order.of("move"), "to"))


def test_a_search_that_goes_by_stages_finds_what_a_whole_one_does():
    street = SIEGE.street
    POSITIONS.forget()
    distances = street.distances_to(street.exits)
    assert distances.get(min(street.exits)) == 0
    assert POSITIONS.items < len(street.spots)
    whole = Routes(street.exits, street._steps_and_flights.__getitem__).cost
    assert [(spot, distances.get(spot)) for spot in distances] == list(whole.items())


@pytest.mark.parametrize("here", [(0, 0, 1), (5, 6, 2), (23, 9, 1)])
def test_spots_come_nearest_first(here):
    spots = SIEGE.street.spots
    assert list(aiming.nearest_first(here, spots)) == sorted((aiming.apart(here, spot), spot) for spot in spots)


def test_a_memory_is_bounded_by_the_size_of_its_answers():
    asked = []

    @Memory(100).remembered
    def numbers(count):
        asked.append(count)
        return tuple(range(count))

    for count in (40, 41, 40, 42, 40):
        assert len(numbers(count)) == count
    assert asked == [40, 41, 42, 40]
