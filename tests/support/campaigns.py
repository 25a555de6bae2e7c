"""Playing campaigns through the bot."""

from referee.campaigns.record import COMPUTER
from tests.support.phone import Phone
from tests.support.waiting import battles, campaign

SMALL = """
game = "sniper"
name = "The Ford"
turns = 3
sides = [
    { name = "West", home = "Camp", goal = ["Ford", "Mill", "Orchard", "Quarry"] },
    { name = "East", home = "Fort" },
]
forces = [
    { name = "Scouts", side = "West", area = "Orchard", men = 3 },
    { name = "Cooks", side = "West", men = 3 },
    { name = "Guard", side = "East", area = "Quarry", men = 4, weapons = "3 R, MG" },
    { name = "Clerks", side = "East", men = 2 },
]
areas = [
    { name = "Camp", value = 0, links = ["Orchard", "Mill"] },
    { name = "Orchard", links = ["Ford", "Quarry"] },
    { name = "Ford", value = 3, links = ["Quarry"], story = "The water is <b>cold</b>." },
    { name = "Mill", value = 2, links = ["Fort"] },
    { name = "Quarry", links = ["Fort"] },
    { name = "Fort", value = 0 },
]
story = [{ turn = 2, text = "It rains." }]
"""


async def on_the_small_map(organiser, west, east, text=SMALL, **options):
    """Starts a campaign. A side with no players is the computer's."""
    await organiser("campaign new", game="sniper", file=("ford.toml", text.encode()), **options)
    for side, players in (("West", west), ("East", east)):
        for player in players:
            await player("campaign join", side=side)
        if not players:
            await organiser("campaign computer", side=side)
    await organiser("campaign start")


async def order(player, *labels):
    """Opens the panel, and taps an order for each of the player's forces in turn."""
    phone = Phone(player)
    await phone.press("Orders")
    for label in labels:
        await phone.tap(label)
    return phone


def places(server):
    now = campaign(server)
    return {force.name: now.plan.areas[at].name for force, at in zip(now.forces, now.theatre.places, strict=True)}


def held_by(server, side):
    now = campaign(server)
    return [area.name for area, holder in zip(now.plan.areas, now.theatre.holders, strict=True) if holder == side]


def commanders(server):
    now = campaign(server)
    return [None if now.commander(n) == COMPUTER else now.commander(n).name for n in range(len(now.forces))]


async def march_at_random(player, chance):
    """Orders each of a player's forces, mostly to move."""
    phone = await order(player)
    while phone.panels and "Your orders are in" not in phone.text:
        moves = phone.buttons[: phone.buttons.index("Hold")]
        await phone.tap("Rest" if "Rest heals" in phone.text and chance.random() < 0.6 else chance.choice(moves))


async def follow_advice(server, players):
    """Plays one turn by the veteran's advice, in each battle that waits for one of `players`. Says whether any did."""
    played = False
    for thread, game in battles(server):
        awaited = (game.player_of(decision.seat) for decision in game.pending)
        player = next((players[each.name] for each in awaited if each and each.name in players), None)
        if player and game.rules.has_board and not game.clock.paused:
            phone = Phone(player, thread)
            await player.tries("game turn", channel=thread)
            await phone.tap("Suggest")
            await phone.tap("Confirm")
            played = True
    return played
