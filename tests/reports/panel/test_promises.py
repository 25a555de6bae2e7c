"""Over seeded games: any legal destination is four taps away, and what the panel draws is what then happens."""

import random

import pytest

from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.people import Person
from referee.game.record import Game, Seat, Stage
from referee.game.steps import Step
from reports import button_ids as ids
from reports.panel.pages import screen_for
from reports.panel.panel import find_tap, panel_for
from reports.panel.picks import Picks
from rules.grids.cells import name
from rules.orders import Order
from rules.refusal import Refusal
from rules.sidney.board.street import spot_name
from tests.support.midgame import mid_game

POSITIONS = [
    *(("frag", scenario, decisions) for scenario in ("foundry", "reactor", "airlock") for decisions in (0, 7)),
    *(("sidney", scenario, decisions) for scenario in ("siege", "raid") for decisions in (0, 2, 5, 8)),
    *(("sniper", scenario, decisions) for scenario in ("patrol", "block", "ambush") for decisions in (1, 5)),
]


class Panel:
    """A panel with no Discord: each control is followed by its id, as a press would be."""

    def __init__(self, key, scenario, decisions):
        self.rules, state = mid_game(key, scenario, decisions)
        self.seat = self.rules.pending(state)[0].seat
        someone = Person(id="1", name="ann")
        others = [decision.seat for decision in self.rules.pending(state)[1:]]
        seats = [Seat(id=self.seat, name="Mine", player=someone), *(Seat(id=each, name=each) for each in others)]
        self.game = Game(game=key, mode="board", scenario_name="", referee=someone, stage=Stage.RUNNING, seats=seats)
        self.game.id, self.game.started, self.game.state = 999_999, True, state
        self.show(Picks())

    def show(self, picks):
        self.picks, self.panel = picks, panel_for(self.game, self.seat, picks, [], [])
        self.buttons = {button.label: button for row in self.panel.rows for button in row if button.enabled}

    def options(self, title):
        return [option for select in self.panel.selects if select.title.startswith(title) for option in select.options]

    def tap(self, *labels):
        self.show(Picks.read(next(self.buttons[label] for label in labels if label in self.buttons).id.picks))

    def pick(self, title, wanted):
        self.show(Picks.read(next(option.value for option in self.options(title) if wanted(option))))

    def confirm(self):
        button = self.buttons["Confirm"].id
        return self.after(*find_tap(self.game, self.seat, Picks.read(button.picks), button.digest).orders)

    def after(self, *orders):
        state = self.game.state
        for order in orders:
            state = steps.take(self.rules, state, Step(seat=self.seat, order=order), SeededDice("1")).state
        return state

    @property
    def drawn(self):
        return {plan.token.label: plan.token for plan in self.panel.illustration.focus.overlays.plans}


def figures_of(panel):
    state = panel.game.state
    if panel.game.game == "frag":
        return [None]
    return [each.id for each in (state.standing if panel.game.game == "sidney" else state.able)(panel.seat)]


def legal_destinations(panel, who, chance):
    """Tries cells by the typed order itself, so that the panel's own idea of reach plays no part."""
    state = panel.game.state
    if panel.game.game == "sidney":
        x, y, _ = state.spots[who]
        cells = [spot_name(spot) for spot in sorted(state.street.spots) if max(abs(spot[0] - x), abs(spot[1] - y)) < 6]
    else:
        cells = [name(cell) for cell in sorted(state.level.open if who is None else state.town.cost)]
    for cell in chance.sample(cells, min(60, len(cells))):
        try:
            after = panel.after(Order.of("move", who=who, to=cell))
        except Refusal:
            continue
        if panel.game.game != "sidney" or spot_name(after.spots[who]) == cell != spot_name(state.spots[who]):
            yield cell


def check_preview_came_true(panel):
    drawn, after = panel.drawn, panel.confirm()
    assert drawn
    match panel.game.game:
        case "frag":
            [(who, token)] = drawn.items()
            interrupted = after.traces.shots != panel.game.state.traces.shots or after.asked
            assert after.squares.get(who) == token.cell or interrupted or not after.fighter(who).alive
        case "sidney":
            bearings = dict(zip(("N", "NE", "E", "SE", "S", "SW", "W", "NW"), range(0, 360, 45), strict=True))
            for who, token in drawn.items():
                assert (after.spots[who], bearings[after.facings[who]]) == ((*token.cell, token.floor), token.facing)
            assert {who for who, spot in after.spots.items() if spot != panel.game.state.spots[who]} <= drawn.keys()
        case "sniper":
            ended = unopposed_turn(panel, after)
            assert {who: ended.hexes[who] for who in drawn} == {who: token.cell for who, token in drawn.items()}


class NoPanic(SeededDice):
    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        return [throw.but(faces=(6,) * count) for throw in super().throw(purpose, count, sides, sealed=sealed)]


def unopposed_turn(panel, state):
    """Plays the turn out with sixes, on which nobody panics or hits, and with the enemy stood out of the way."""
    state = state.model_copy(deep=True)
    enemies = [man.id for man in state.everyone if state.side_of(man) != panel.seat]
    state.plots = {who: plot for who, plot in state.plots.items() if who not in enemies}
    on_routes = {cell for plot in state.plots.values() for cell in plot.route} | set(state.hexes.values())
    state.hexes |= dict(zip(enemies, sorted(set(state.town.cost) - on_routes, reverse=True), strict=False))
    for decision in panel.rules.pending(state):
        state = steps.take(panel.rules, state, Step(seat=decision.seat, order=Order.of("done")), NoPanic("1")).state
    return state


@pytest.mark.parametrize(("key", "scenario", "decisions"), POSITIONS)
def test_any_legal_destination_takes_four_taps_and_ends_as_drawn(key, scenario, decisions):
    panel, chance, tried = Panel(key, scenario, decisions), random.Random(decisions), 0
    for who in chance.sample(figures_of(panel), min(2, len(figures_of(panel)))):
        for cell in list(legal_destinations(panel, who, chance))[:4]:
            panel.show(Picks(who=who or ""))
            panel.tap("Move", "Place")
            column = cell.split("/")[0].rstrip("0123456789")
            panel.pick("Or a column", lambda option: option.label == column)  # noqa: B023
            panel.pick("and a row", lambda option: Picks.read(option.value).cell == cell)  # noqa: B023
            check_preview_came_true(panel)
            tried += 1
    assert tried


@pytest.mark.parametrize(("key", "scenario", "decisions"), POSITIONS)
def test_each_pin_is_on_the_picture_and_a_whole_unit_ends_as_drawn(key, scenario, decisions):
    panel = Panel(key, scenario, decisions)
    panel.tap("Move", "Place")
    pins, cells = panel.options("Go to"), panel.panel.illustration.focus.overlays.pins
    assert 0 < len(pins) == len(cells) <= 9
    for number, (pin, cell) in enumerate(zip(pins, cells, strict=True), 1):
        panel.show(Picks.read(pin.value))
        assert pin.label.startswith(f"📍{number} ") and cell in [token.cell for token in panel.drawn.values()]
        check_preview_came_true(panel)


@pytest.mark.parametrize(("key", "scenario", "decisions"), POSITIONS)
def test_wandering_finds_no_control_that_is_too_long_or_would_be_refused(key, scenario, decisions):
    panel, chance, confirmed = Panel(key, scenario, decisions), random.Random(decisions), 0
    for _ in range(30):
        controls = [*panel.buttons.values(), *panel.panel.selects]
        options = [option for select in panel.panel.selects for option in select.options]
        assert len({str(control.id) for control in controls}) == len(controls)
        assert all(
            len(str(control.id)) <= ids.LONGEST and ids.parse(str(control.id)) == control.id for control in controls
        )
        for tap in screen_for(panel.game, panel.seat, panel.picks)[0].buttons:
            confirmed += bool(tap.orders and panel.after(*tap.orders[:1]))
        shows = [button.id.picks for button in panel.buttons.values() if isinstance(button.id, ids.Show)]
        values = [option.value for option in options if not option.value.isdecimal()]
        panel.show(Picks.read(chance.choice(values if values and chance.random() < 0.5 else shows)))
    assert confirmed


def test_a_preview_does_not_depend_on_where_an_unseen_enemy_is():
    panels = [Panel("sniper", "block", 2) for _ in range(2)]
    state = panels[1].game.state
    unseen = [man.id for man in state.everyone if state.side_of(man) != panels[1].seat and man.id not in state.in_sight]
    on_his_way = panels[1].after(Order.of("move", who="1a", to="objective")).plots["1a"].route
    state.hexes |= dict(zip(unseen, on_his_way, strict=False))
    assert unseen
    for panel in panels:
        panel.tap("Move")
        panel.pick("Go to", lambda option: "objective" in option.label)
    assert panels[0].panel == panels[1].panel


def test_the_longest_picks_fit_in_an_id():
    group = f"{(1 << 100) - 1:x}"
    picks = Picks("fire", "24cv", group, "24cv", "999", "", "marksm", "abcdef", "abcdef", own_cover="abcdef")
    assert len(str(ids.Act(game_id=999_999, seat=5, digest="abcdef", picks=str(picks)))) <= ids.LONGEST
