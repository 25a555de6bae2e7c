import pytest


class Siege:
    """The ready forces, with one person playing both sides and typing the dice.

    1 Gang: 8 pistols, bombs 1g-h. 2 Constables: 6 rifles. 3 Detectives: 6 pistols, bombs 3e-f.
    4 Guards: snipers 4a-b, marksmen 4c-h.
    """

    def __init__(self, player):
        self.player = player
        self.refused = player.refused

    async def __call__(self, command, /, dice=None, **options):
        if dice:
            await self.player("referee dice", faces=dice)
        self.last = await self.player(command, **options)
        return self.last.public

    async def set(self, who, **fields):
        for field, value in fields.items():
            told = await self("referee set", who=who, field=field, value=str(value))
        return told

    async def press(self, label):
        self.last = await self.player.press(self.last, label)
        return self.last.public

    async def pass_turns(self, turns):
        return await self("orders", lines="; ".join(["done"] * turns))

    async def status(self):
        return await self.player.asks("game status")


@pytest.fixture
def siege(solo, alice):
    return Siege(alice)
