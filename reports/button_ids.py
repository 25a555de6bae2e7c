"""The ids of buttons, menus and text boxes: written here, and read back here.

An id holds all that its press needs, so it works after any restart. It is input like any other, and grants nothing.
Posted buttons live for ever, so a released form is never changed or removed: add another.
"""

import re
import secrets
from functools import cache
from typing import Annotated, ClassVar

from rules.model import Frozen

LONGEST = 100
PREFIX = "u1:"

# Each field's type carries the pattern that it is read by.
Number = Annotated[int, "[0-9]{1,18}"]
Count = Annotated[int, "[0-9]{1,9}"]
Word = Annotated[str, r"\w+"]
Key = Annotated[str, r"[\w.]+"]
Rest = Annotated[str, ".+"]
RestOrNothing = Annotated[str, ".*"]


class ButtonId(Frozen):
    form: ClassVar[str]
    kinds: ClassVar[list[type["ButtonId"]]] = []

    def __init_subclass__(cls, form: str | None = None) -> None:
        super().__init_subclass__()
        if form:
            cls.form = PREFIX + form
            ButtonId.kinds.append(cls)

    def __str__(self) -> str:
        return self.form.format(**dict(self))


def parse(text: str) -> ButtonId | None:
    """Reads an id, or gives None if it has no known form."""
    for kind in ButtonId.kinds:
        if found := _pattern(kind).fullmatch(text):
            return kind.model_validate(found.groupdict())
    return None


def fresh_box_id(box: ButtonId) -> str:
    """Gives a text box an id that no other has had, since a phone shows the text that it first saw under an id.

    Random digits go in front, as many as there is room for.
    """
    return f"{secrets.token_hex(6)}{box}"[-LONGEST:]


def parse_box(text: str) -> ButtonId | None:
    """Reads a text box's id, with or without the digits in front."""
    return parse(text.lstrip("0123456789abcdef"))


@cache
def _pattern(kind: type[ButtonId]) -> re.Pattern[str]:
    groups = {name: f"(?P<{name}>{field.metadata[0]})" for name, field in kind.model_fields.items()}
    return re.compile(kind.form.format(**groups))


class NewGame(ButtonId, form="new:{game}:{mode}"):
    game: Word
    mode: Word


class Learn(ButtonId, form="learn:{game}"):
    game: Word


class Lobby(ButtonId, form="lobby:{game_id}:{act}:{name}"):
    game_id: Number
    act: Annotated[str, "start|join|recruit|computer|empty|leave|switch"]
    name: RestOrNothing = ""


class ForDecision(ButtonId):
    """Names the decision that it answers, and when its seat last acted, so that it works only once."""

    game_id: Number
    seat: Word
    key: Key
    acted: Number


_DECISION = "{game_id}:{seat}:{key}:{acted}"


class GiveOrder(ForDecision, form=f"order:{_DECISION}:{{line}}"):
    line: Rest


class Answer(GiveOrder, form=f"say:{_DECISION}:{{line}}"):
    """The same, but it opens the panel instead if there is a choice to make or a warning to read."""


class AskFirst(ForDecision, form=f"ask:{{option}}:{_DECISION}:{{line}}"):
    """An order that lacks a number. The text box that asks for it has the same id, made fresh."""

    option: Word
    line: Rest


class PickOrder(ForDecision, form=f"menu:{_DECISION}:{{menu}}"):
    menu: Count


class PickMenu(ButtonId, form="menus:{game_id}:{seat}"):
    game_id: Number
    seat: Word


class OpenPanel(ButtonId, form="panel:{game_id}"):
    game_id: Number


class OnPanel(ButtonId):
    """A control on a panel. Picks are spelt as `reports/panel/picks.py` spells them."""

    game_id: Number
    seat: Count
    """Its place among the game's seats, which is shorter than its id."""


_PANEL = "{game_id}:{seat}"


class Show(OnPanel, form=f"see:{_PANEL}:{{slot}}:{{picks}}"):
    slot: Count
    """Discord wants the ids in one message to differ."""
    picks: RestOrNothing


class ShowPicked(OnPanel, form=f"pick:{_PANEL}:{{slot}}"):
    """A menu, each of whose values is the picks to show."""

    slot: Count


class PickGroup(OnPanel, form=f"some:{_PANEL}:{{part}}:{{picks}}"):
    """One of the menus in which several figures are ticked."""

    part: Annotated[int, "[0-3]"]
    picks: RestOrNothing


class Act(OnPanel, form=f"do:{_PANEL}:{{digest}}:{{picks}}"):
    """Orders would not fit in an id, so the screen is drawn again and the button is found on it by its digest."""

    digest: Word
    picks: RestOrNothing


class Working(ButtonId, form="working:{game_id}:{first}:{last}"):
    game_id: Number
    first: Count
    last: Count


class PlayAgain(ButtonId, form="again:{game_id}"):
    game_id: Number


class Reopen(ButtonId, form="reopen:{game_id}"):
    game_id: Number


class ReadWhisper(ButtonId, form="whisper:{game_id}:{n}"):
    game_id: Number
    n: Count


class AfterLesson(ButtonId, form="taught:{game_id}:{act}"):
    game_id: Number
    act: Annotated[str, "full|on"]


class OrdersBox(ButtonId, form="orders:{game_id}"):
    game_id: Number


class ForceBox(ButtonId, form="force:{game_id}:{seat}:{digest}:{save}"):
    game_id: Number
    seat: Annotated[str, r"\w*"]
    """Empty for everyone's forces."""
    digest: Word
    """Of the force as the box opened, so that nobody's later change is overwritten unseen."""
    save: RestOrNothing


class Suggest(ButtonId, form="suggest:{game_id}:{seat}"):
    game_id: Number
    seat: Word


class SendSuggestion(ForDecision, form=f"send:{_DECISION}"):
    """The lines would not fit in an id, so the veteran is asked again."""


class SendShownSuggestion(SendSuggestion, form=f"send:{_DECISION}:{{digest}}"):
    digest: Word
    """Of the lines that were shown, so that no others are sent."""


class EditSuggestion(ButtonId, form="edit:{game_id}"):
    game_id: Number


class EditSeatsSuggestion(EditSuggestion, form="edit:{game_id}:{seat}"):
    seat: Word


class DoIt(ButtonId, form="lesson:{game_id}:{acted}"):
    game_id: Number
    acted: Number


class Consent(ButtonId, form="consent:{game_id}:{n}:{answer}"):
    game_id: Number
    n: Number
    answer: Annotated[str, "yes|no"]


class CampaignLobby(ButtonId, form="campaign:{trail_id}:{act}"):
    trail_id: Number
    act: Annotated[str, "join|start|join0|join1|computer"]


class CampaignLook(ButtonId, form="campaign:{trail_id}:see:{what}"):
    trail_id: Number
    what: Annotated[str, "orders|chronicle|roster"]


class CampaignForce(ButtonId, form="march:{trail_id}:{force}"):
    """Shows the orders that one force can be given."""

    trail_id: Number
    force: Count


class CampaignOrder(ButtonId, form="march:{trail_id}:{turn}:{force}:{order}"):
    trail_id: Number
    turn: Count
    force: Count
    order: Annotated[str, "hold|rest|[0-9]{1,2}"]
    """A number is the area to move to."""


class AnswerClaim(ButtonId, form="claim:{trail_id}:{battle}:{winner}:{answer}"):
    trail_id: Number
    battle: Count
    winner: Annotated[str, "0|1|draw"]
    answer: Annotated[str, "yes|no"]


class LogPage(ButtonId, form="log:{trail_id}:{last}:{player}:{turn}:{kind}"):
    trail_id: Number
    last: Count
    player: Annotated[str, "[0-9]*"]
    turn: Number
    kind: RestOrNothing


class ShowRoll(ButtonId, form="show:{trail_id}:{n}"):
    trail_id: Number
    n: Count


class ShowProof(ButtonId, form="proof:{trail_id}:{number}"):
    trail_id: Number
    number: Count


class RollIt(ButtonId, form="roll:{query}"):
    query: Rest


class RollOnTables(RollIt, form="rollon:{game_id}:{query}"):
    game_id: Number
    """Whose own tables the odds were worked out on."""
