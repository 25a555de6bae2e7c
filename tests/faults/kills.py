"""Stops and kills the real bot at random moments of play and start-up, and checks that nothing was lost.

python -m tests.faults.kills 200 [SEED]
"""

import asyncio
import os
import random
import signal
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from referee import queries
from referee.campaigns.events import BattleScored
from referee.clocks.durations import DAY
from referee.journal.entry import EntryKind
from referee.journal.export import export
from referee.journal.verify import verify
from reports import button_ids as ids
from storage.database import Database
from storage.posts import REPORT
from tests.faults.record import cards_due, cards_in, remember_what_is_owed, rolls_shown, sql
from tests.support.payloads import COMPONENTS_V2
from tests.support.standin import StandIn, until

_SIDNEY = [("fire", {"target": target, "range": "10"}) for target in "123"] + [("done", {})]
_ROLL = ("roll", {"dice": "3d6"})
TABLES = {
    1001: ({"game": "sidney", "mode": "tabletop"}, ["game start"], _SIDNEY),
    1002: ({"game": "sidney", "mode": "tabletop", "pace": "live"}, ["game start"], [*_SIDNEY, _ROLL]),
    1003: ({"game": "frag", "mode": "board"}, ["game join", "game computer", "game start"], [("done", {}), _ROLL]),
    1004: ({}, [], [_ROLL, ("roll", {"dice": "d20", "secret": True})]),
}
"""Each channel's game, the commands that start it, and those that play it."""

WAITING = 1005
"""A channel whose game has a day on its clock, and is never played."""

CAMPAIGN = 1006
TAPS = 1007
"""A channel where Frag is played against the computer by taps."""

LOBBY = 1008
"""A channel where people come and go in one lobby after another."""

_RIVALS = (1, 2)
_DOWNTIME = 3 * DAY
_LIVE_LAG = 0.04
"""Seconds each way for a live card, so that many kills find one on its way, or arrived but not yet noted."""


async def play(discord, channel, chance):
    game, opening, orders = TABLES[channel]
    place = {"channel": channel, "user": channel, "guild": channel}
    while True:
        command, options = chance.choice(orders)
        if game and chance.random() < 0.05:
            command, options = chance.choice(["game end", "game concede"]), {}
        said = (await discord.slash(command, **place, **options).reply()).text
        if game and "No game is running" in said:
            await discord.slash("game new", **place, **game)
        if "No game is running" in said or "has not started" in said:
            for command in opening:
                await discord.slash(command, **place)
        await asyncio.sleep(chance.uniform(0, 0.01))


async def campaign(discord, chance):
    """Runs one campaign after another, whose battles are soon conceded."""
    place = {"channel": CAMPAIGN, "user": _RIVALS[0]}
    while True:
        await discord.slash("campaign new", **place, game="sidney", turns=2, length="2 days")
        for user in _RIVALS:
            await discord.slash("campaign join", channel=CAMPAIGN, user=user)
        await discord.slash("campaign start", **place)
        for thread in list(discord.threads)[-1:]:
            await discord.slash("game concede", channel=thread, user=chance.choice(_RIVALS))


def _latest_with(posts, *kinds):
    """Gives the latest post that has buttons of some kinds, with their ids, or else None and none."""
    for post in reversed(posts):
        if buttons := [button for button in post.buttons.values() if isinstance(ids.parse(button), kinds)]:
            return post, buttons
    return None, []


async def _outcome(exchange):
    """Waits until a tap has shown or changed something, and gives the panel if one is open."""
    pressed, edits = exchange.pressed, len(exchange.pressed.earlier)
    await until(lambda: exchange.public or exchange.private or pressed.deleted or len(pressed.earlier) > edits)
    return next((post for post in exchange.private if post.flags & COMPONENTS_V2), None)


def _tap_on(discord, panel, chance, place):
    """Fires, moves or takes something back, and otherwise presses the last button, which ends the turn."""
    buttons = panel.buttons
    if "Go to" in panel.menus and "Confirm" not in buttons:
        menu, values = panel.menus["Go to"]
        return discord.select(menu, chance.choice(values), on=panel, **place)
    odds = {"Confirm": 1, "Shoot": 0.8, "Fire": 0.8, "Undo": 0.1, "Move": 0.7}
    wanted = [label for label, often in odds.items() if label in buttons and chance.random() < often]
    return discord.press(buttons[wanted[0] if wanted else list(buttons)[-1]], on=panel, **place)


async def play_by_taps(discord, chance):
    """Plays on the panel. With none open, it presses the first button in the channel that leads on."""
    place, panel = {"channel": TAPS, "user": TAPS, "guild": TAPS}, None
    if not discord.posts[TAPS]:
        await discord.slash("game new", **place, game="frag", mode="board").reply()
    while True:
        if panel:
            panel = await _outcome(_tap_on(discord, panel, chance, place))
        else:
            card, buttons = _latest_with(discord.posts[TAPS], ids.Lobby, ids.OpenPanel, ids.PlayAgain)
            panel = await _outcome(discord.press(buttons[0], on=card, **place))


async def come_and_go(discord, chance):
    """Presses a lobby's buttons at random, and now and then opens another."""
    place = {"channel": LOBBY, "guild": LOBBY}
    while True:
        card, buttons = _latest_with(discord.posts[LOBBY], ids.Lobby)
        if card and chance.random() < 0.9:
            await discord.press(chance.choice(buttons), on=card, user=LOBBY + chance.randrange(3), **place)
        else:
            await discord.slash("game end", user=LOBBY, **place)
            await discord.slash("game new", user=LOBBY, **place, game="frag", mode="tabletop")
        await asyncio.sleep(chance.uniform(0, 0.01))


async def _play_a_while(discord, chance, *, aim_at_taps):
    """Plays at every table until the moment for a kill.

    A panel takes long to draw, so few random moments would find a tapped turn's post on its way.
    """
    since = len(discord.requests)

    async def written(times):
        def writes():
            path = f"/channels/{TAPS}/messages"
            return sum(method != "GET" and to.startswith(path) for method, to in discord.requests[since:])

        await until(lambda: writes() >= times, every=0.002)

    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play_by_taps(discord, chance))]
        if aim_at_taps:
            await written(chance.randint(1, 4))
        since, answered = len(discord.requests), len(discord.posts[1004])
        others = [*(play(discord, channel, chance) for channel in TABLES), campaign(discord, chance)]
        players += map(group.create_task, [*others, come_and_go(discord, chance)])
        await until(lambda: len(discord.posts[1004]) > answered)
        if aim_at_taps:
            since = len(discord.requests)
            await written(1)
        await asyncio.sleep(chance.uniform(0, 2 * _LIVE_LAG if aim_at_taps else 0.4))
        for player in players:
            player.cancel()


async def _lagging(request, carry_out):
    """Without a network's delay, few kills would fall between a commit and its post."""
    is_live = request.path.startswith((f"/channels/{TAPS}/messages", f"/channels/{LOBBY}/messages"))
    lag = _LIVE_LAG if is_live and request.method != "GET" else 0.004
    await asyncio.sleep(lag)
    if request.transport is None:
        raise asyncio.CancelledError  # its sender is dead, and it never arrived
    response = carry_out()
    await asyncio.sleep(lag)
    return response


def _channels(discord):
    return [*TABLES, WAITING, CAMPAIGN, TAPS, LOBBY, *discord.threads]


async def _settled(discord, folder):
    """Waits for a moment when nothing is owed, and gives each channel's due cards and its posts then."""
    while True:
        await until(lambda: not sql(folder, "SELECT 1 FROM owed_posts"))
        owed = sql(folder, "SELECT count(*) FROM ever_owed")
        if sql(folder, "SELECT 1 FROM owed_posts"):
            continue
        cards = {each: (cards_due(folder, each), list(discord.posts[each])) for each in _channels(discord)}
        if owed == sql(folder, "SELECT count(*) FROM ever_owed"):  # or else the computer has moved meanwhile
            return cards


def _check_cards(channel, due, posts):
    """Checks that a channel has each card in order and up to date, with its rolls."""
    shown = cards_in(posts)
    once, footers = {card.footer: card for card in shown}, [card.footer for card in due]
    ending = "\n\n".join(post.text for post in posts[-3:])
    assert list(once) == footers, (
        f"channel {channel} differs in {set(once) ^ set(footers) or 'order'}. It ends:\n{ending}"
    )
    copies = Counter(card.footer for card in shown)
    for wanted in due:
        card, which = once[wanted.footer], f"in channel {channel}, the {wanted.kind} card “{wanted.footer}”"
        assert copies[card.footer] == 1 or wanted.kind in ("entry", "report"), f"{which} is there twice"
        assert not card.edits or wanted.kind in ("lobby", "turn"), f"{which} was edited"
        rolls, after = rolls_shown(card.text), -1
        for entrys_rolls in filter(None, wanted.rolls):
            assert all(roll in rolls for roll in entrys_rolls), f"{which} lacks one of {entrys_rolls}:\n{card.text}"
            places = [rolls.index(roll) for roll in entrys_rolls]
            assert min(places) > after, f"{which} has its rolls out of order:\n{card.text}"
            after = max(places)


async def check(discord, folder, verified):
    for channel, (due, posts) in (await _settled(discord, folder)).items():
        _check_cards(channel, due, posts)
    unowed = "SELECT trail_id, n FROM entries EXCEPT SELECT trail_id, n FROM ever_owed"
    assert not sql(folder, unowed), "an entry was never owed a post"
    await until(lambda: all(discord.posts[thread] for thread in discord.threads))
    db = await Database.open(folder / "umpire.db")
    try:
        for number, channel, revision in await db.read("SELECT id, channel_id, revision FROM trails"):
            if verified.get(number) != revision:
                trail = await queries.trail(db, channel, number)
                entries = await queries.entries(db, trail)
                assert verify(export(trail, entries)).entries == trail.head.entries
                rolls = [roll["number"] for entry in entries for roll in entry.body["rolls"]]
                assert rolls == list(range(1, trail.head.rolls + 1)), f"trail {number} repeats or skips a roll"
                for field in ("key", "nonce"):
                    used = [entry.body[field] for entry in entries if entry.body[field]]
                    assert len(used) == len(set(used)), f"trail {number} uses a {field} twice"
                for entry in entries:
                    assert entry.kind is not EntryKind.DEADLINE, f"downtime cost a turn in trail {number}"
                    for event in entry.events():
                        assert not isinstance(event, BattleScored) or event.result, "downtime ended a battle"
                if trail.game and trail.game.result:
                    report = sql(folder, "SELECT 1 FROM ever_owed WHERE trail_id = ? AND n = ?", number, REPORT)
                    assert report, f"game {number} was never owed a report"
                verified[number] = revision
    finally:
        await db.close()


def _pid(folder):
    return int((folder / "pid").read_text())


def _set_downtime(folder, seconds):
    (folder / "downtime.new").write_text(str(seconds))
    (folder / "downtime.new").replace(folder / "downtime")


async def run(kills, folder, seed):
    chance, verified, tally = random.Random(seed), {}, Counter()
    async with StandIn() as discord:
        discord.interfere = _lagging
        _set_downtime(folder, 0)
        nursery = await discord.start("tests/faults/nursery.py", cwd=folder)
        remember_what_is_owed(folder)
        await discord.slash("game new", channel=WAITING, user=1, game="sidney", mode="tabletop", pace="async")
        await discord.slash("game start", channel=WAITING, user=1)

        async def kill():
            """Sends each signal in turn, and waits until the next process has begun.

            Most outages last days. After every third, which is brief, a live card is still fresh enough to grow.
            """
            pid, sent = _pid(folder), tally["SIGKILL"] + tally["SIGTERM"]
            number = signal.SIGTERM if sent % 2 else signal.SIGKILL
            _set_downtime(folder, (sent + 1 - (sent + 1) // 3) * _DOWNTIME)
            os.kill(pid, number)
            tally[number.name] += 1
            await until(lambda: _pid(folder) != pid or nursery.process.returncode is not None)
            assert nursery.process.returncode is None, nursery.log

        async def logged_in(logins):
            await until(lambda: discord.logins > logins or nursery.process.returncode is not None)
            assert nursery.process.returncode is None, nursery.log

        try:
            for turn in range(kills):
                await _play_a_while(discord, chance, aim_at_taps=turn % 4 in (1, 2))
                await kill()
                tally["kills"] += 1
                if turn % 3 == 1:
                    if chance.random() < 0.7:
                        await logged_in(discord.logins)
                    await asyncio.sleep(chance.uniform(0, 0.08))
                    await kill()
                    tally["more kills during start-up"] += 1
                await logged_in(discord.logins)
                await check(discord, folder, verified)
        finally:
            await nursery.kill()
            with suppress(ProcessLookupError):
                os.kill(_pid(folder), signal.SIGKILL)
        assert "Traceback" not in nursery.log, nursery.log
        assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
        cards = [card for channel in _channels(discord) for card in cards_in(discord.posts[channel])]
        due = Counter(card.kind for channel in _channels(discord) for card in cards_due(folder, channel))
        tapped = "SELECT count(*) FROM ever_owed JOIN entries USING (trail_id, n) WHERE since AND body ->> 'kind' = ?"
        return dict(tally) | {
            "trails": len(verified),
            "entries": sql(folder, "SELECT count(*) FROM entries")[0][0],
            "tapped entries": sql(folder, tapped, EntryKind.ORDER)[0][0],
            "lobby cards": due["lobby"],
            "turn cards": due["turn"],
            "hand-overs": due["hand-over"],
            "edits of live cards": sum(card.edits for card in cards),
            "battles": len(discord.threads),
            "computer turns": sql(folder, "SELECT count(*) FROM entries WHERE body ->> 'kind' = 'computer'")[0][0],
            "reports": sum("Report on game" in post.text for posts in discord.posts.values() for post in posts),
            "rolls": sql(folder, "SELECT sum(head ->> 'rolls') FROM trails")[0][0],
            "posted with no command waiting": sum(
                discord.requests.count(("POST", f"/channels/{channel}/messages")) for channel in TABLES
            ),
            "cards shown twice": len(cards) - len({card.footer for card in cards}),
        }


def main(kills="200", seed=None):
    seed = seed or str(random.randrange(10**6))
    sys.stdout.write(f"seed: {seed}\n")
    with tempfile.TemporaryDirectory() as folder:
        tally = asyncio.run(run(int(kills), Path(folder), seed))
    sys.stdout.writelines([*(f"{name}: {count}\n" for name, count in tally.items()), "Nothing was lost.\n"])


if __name__ == "__main__":
    main(*sys.argv[1:])
