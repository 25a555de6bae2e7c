"""With the same dice, what one team and the referee do in secret changes nothing that anyone else receives."""

import random

import pytest

from tests.referee.game.test_teams import sniper_teams
from tests.rules.frag.test_board_secrecy import in_full
from tests.rules.sniper.test_board_secrecy import COMPLETIONS, LOOKS, TRIES
from tests.support.harness import opening, serving
from tests.support.phone import Phone, all_known_to

BACK_ROOMS = ["S5", "T5", "S6", "T6", "S7", "T7"]
WORDS = ["cellar", "attic", "yard", "stairs", "roof"]


async def seen_by(server, people):
    """All that the channel shows, and that these people get by asking."""
    answers, words = [], []
    for person in people:
        answers += [await person.tries(command) for command in LOOKS]
        answers += [await person.press(Phone(person).card_with("Read it"), "Read it")]
        words += [await person.completions(command, option) for command, option in COMPLETIONS]
        if person is people[0]:
            answers += [await person.tries("orders", lines=line) for line in TRIES]
    messages = [*server.posts(), *(message for answer in answers for message, _ in answer.parts)]
    return [*[await in_full(message) for message in messages], words]


async def on_the_board(server, chance):
    referee, red, rose, blue, bell = await sniper_teams(server, scenario="block", switches="secret_setup:on")
    await referee("game start")
    *rooms, spare = chance.sample(BACK_ROOMS, 6)
    for player, man, room in zip((blue, blue, blue, bell, bell), "abcde", rooms, strict=True):
        await player("move", who=f"2{man}", to=room, face=chance.choice(["E", "W"]))
    for player in (red, rose, blue, bell):
        await player("done")
    await referee("referee place", who=f"2{chance.choice('abcde')}", to=spare)
    await referee("referee whisper", seat="Blue", text=" ".join(chance.sample(WORDS, 2)))
    await blue("orders", lines=f"camp 2{chance.choice('abc')}")
    await bell("do", who=f"2{chance.choice('de')}", what="prone")
    await bell("game undo")
    await bell("do", who=f"2{chance.choice('de')}", what="drop")
    return await seen_by(server, [red, rose, server.player("onlooker")]), await all_known_to(blue)


async def on_the_tabletop(server, chance):
    referee, ann, bob, bea = map(server.player, ("ref", "ann", "bob", "bea"))
    await opening(referee)
    for player, side in ((ann, "Anarchists"), (bob, "Authorities"), (bea, "Authorities")):
        await player("game join", seat=side)
    await referee("game start")
    whisper, *plots = chance.sample(WORDS, 3)
    await referee("referee whisper", seat="Authorities", text=whisper)
    for player, plot in zip((bob, bea), plots, strict=True):
        await player("game plot", text=plot)
    own = await bea.press(Phone(bea).card_with("Read it"), "Read it")
    return await seen_by(server, [ann, server.player("onlooker")]), own.private


@pytest.mark.parametrize("play", [on_the_board, on_the_tabletop])
async def test_nothing_sent_to_the_other_team_depends_on_a_secret(tmp_path, play):
    games = []
    for seed in range(2):
        async with serving(tmp_path / f"{seed}.db") as server:
            games.append(await play(server, random.Random(seed)))
    (one, own), (other, other_own) = games
    assert own != other_own
    for first, second in zip(one, other, strict=True):
        assert first == second
