import json
import zlib

import pytest

from rules.events import Event
from rules.sidney.board.ruleset import SidneyBoard
from rules.sidney.tabletop.ruleset import SidneyTabletop
from tests.rules.sidney.happened import Happened


class Siege:
    """A game through the real bot, with one person playing both sides and typing the dice.

    The tabletop's ready forces are 1 Gang: 8 pistols, bombs 1g-h. 2 Constables: 6 rifles.
    3 Detectives: 6 pistols, bombs 3e-f. 4 Guards: snipers 4a-b, marksmen 4c-h.
    """

    def __init__(self, player):
        self.player = player
        self.refused = player.refused

    async def __call__(self, command, /, dice=None, **options):
        """Gives what the journal says happened. `last` keeps the bot's answer."""
        if dice:
            await self.player("referee dice", faces=dice)
        return await self.record(self.player(command, **options))

    async def record(self, interaction):
        """Awaits anyone's command or tap, and gives the events that it added to the journal."""
        before = len(self.player.server.entries())
        self.last = await interaction
        entries = self.player.server.entries()[before:]
        return Happened(Event.load(event) for entry in entries for event in entry["events"])

    async def set(self, who, **fields):
        for field, value in fields.items():
            happened = await self("referee set", who=who, field=field, value=str(value))
        return happened

    async def press(self, label):
        return await self.record(self.player.press(self.last, label))

    async def pass_turns(self, turns):
        return await self("orders", lines="; ".join(["done"] * turns))

    async def status(self):
        return await self.player.asks("game status")

    @property
    def state(self):
        """As the bot has stored it."""
        [(stored,)] = self.player.server.sql("SELECT state FROM trails ORDER BY id DESC LIMIT 1")
        fields = json.loads(zlib.decompress(stored))
        rules = SidneyBoard if "spots" in fields else SidneyTabletop
        return rules.state_type.model_validate(fields)

    def figures(self, who):
        state = self.state
        return state.figures(state.pick(who))

    def left(self, unit):
        return len(self.state.unit(unit).standing)

    @property
    def smoke(self):
        return {fire.building: fire.smoke for fire in self.state.fires}


@pytest.fixture
def siege(solo, alice):
    return Siege(alice)
