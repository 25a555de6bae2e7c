"""Taking a person out of stored JSON by its structure, so that a name such as `hit` or `1` harms no game."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from referee.game.people import Person
from referee.journal.entry import Json
from referee.privacy.names import REMOVED, THINGS, Swap, object_in
from referee.privacy.phrases import Phrases
from referee.privacy.respelling import Respelling

_NAMING = frozenset(
    """name names who by attacker target targets camper mover firer firers thrower at inside unit
    squad red blue change text conditions reasons way scenario scenario_name side_name called""".split()  # noqa: SIM905
)
"""The fields of events, states and records in which a figure's name can stand. None of them holds a code."""

_FREE_TEXT = frozenset({"comment", "text", "about", "change"})
"""With `change`, since a name that was given and replaced in the lobby is on record nowhere else."""


@dataclass(frozen=True)
class Eraser:
    user_id: str
    names: frozenset[str]
    others: Mapping[str, Collection[str]]
    """Everyone else's names, by id."""
    stand_in: Person
    words: Swap
    """For their names in what others wrote."""
    figures: Swap
    orders: Respelling
    phrases: Phrases

    def erase(self, stored: Any, *, theirs: bool = False) -> Any:
        """Gives a copy of some JSON without the person. `theirs` is whether it is an entry that they made."""
        return self._part(self.phrases.erase(stored), "", theirs=theirs)

    def erase_text(self, text: str) -> str:
        """Gives a JSON object's text without the person, untouched if it never had them."""
        stored = object_in(text)
        if not stored:
            return self.scrub(text)
        erased = self.erase(stored)
        return text if erased == stored else json.dumps(erased, separators=(",", ":"), ensure_ascii=False)

    def scrub(self, damaged: str) -> str:
        """Takes the person out of text that is too damaged to have a structure, or a game to harm."""
        return Swap(dict.fromkeys([self.user_id, *self.names], REMOVED))(damaged)

    def _part(self, stored: Any, field: str, *, theirs: bool) -> Any:
        if isinstance(stored, str):
            return self._text(stored, field)
        if isinstance(stored, list):
            return [self._part(part, field, theirs=theirs) for part in stored]
        if isinstance(stored, dict):
            return self._object(stored, theirs=theirs)
        return stored

    def _text(self, text: str, field: str) -> str:
        if text == self.user_id:
            return self.stand_in.id
        if field == "audience" and text == Person(id=self.user_id, name="").audience:
            return self.stand_in.audience
        if field in _NAMING:
            text = self.figures(text)
        if field in _FREE_TEXT:
            text = self.words(text)
        return text

    def _object(self, stored: Json, *, theirs: bool) -> Json:
        if stored.keys() == {"id", "name"}:
            if stored["id"] == self.user_id:
                return self.stand_in.model_dump()
            if stored["name"] in self.others.get(stored["id"], ()):
                return stored
        if "verb" in stored and "options" in stored:
            return {**stored, "options": self.orders.options(stored["verb"], stored["options"])}
        erased = {}
        for field, part in stored.items():
            erased[self._text(field, "")] = part if field in THINGS else self._part(part, field, theirs=theirs)
        return erased | self._special_fields(stored, theirs=theirs) | self._campaign_fields(stored)

    def _special_fields(self, stored: Json, *, theirs: bool) -> Json:
        """Gives anew the fields that their name alone does not explain."""
        match stored:
            case {"deployment": dict(places)}:  # a scenario's, by the names of its units
                return {"deployment": {self.figures(name): place for name, place in places.items()}}
            case {"kind": "dice_rolled"} if theirs and stored.get("comment"):
                return {"comment": "", "notes": []}
            case {"kind": "photo_kept"} if theirs:
                return {"text": REMOVED, "sha256": ""}
            case {"by": {"id": self.user_id}, "text": str()}:  # a note, a whisper or a plot, in anyone's entry
                return {"text": REMOVED}
            case {"kind": "part_finished", "name": name} if name in self.names and (theirs or self.words(name) != name):
                return {"name": self.stand_in.name}
            case {"marks": _, "plots": _} if self.figures.new_names or self.phrases.new_phrases:
                return {"plots": []}  # they are kept as typed, and only so that a change of plot can be undone
            case {"kind": "roll", "outcome": outcome} if stored.get("needs") is None:  # a lot, which names its winner
                return {"outcome": self.figures.new_names.get(outcome, outcome)}
            case {"kind": "game_started", "title": title}:  # which may be its scenario's
                return {"title": self.figures.new_names.get(title, title)}
        return {}

    def _campaign_fields(self, stored: Json) -> Json:
        """Gives anew the fields of a campaign's record and events that their name alone does not explain."""
        match stored:
            case {"scenarios": dict(held), "battles": list(keys)}:  # a campaign's plan, which keeps each as JSON text
                scenarios = {self.figures(key): self.erase_text(text) for key, text in held.items()}
                return {"scenarios": scenarios, "battles": list(map(self.figures, keys))}
            case {"kind": "campaign_joined" | "battle_decided" | "map_won", "side": str(side)}:
                return {"side": self.figures(side)}
            case {"kind": "campaign_turn_closed"}:  # pairs, with sides' names in them
                return {field: self._part(stored[field], "name", theirs=False) for field in ("scores", "results")}
            case {"kind": "roll", "rule": "campaigns", "seat": force}:
                return {"seat": self.figures(force)}
            case {"kind": "carried_over", "player": player} if player in self.names:
                fields: Json = {"player": self.stand_in.name}
                if stored.get("roll"):
                    fields["roll"] = {**stored["roll"], "seat": self.stand_in.name}
                return fields
        return {}
