"""Playing by taps alone, with only what a player's own screen shows."""

import discord

from tests.support.harness import components_of, text_of


class Phone:
    """`await phone.tap("Move")` presses a button on the panel, and `await phone.pick("Who", "1a")` uses a menu."""

    def __init__(self, player, channel=None):
        self.player = player
        self.channel = channel or player.server.channel
        self.taps = 0

    @property
    def panels(self):
        messages = self.channel.history(viewer=self.player.actor)
        return [message for message in messages if message.flags.ephemeral and message.flags.components_v2]

    @property
    def panel(self):
        return self.panels[-1]

    @property
    def text(self):
        return text_of(self.panel)

    @property
    def buttons(self):
        """The labels of those that can be pressed."""
        return [item.label for item in self._live(discord.Button)]

    def _live(self, kind):
        return [item for item in components_of(self.panel) if isinstance(item, kind) and not item.disabled]

    def _options(self, title):
        menus = [menu for menu in self._live(discord.SelectMenu) if menu.placeholder.startswith(title)]
        return [(menu, option, option.label.removeprefix(f"{title}: ")) for menu in menus for option in menu.options]

    def choices(self, title):
        """Each label in a menu, with its small print."""
        return {label: option.description or "" for _, option, label in self._options(title)}

    def chosen(self, title):
        return next((label for _, option, label in self._options(title) if option.default), None)

    def card_with(self, label):
        """The latest public message that has such a button."""
        for message in reversed(self.player.server.posts(self.channel)):
            if any(getattr(item, "label", None) == label for item in components_of(message)):
                return message
        raise AssertionError(f"no card has {label}")

    async def press(self, label):
        """Presses a button in the channel."""
        return await self.player.press(self.card_with(label), label)

    async def open(self):
        return await self.press("My turn")

    async def tap(self, label):
        assert label in self.buttons, (label, self.buttons, self.text)
        self.taps += 1
        return await self.player.press(self.panel, label)

    async def pick(self, title, words):
        """Picks the choice that has this label, or else the first that has these words in it."""
        options = self._options(title)
        found = [each for each in options if each[2] == words] or [each for each in options if words in each[2]]
        assert found, (title, words, self.choices(title))
        menu, option, _ = found[0]
        return await self._select(menu, [option.value])

    async def tick(self, *figures):
        for menu in self._live(discord.SelectMenu):
            if values := [option.value for option in menu.options if option.label in figures]:
                current = next(m for m in self._live(discord.SelectMenu) if m.placeholder == menu.placeholder)
                await self._select(current, values)

    async def _select(self, menu, values):
        self.taps += 1
        return self.player._answer(await self.player.actor.select(self.panel, values, custom_id=menu.custom_id))

    async def go_to(self, cell):
        """Picks a cell such as `K7` by its column and row."""
        await self.pick("Or a column", cell.rstrip("0123456789"))
        await self.pick("and a row", next(row for row in self.choices("and a row") if row.split(",")[0] == cell))


_CLOSERS = ("End turn", "Hand in", "Done", "Ready", "Share them out for me", "Not now", "Stop shooting", "Pass")


async def _fill_in(phone, chance):
    """Picks something in each menu that an order cannot do without."""
    for title in ("Go to", "Range", "Spend"):
        if (choices := list(phone.choices(title))) and not phone.chosen(title):
            await phone.pick(title, chance.choice(choices[:3]))


async def play_a_turn(phone, chance, watch=None, orders=4):
    """Opens the panel, fires or moves a few times, and ends the turn. `watch` is awaited with each screen."""

    async def tap(label):
        if watch:
            await watch(phone)
        await phone.tap(label)

    await phone.open()
    for _ in range(orders):
        if not phone.panels:
            return
        await _fill_in(phone, chance)
        verbs = [verb for verb in ("Shoot", "Fire", "Move", "Place") if verb in phone.buttons]
        if not verbs:
            break
        await tap(verbs[0] if chance.random() < 0.7 else verbs[-1])
        if phone.panels and "Back" in phone.buttons:
            await _fill_in(phone, chance)
            await tap("Confirm" if "Confirm" in phone.buttons else "Back")
    while phone.panels and "Refresh" not in phone.buttons:
        anyway = [label for label in phone.buttons if label.endswith("anyway")]
        await tap(next(iter(anyway or [label for label in phone.buttons if label in _CLOSERS]), phone.buttons[-1]))


async def all_known_to(player):
    """Every sheet of the panel's Status page, as one text."""
    await player.tries("game turn")
    phone = Phone(player)
    await phone.tap("Status")
    sheets = [phone.text]
    while (label := phone.buttons[-1]).startswith("Next"):
        await phone.tap(label)
        if phone.text == sheets[0]:
            break
        sheets.append(phone.text)
    return "\n".join(sheets)
