"""With the same dice, a hand or a standing order that has not fired changes nothing that others receive."""

import json
import re

from rules.frag.board import decks
from tests.rules.frag.boards import ambush
from tests.support.harness import serving, text_of
from tests.support.phone import all_known_to

PROOF = re.compile(r"\b[0-9a-f]{32,64}\b")


async def in_full(message):
    files = [(file.filename, file.description, await file.read()) for file in message.attachments]
    return (
        PROOF.sub("#", text_of(message)),
        json.dumps([row.to_dict() for row in message.components]),
        [(name, alt, data if name.endswith(".png") else PROOF.sub("#", data.decode())) for name, alt, data in files],
    )


async def received(database, monkeypatch, cards, order):
    """What Blue and an onlooker get, and then Red's own panel."""
    deal = decks.draw

    def stacked(state, fighter, deck, dice):
        drawn = deal(state, fighter, deck, dice)
        if fighter.name != "Red":
            return drawn
        state.hands[fighter.id][-1] = cards[deck]
        return drawn.but(card=cards[deck])

    with monkeypatch.context() as patch:
        patch.setattr(decks, "draw", stacked)
        async with serving(database) as server:
            referee, red, blue, onlooker = map(server.player, ("referee", "red", "blue", "onlooker"))
            await ambush(referee, red, blue, **order)
            answers, words = [await blue("move", to="B1")], []
            for person in (blue, onlooker):
                answers += [await person.tries(f"game {what}") for what in ("status", "turn", "board")]
                answers += [await person.tries(command) for command in ("roster show", "help")]
                answers += [await person.tries(f"audit {what}") for what in ("log", "export", "luck", "verify")]
                answers += [await person.tries("do", who="Red", what="play carbine")]
                answers += [await person.tries("camp", who="Red")]
                for command, option in (("do", "what"), ("move", "to"), ("fire", "weapon"), ("camp", "weapon")):
                    words.append(await person.completions(command, option, who="Red"))
                    words.append(await person.completions(command, option))
            answers.append(await blue("done"))
            await red("do", what=f"discard {cards['weapon']}")
            messages = [*server.posts(), *(message for answer in answers for message, _ in answer.parts)]
            return [*[await in_full(message) for message in messages], words], await all_known_to(red)


async def test_hands_and_unfired_orders_are_secret(tmp_path, monkeypatch):
    one, own = await received(
        tmp_path / "one.db", monkeypatch, {"weapon": "Carbine", "gadget": "Medkit"}, {"order": "hold"}
    )
    other, other_own = await received(
        tmp_path / "other.db", monkeypatch, {"weapon": "Power saw", "gadget": "Stim"}, {"min_chance": 100}
    )
    assert ("Medkit" in own, "is hold" in own, "Stim" in other_own, "100%" in other_own) == (True,) * 4
    for first, second in zip(one, other, strict=True):
        assert first == second
