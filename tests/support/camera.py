"""Looking at a channel through simcord's preview, in a browser as narrow as a phone."""

import io
import shutil
from contextlib import asynccontextmanager

from PIL import Image
from playwright.async_api import async_playwright
from simcord.backend.cdn import CDN_BASE

from reports.pictures.dice import die_picture
from tests.support.phone import Phone

WIDTH, HEIGHT = 390, 720
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_PANEL = ".channel-message:has(.components-v2)"
_TO_THE_END = "document.getElementById('channel-timeline').scrollTop = 1e9"
_PICTURES_LOADED = """() => [...document.querySelectorAll('.component-gallery, .attachment-media')]
    .slice(-2).every(box => [...box.querySelectorAll('img')].some(image => image.naturalWidth))"""


class Camera:
    def __init__(self, preview, page):
        self._preview, self.page = preview, page

    async def _refresh(self):
        await self._preview.refresh()
        await self.page.reload()
        await self.page.wait_for_selector(".channel-message")
        await self.page.evaluate(_TO_THE_END)
        await self.page.wait_for_function(_PICTURES_LOADED)
        await self.page.wait_for_timeout(200)
        await self.page.evaluate(_TO_THE_END)

    async def messages(self, count=1):
        """A picture of the channel's last messages."""
        await self._refresh()
        boxes = [await each.bounding_box() for each in (await self.page.locator(".channel-message").all())[-count:]]
        return await self._clipped(boxes[0], boxes[-1])

    async def panel(self):
        """A picture of the open panel."""
        await self._refresh()
        box = await self.page.locator(_PANEL).last.bounding_box()
        return await self._clipped(box, box)

    async def page_from(self, html, selector):
        """A picture of one screen of an HTML file, from an element down. It leaves the preview for good."""
        await self.page.goto("about:blank")
        await self.page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
        await self.page.set_content(html)
        await self.page.locator(selector).evaluate("element => element.scrollIntoView()")
        return Image.open(io.BytesIO(await self.page.screenshot())).convert("RGB")

    async def panel_height(self):
        await self.page.wait_for_function(_PICTURES_LOADED)
        return round((await self.page.locator(_PANEL).last.bounding_box())["height"])

    async def _clipped(self, first, last):
        top = max(first["y"], (await self.page.locator("#channel-timeline").bounding_box())["y"])
        clip = {"x": first["x"], "y": top, "width": WIDTH, "height": last["y"] + last["height"] - top}
        return Image.open(io.BytesIO(await self.page.screenshot(clip=clip))).convert("RGB")


class BrowserPhone(Phone):
    """Taps by clicking in the browser."""

    def __init__(self, player, camera):
        super().__init__(player)
        self._page = camera.page

    def _drawn(self, message):
        return self._page.locator(f'.channel-message[data-message-id="{message.id}"]')

    async def _click(self, control):
        async with self._page.expect_response(lambda response: response.url.endswith("/action")) as answer:
            await control.click()
        await (await answer.value).finished()
        await self._page.wait_for_timeout(250)
        await self._page.evaluate(_TO_THE_END)

    async def press(self, label):
        await self._click(self._drawn(self.card_with(label)).get_by_role("button", name=label, exact=True))

    async def tap(self, label):
        await self._click(self._drawn(self.panel).get_by_role("button", name=label, exact=True))

    async def _select(self, menu, values):
        panel = self._drawn(self.panel)
        await panel.get_by_role("combobox", name=menu.placeholder, exact=True).click()
        await self._click(panel.locator(f'.select-option[data-value="{values[0]}"]'))


@asynccontextmanager
async def camera_on(server, player, channel=None, scale=1):
    bot = server.env.bot
    bot.symbols.commands = {}  # the preview cannot draw a link to a command, so it gets the plain form
    emojis = server.env.backend.application_emojis.values()
    dice = {f"{CDN_BASE}/emojis/{emoji.id}.png": ("die.png", die_picture(int(emoji.name[-1]))) for emoji in emojis}
    size = {"display": "fixed", "width": WIDTH, "height": 2 * HEIGHT + 200}
    preview = server.env.preview(
        channel or server.channel, viewers=[player.actor], layout="channel", assets=dice, **size
    )
    async with preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        page = await browser.new_page(
            viewport={"width": WIDTH + 60, "height": 2 * HEIGHT + 400}, device_scale_factor=scale
        )
        await page.goto(preview.url)
        yield Camera(preview, page)
        await browser.close()


def side_by_side(pictures, gap=12):
    sheet = Image.new("RGB", (sum(p.width + gap for p in pictures) - gap, max(p.height for p in pictures)), "#1E1F22")
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + gap
    return sheet
