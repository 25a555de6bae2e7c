"""Plays a whole board game of each in simcord's preview, 390 px wide, and makes the docs' pictures from them.

`make screenshots` runs it. It fails if a panel is ever taller than a phone's screen.
`python -m tests.screenshots all` does the same for every built-in scenario, and saves nothing.
"""

import asyncio
import io
import random
import sys
import tempfile
from pathlib import Path

from PIL import Image

from cogs.ui import replies
from rules.registry import RULESETS
from tests.support.camera import HEIGHT, BrowserPhone, camera_on, side_by_side
from tests.support.campaigns import order
from tests.support.harness import serving, text_of
from tests.support.phone import play_a_turn
from tests.support.waiting import game

DOCS = Path(__file__).parents[1] / "docs"


class Album:
    """Keeps the best picture of each kind, and the height of the tallest panel."""

    def __init__(self, camera):
        self.camera = camera
        self.pictures, self._worth = {}, {}
        self.tallest = self.screens = 0

    def _beats(self, kind, worth):
        is_better = worth > self._worth.get(kind, 0)
        if is_better:
            self._worth[kind] = worth
        return is_better

    async def watch(self, phone):
        self.screens += 1
        height = await self.camera.panel_height()
        if height > HEIGHT:
            print(f"{height} px:\n{phone.text}")
        self.tallest = max(self.tallest, height)
        kind = "first page" if "Status" in phone.buttons else "move" if phone.chosen("Go to") else "other"
        if kind != "other" and self._beats(kind, min(3, game(phone.player.server).state.round)):
            self.pictures[kind] = await self.camera.panel()

    async def after_a_turn(self, server):
        *_, card, hand_over = server.posts()
        dice = text_of(card).count("[")
        if hand_over.content and hand_over.attachments and dice < 12 and self._beats("turn", dice):
            self.pictures["turn"] = await self.camera.messages(2)
            self.pictures["board"] = Image.open(io.BytesIO(await hand_over.attachments[0].read()))


async def by_advice(phone, watch):
    await phone.open()
    while phone.panels:
        for label in ("Suggest", "Confirm"):
            await watch(phone)
            await phone.tap(label)


async def played(key, scenario, scale):
    """Plays against the computer, by the player's own taps and by the veteran's advice in turn."""
    with tempfile.TemporaryDirectory() as folder:
        async with serving(Path(folder) / "umpire.db") as server:
            server.env.backend.bot_user.name = "Umpire"
            ann, chance = server.player("ann"), random.Random(1)
            async with camera_on(server, ann, scale=scale) as camera:
                await ann("game new", game=key, scenario=scenario)
                phone, album = BrowserPhone(ann, camera), Album(camera)
                album.pictures["lobby"] = await camera.messages(1)
                await phone.press("Add the computer")
                await phone.press("Start")
                while game(server).pending:
                    if game(server).state.round % 2:
                        await play_a_turn(phone, chance, album.watch, orders=3)
                    else:
                        await by_advice(phone, album.watch)
                    await album.after_a_turn(server)
                print(f"{key} {scenario}: {album.screens} screens, the tallest {album.tallest} px", flush=True)
                return album


async def campaign_pictures(scale):
    """Plays a turn of a campaign against the computer. Gives a turn's post, the orders panel and the chronicle."""
    with tempfile.TemporaryDirectory() as folder:
        async with serving(Path(folder) / "umpire.db") as server:
            server.env.backend.bot_user.name = "Umpire"
            ann = server.player("ann")
            lobby = await ann("campaign new", game="sniper", kind="map")
            await ann.press(lobby, "Join Fusiliers")
            await ann.press(lobby, "Add the computer")
            await ann("campaign start")
            async with camera_on(server, ann, scale=scale) as camera:
                phone = await order(ann, "Railhead", "Hold")
                panel = await camera.panel()
                await phone.tap("Hold")
                await server.env.settle()
                post = await camera.messages(1)
                [page] = (await (await ann.tries("campaign chronicle")).files()).values()
                return post, panel, await camera.page_from(page.decode(), "#turn-1")


def save(name, *pictures):
    side_by_side(pictures).quantize(256, dither=Image.Dither.NONE).save(DOCS / name, optimize=True)


async def main(every_scenario):
    replies._PATIENCE = 15  # a browser keeps the machine busy
    albums = {}
    for (key, _), rules in RULESETS.items():
        for scenario in list(rules.scenarios)[: None if every_scenario else 1] if rules.has_board else ():
            albums[scenario] = await played(key, scenario, scale=1 if every_scenario else 1.5)
    if not every_scenario:
        frag, sidney, sniper = (album.pictures for album in albums.values())
        save("phones.png", sidney["turn"], frag["first page"], sniper["move"])
        save("panel.png", sidney["first page"], sidney["move"], sniper["first page"])
        save("channel.png", frag["lobby"], frag["turn"])
        save("sidney-street.png", sidney["board"])
        save("campaign.png", *await campaign_pictures(scale=1.5))
    if max(album.tallest for album in albums.values()) > HEIGHT:
        sys.exit(f"A panel was over {HEIGHT} px tall.")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] == ["all"]))
