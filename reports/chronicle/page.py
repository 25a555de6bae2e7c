"""The chronicle as HTML, within a size and a time."""

import base64
import hashlib
import time
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from referee.campaigns.annals import MOST_BATTLES_TOLD, Annals
from referee.workers import LONG_SECONDS
from reports.cards import rulebook
from reports.chronicle import honours, standing
from reports.chronicle.chapters import chapters_of
from reports.chronicle.phrases import paragraphs
from reports.chronicle.plates import develop
from reports.chronicle.timeline import turns_of
from rules.registry import TITLES
from rules.text.english import counted, listed

_TEMPLATES = Path(__file__).with_name("templates")
_SECONDS = LONG_SECONDS / 3
"""No picture is begun after this, which leaves a busy worker time to finish."""
_MOST_BYTES = 8 * 2**20
"""However much Discord would take, a phone has to open it."""
_SPARE_BYTES = 1000
"""For saying that pictures were left out."""


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(counted=counted, listed=listed)
    return environment.get_template("page.html")


def page(annals: Annals, most_bytes: int) -> tuple[bytes, int]:
    """Gives the page, and how many pictures were left out. The words come first, and pictures get what remains."""
    until = time.monotonic() + _SECONDS
    campaign, turns = annals.campaign, turns_of(annals)
    chapters = chapters_of(annals, turns)
    passages = [passage for chapter in chapters for passage in chapter.passages]
    fights = [fight for turn in turns for fight in turn.fights]
    style = (_TEMPLATES / "page.css").read_text(encoding="utf-8")
    render = partial(
        _template().render,
        style=style,
        style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        title=campaign.title,
        game=TITLES[campaign.game],
        about=paragraphs(campaign.plan.about),
        organiser=campaign.organiser.name,
        dates=standing.dates(annals),
        is_over=campaign.over,
        headline=standing.headline(campaign),
        toll=standing.toll(campaign, turns),
        armies=list(standing.armies(campaign)),
        table=list(standing.table(campaign)),
        chapters=chapters,
        fallen=honours.the_fallen(campaign),
        honours=honours.honours(campaign, fights, [passage.account for passage in passages if passage.account]),
        told_in_full=MOST_BATTLES_TOLD if len(campaign.battles) > MOST_BATTLES_TOLD else None,
        credit=_credit(campaign.game),
    )
    room = min(most_bytes, _MOST_BYTES) - len(render(left_out=0).encode()) - _SPARE_BYTES
    left_out = develop([passage.plate for passage in passages if passage.plate], room, until)
    return render(left_out=left_out).encode(), left_out


def _credit(game: str) -> str:
    """Gives the words in which a game's rules credit its authors, if they do."""
    for topic in rulebook.topics(game):
        if (topic.game, topic.title) == (game, "Credit"):
            return topic.paragraphs[0].partition(" Umpire is unofficial.")[0]
    return ""
