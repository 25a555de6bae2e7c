"""The largest legal boards."""

import pickle

import pytest

from benchmarks import largest
from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from reports.registry import PRESENTATIONS
from rules.frag.board.level import level_of
from rules.orders import Order
from rules.sniper.board.town import town_of


@pytest.fixture(scope="module", params=[largest.frag, largest.sniper])
def tried(request):
    return loading.try_out(UserFile("largest.toml", request.param()))


def test_loading_and_viewing_a_game_never_reads_its_map(tried):
    rules = tried.setup.rules
    level_of.cache_clear()
    town_of.cache_clear()
    rules.scenario_type.model_validate_json(tried.setup.scenario.model_dump_json())
    state = rules.state_type.model_validate_json(tried.state.model_dump_json())
    seat = rules.pending(state)[0].seat
    view = rules.view(state, seat)
    PRESENTATIONS[rules.game].scenery.pieces(view)
    rules.reveals(state, state)
    rules.plotted(view, seat)
    assert level_of.cache_info().misses == town_of.cache_info().misses == 0


def test_a_view_carries_no_tables_after_its_offers_are_worked_out(tried):
    rules = tried.setup.rules
    seat = rules.pending(tried.state)[0].seat
    view = rules.view(tried.state, seat)
    size = len(pickle.dumps(view))
    moves = [offer for offer in rules.offers(view, seat) if offer.order.verb == "move"]
    assert list(rules.offers_like(view, seat, Order.of("move"))) == moves != []
    assert len(pickle.dumps(view)) < 1.1 * size
