"""`/rules`. Its text is the pages in docs/rules, so the bot and the docs cannot disagree."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from reports.card import Card, Line, Small, Strong, marked
from reports.registry import PRESENTATIONS
from rules.refusal import Refusal
from rules.registry import TITLES
from rules.text.english import listed, quoted
from rules.text.names import fold, match

_PAGES = Path(__file__).parents[2] / "docs" / "rules"
_STANDINGS = {
    "Printed": "from the published rules",
    "Base": "the base game's, confirmed in public descriptions",
    "Recalled": "believed to be the base game's, not confirmed",
    "House": "Umpire's own, not the publisher's",
}


@dataclass(frozen=True)
class Topic:
    game: str
    title: str
    paragraphs: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"{self.game} {self.title.lower()}"


@cache
def _all_topics() -> tuple[Topic, ...]:
    found = []
    for game in TITLES:
        for section in (_PAGES / f"{game}.md").read_text(encoding="utf-8").split("\n## ")[1:]:
            title, _, text = section.partition("\n")
            paragraphs = (" ".join(part.split()) for part in re.split(r"\n\n|\n(?=- )", text.strip()))
            found.append(Topic(game, title, tuple(re.sub(r"^- ", "• ", part) for part in paragraphs)))
    return tuple(found)


def topics(game: str | None) -> list[Topic]:
    """Those of `game` first."""
    return sorted(_all_topics(), key=lambda topic: topic.game != game)


def find(typed: str, game: str | None) -> Topic:
    """By title, or failing that by a word in the text. The channel's game wins a tie."""
    wanted = fold(typed)
    for pool in ([topic for topic in topics(game) if topic.game == game], topics(game)):
        titled = [t for t in pool if wanted in (fold(t.key), fold(t.title))] or [
            t for t in pool if wanted in fold(t.title)
        ]
        if len(titled) == 1:
            return titled[0]
        if titled:
            raise Refusal(f"{quoted(typed)} could be {listed((topic.key for topic in titled), 'or')}.")
    for pool in ([topic for topic in topics(game) if topic.game == game], topics(game)):
        best = max(pool, key=lambda topic: fold(" ".join(topic.paragraphs)).count(wanted), default=None)
        if best and len(wanted) > 1 and wanted in fold(" ".join(best.paragraphs)):
            return best
    return match(typed, [(topic.key, topic) for topic in topics(game)], "rule")


def rule_card(typed: str | None, game: str | None) -> Card:
    named = next((key for key, title in TITLES.items() if typed and fold(typed) in (key, fold(title))), None)
    if not typed or named:
        return _contents([chosen] if (chosen := named or game) else list(TITLES))
    topic = find(typed, game)
    lines: list[Line] = [Strong(f"{TITLES[topic.game]}: {topic.title}"), *map(marked, topic.paragraphs)]
    used = [name for name in _STANDINGS if any(part.startswith(f"**{name}") for part in topic.paragraphs)]
    if used:
        lines.append(Small(" ".join(f"{name}: {_STANDINGS[name]}." for name in used)))
    return Card(lines, PRESENTATIONS[topic.game].colour)


def _contents(games: list[str]) -> Card:
    lines: list[Line] = [marked("Pick a topic with `/rules topic:`")]
    for game in games:
        lines += [Strong(TITLES[game]), ", ".join(t.title for t in _all_topics() if t.game == game)]
    return Card(lines)
