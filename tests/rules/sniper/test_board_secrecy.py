"""With the same dice, unseen men and the enemy's plot change nothing that others receive."""

import random

import pytest

from referee.game import steps
from referee.game.steps import Step
from reports.card import Board as Drawn
from reports.card import plain
from reports.pictures import boards
from reports.pictures.scene import Focus
from reports.sniper import status
from reports.sniper.scene import pieces
from rules.grids.cells import name
from rules.protocol import ALL_SEEING
from rules.refusal import Refusal
from rules.sniper.board import fog
from rules.sniper.board.state import Board, Plot, State, View
from rules.sniper.forces import Side
from rules.sniper.state import Squad
from rules.text.orders import parse
from tests.rules.frag.test_board_secrecy import in_full
from tests.rules.sniper.towns import RULES, STREET, Table, started
from tests.support.contract import SeededDice, play_at_random
from tests.support.harness import serving
from tests.support.phone import all_known_to

LOOKS = ("game status", "game turn", "game board", "roster show", "audit log", "audit export", "audit luck")
TRIES = ("move 1a Q6", "move 1b 2a", "fire 1a 2b", "melee 1a 2c", "move 2a Q6", "do 1a pick up", "camp 1c")
COMPLETIONS = (("fire", "target"), ("melee", "target"), ("move", "to"), ("move", "who"), ("do", "what"))


async def received(database, seed):
    """What Red and an onlooker get while the garrison shifts about in its back rooms, and then Blue's own panel."""
    chooser = random.Random(seed)
    async with serving(database) as server:
        referee, red, blue = await started(server, "block")
        onlooker, answers, words = server.player("onlooker"), [], []
        rooms = chooser.sample(["S5", "T5", "S6", "T6", "S7", "T7"], 2)
        await blue("orders", lines=f"move 2d {rooms[0]} face:W; move 2e {rooms[1]} face:E; do 2a FB; done")
        answers.append(await red("orders", lines="move 1a A6; done"))
        # Whether Blue has plotted at all is a secret too. Either way he sends one command, to keep the nonces alike.
        await blue.tries("orders", lines="camp 2b; do 2c drop; move 2d P6" if seed % 2 else "fire")
        await referee("referee view")
        for person in (red, onlooker):
            answers += [await person.tries("orders", lines=line) for line in TRIES]
            answers += [await person.tries(command) for command in (*LOOKS, "audit verify")]
            words += [await person.completions(command, option) for command, option in COMPLETIONS]
        await blue("done")
        answers.append(await red.tries("game turn"))
        messages = [*server.posts(), *(message for answer in answers for message, _ in answer.parts)]
        return [*[await in_full(message) for message in messages], words], await all_known_to(blue)


async def test_nothing_sent_to_the_enemy_or_an_onlooker_depends_on_a_secret(tmp_path):
    (one, own), (other, other_own) = [await received(tmp_path / f"{seed}.db", seed) for seed in (0, 1)]
    assert own != other_own
    assert sum(file.endswith(".png") for *_, files in one[:-1] for file, _, _ in files) >= 4
    for first, second in zip(one, other, strict=True):
        assert first == second


async def test_how_many_men_had_orders_does_not_show_once_the_turn_is_over(tmp_path):
    seen = []
    for who in ("2d", "2d-e"):
        async with serving(tmp_path / f"{who}.db") as server:
            _, red, blue = await started(server, "block")
            await blue("orders", lines=f"do {who} prone; done")
            answers = [await red("done"), *[await red.tries(command) for command in (*LOOKS, "audit verify")]]
            messages = [*server.posts(), *(message for answer in answers for message, _ in answer.parts)]
            seen.append([await in_full(message) for message in messages])
    assert seen[0] == seen[1]


def test_a_field_added_to_the_board_or_to_a_squad_is_secret_until_the_fog_names_it(monkeypatch):
    class SquadWithPassword(Squad):
        password: str = ""

    class MinedBoard(Board):
        mines: str = ""

    class MinedState(State, MinedBoard):
        pass

    class MinedView(View, MinedBoard):
        pass

    monkeypatch.setattr(fog, "Board", MinedBoard)
    monkeypatch.setattr(fog, "View", MinedView)
    state = MinedState(**dict(Table(STREET, "A1", "Z1").state), mines="K2")
    state.squads[1] = SquadWithPassword(**dict(state.squads[1]), password="swordfish")
    assert fog.view(state, ALL_SEEING).mines == "K2"
    for viewer in ("red", None):
        view = fog.view(state, viewer)
        assert view.mines == ""
        assert "swordfish" not in repr(view.squads)


def shuffled(state, side, chooser):
    """The same as far as `side` can tell: its unseen enemies are elsewhere, and all its enemies have other secrets."""
    state = state.model_copy(deep=True)
    ground = sorted(state.town.cost)
    for man in state.able(side.enemy):
        man.watching, man.stowed, man.spare, man.kills = not man.watching, [], None, man.kills + 1
        state.plots[man.id] = Plot(mission="move", route=(chooser.choice(ground),))
        state.limits[man.id] = chooser.randint(1, 9)
        if man.id not in state.in_sight:
            man.prone, man.gun, state.facings[man.id] = not man.prone, None, chooser.choice(["E", "W"])
            for cell in chooser.sample(ground, len(ground)):
                state.hexes[man.id] = cell
                if not any(state.sees(man, enemy) for enemy in state.able(side)):
                    break
    assert not list(fog.look(state))
    return state


def shown(state, viewer, lines):
    view = RULES.view(state, viewer)
    found = [view.model_dump(), pieces(view), RULES.names(view), RULES.pending(state)]
    for around in (None, *(man.id for man in view.able(viewer)[:1])) if viewer else (None,):
        board = Drawn("sniper", view, Focus(around, viewer))
        found += [boards.as_picture(board), boards.as_text(board)]
    found += [plain(line) for side in Side for line in status.forces(view, side)]
    if viewer:
        found += [*RULES.offers(view, viewer), *RULES.plotted(view, viewer), *map(plain, status.secrets(view))]
        for order in parse(lines):
            try:
                after, events, action = steps.take(RULES, state, Step(seat=viewer, order=order), SeededDice(0))
                found += [events, RULES.view(after, viewer).plots, RULES.chance(view, viewer, action)]
            except Refusal as refusal:
                found.append(str(refusal))
    return found


@pytest.mark.parametrize("scenario", RULES.scenarios)
def test_at_any_turn_of_a_random_game_unseen_men_could_be_anywhere(scenario):
    chooser, moved = random.Random(scenario), 0
    for before, _, state in play_at_random(RULES, RULES.scenarios[scenario], 3, check_every=1000):
        if state.round == before.round:
            continue
        side = chooser.choice(list(Side))
        other = shuffled(state, side, chooser)
        moved += other.hexes != state.hexes
        man, enemy = (chooser.choice(state.able(whose)).id for whose in (side, side.enemy))
        lines = "; ".join(f"{verb} {man} {enemy}" for verb in ("fire", "melee", "move"))
        lines += f"; camp {man}; move {man} {name(state.hexes[enemy])}; move {man[0]} {name(other.hexes[enemy])}"
        for viewer in (side, None):
            assert shown(state, viewer, lines) == shown(other, viewer, lines)
    assert moved
