"""What the channels show, and what the database holds."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.game.live_cards import IN_THE_LOBBY
from storage.posts import REPORT

_FOOTER = re.compile(r"(Entry \d+ · \w{32}|Up to entry \d+ · \w{8}|Report on game \d+)\Z")
_ROLL = re.compile(r"#(\d+)(?: \[([\d ]+)\]|\xa0((?:<:die\d:\d+>)+))")


def sql(folder, query, *values):
    with closing(sqlite3.connect(folder / "umpire.db", timeout=30)) as connection, connection:
        return connection.execute(query, values).fetchall()


def shown(posts):
    """The number and hash on each card, in order. A lobby gives those of each of its edits."""
    texts = [text for post in posts for text in (*post.earlier, post.text)]
    return [(int(n), digest) for text in texts for n, digest in re.findall(r"Entry (\d+) · (\w{32})", text)]


def rolls_shown(text):
    """The number and faces of each roll, whether they are digits or emojis."""
    return [
        (int(number), [int(face) for face in digits.split() or re.findall(r"die(\d)", emojis)])
        for number, digits, emojis in _ROLL.findall(text)
    ]


class Card(NamedTuple):
    footer: str
    text: str
    edits: int


def cards_in(posts):
    """The cards that have footers, in order. A long one is several posts, of which the last has the footer."""
    cards, pages = [], []
    for post in posts:
        pages.append(post.text)
        if footer := _FOOTER.search(post.text):
            cards.append(Card(footer[0], "\n".join(pages), len(post.earlier)))
            pages = []
    return cards


@dataclass
class Due:
    """A card that a channel should have."""

    kind: str
    footer: str = ""
    rolls: list = field(default_factory=list)
    """The open rolls of each of its entries."""


def remember_what_is_owed(folder):
    """Keeps a copy of every post that comes to be owed, since the bot forgets each once it is made."""
    sql(folder, "CREATE TABLE ever_owed (channel_id, trail_id, n, since, hands_over)")
    sql(
        folder,
        "CREATE TRIGGER remember AFTER INSERT ON owed_posts BEGIN "
        "INSERT INTO ever_owed VALUES (new.channel_id, new.trail_id, new.n, new.since, new.hands_over); END",
    )


def cards_due(folder, channel):
    """The cards that all a channel's entries come to, in order. It needs `remember_what_is_owed`."""
    query = (
        "SELECT trail_id, n, since, hands_over, hash, body FROM ever_owed LEFT JOIN entries USING (trail_id, n) "
        "WHERE channel_id = ? ORDER BY ever_owed.rowid"
    )
    cards = {}
    for trail, n, since, hands_over, digest, text in sql(folder, query, channel):
        if n == REPORT:
            cards[trail, "report"] = Due("report", f"Report on game {trail}")
            continue
        body, footer = json.loads(text), f"Entry {n} · {digest[:32]}"
        kind = "entry" if not since else "lobby" if body["kind"] in IN_THE_LOBBY else "turn"
        card = cards.setdefault((trail, since or n), Due(kind))
        card.footer = f"Up to entry {n} · {digest[:8]}" if kind == "turn" else footer
        card.rolls.append([(roll["number"], roll["faces"]) for roll in body["rolls"] if roll["source"] == "open"])
        if kind == "turn" and hands_over:
            cards[trail, n, "hand-over"] = Due("hand-over", footer)
    return list(cards.values())


def stored(folder, channel):
    query = "SELECT n, hash FROM entries JOIN trails ON trail_id = trails.id WHERE channel_id = ? ORDER BY entries.id"
    return [(n, digest[:32]) for n, digest in sql(folder, query, channel)]
