"""`/rules`. Its text is the pages in docs/rules, so the bot and the docs cannot disagree."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from referee.game.record import Game
from reports.card import Card, Line, Small, Strong, marked, plain
from reports.cards import status
from reports.cards.tables import own_tables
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

    def mentions(self, folded: str) -> int:
        return fold(" ".join(self.paragraphs)).count(folded)


@cache
def _all_topics() -> tuple[Topic, ...]:
    found = []
    for page in sorted(_PAGES.glob("*.md")):
        _, *sections = page.read_text(encoding="utf-8").split("\n## ")
        for section in sections:
            title, _, text = section.partition("\n")
            paragraphs = (" ".join(part.split()) for part in re.split(r"\n\n|\n(?=- )", text.strip()))
            found.append(Topic(page.stem, title, tuple(re.sub(r"^- ", "• ", part) for part in paragraphs)))
    return tuple(found)


def topics(game: str | None) -> list[Topic]:
    """Gives every topic, those of `game` first."""
    return sorted(_all_topics(), key=lambda topic: topic.game != game)


def find(typed: str, game: str | None) -> Topic:
    """Finds a topic by its title, or failing that by a word in its text. The channel's game wins a tie."""
    wanted = fold(typed)
    pools = [[topic for topic in topics(game) if topic.game == game], topics(game)]
    for pool in pools:
        exactly = [topic for topic in pool if wanted in (fold(topic.key), fold(topic.title))]
        titled = exactly or [topic for topic in pool if wanted in fold(topic.title)]
        if len(titled) == 1:
            return titled[0]
        if titled:
            raise Refusal(f"{quoted(typed)} could be {listed((topic.key for topic in titled), 'or')}.")
    for pool in pools:
        best = max(pool, key=lambda topic: topic.mentions(wanted), default=None)
        if best and len(wanted) > 1 and best.mentions(wanted):
            return best
    return match(typed, [(topic.key, topic) for topic in topics(game)], "rule")


def own_topics(running: Game | None) -> Mapping[str, Sequence[Line]]:
    """Gives the rules that came with the channel's scenario."""
    return PRESENTATIONS[running.game].own_topics(running.setting) if running else {}


def _own_title(typed: str, own: Mapping[str, Sequence[Line]]) -> str | None:
    """Finds one of a scenario's own topics by its title, or failing that by a word in it."""
    titled = (title for title in own if fold(title) == fold(typed))
    with_the_word = (
        title for title, lines in own.items() if fold(typed) in fold(" ".join([title, *map(plain, lines)]))
    )
    return next(chain(titled, with_the_word), None)


def rule_card(typed: str | None, running: Game | None) -> Card:
    """Shows a rule, or the list of them. A rule of the channel's game comes with how that game differs."""
    game, own = running.game if running else None, own_topics(running)
    if running and typed and (title := _own_title(typed, own)):
        return Card([Strong(f"{running.scenario_name}: {title}"), *own[title]], PRESENTATIONS[running.game].colour)
    named = next((key for key, title in TITLES.items() if typed and fold(typed) in (key, fold(title))), None)
    if not typed or named:
        chosen = named or game
        card = _contents([chosen] if chosen else list(TITLES))
        if running and own and chosen == game:
            card.lines[1:1] = [Strong(running.scenario_name), ", ".join(own)]
        return card
    topic = find(typed, game)
    lines: list[Line] = [Strong(f"{TITLES[topic.game]}: {topic.title}"), *map(marked, topic.paragraphs)]
    used = [name for name in _STANDINGS if any(part.startswith(f"**{name}") for part in topic.paragraphs)]
    if used:
        lines.append(Small(" ".join(f"{name}: {_STANDINGS[name]}." for name in used)))
    if running and running.game == topic.game:
        lines += status.differences(running.differences)
        for tables in running.tables_by_game.values():
            lines += own_tables(tables)
    return Card(lines, PRESENTATIONS[topic.game].colour)


def _contents(games: list[str]) -> Card:
    lines: list[Line] = [marked("Pick a topic with `/rules topic:`")]
    for game in games:
        titles = [topic.title for topic in _all_topics() if topic.game == game]
        lines += [Strong(TITLES[game]), ", ".join(titles) or "I have no rules page for it."]
    return Card(lines)
