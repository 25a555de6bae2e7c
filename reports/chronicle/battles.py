"""The account of one battle: who fought, how it went, and what it cost."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.campaigns.annals import Annals, Fought
from referee.campaigns.record import Campaign
from reports.card import Board
from reports.cards.battle_report import Clash, TurningPoint, clashes_in, turning_point_line, turning_points
from reports.chronicle import prose
from reports.chronicle.phrases import all_of, ordinal, place, so_many, spelt, the
from reports.chronicle.plates import Plate, Rank
from reports.chronicle.timeline import Fight
from reports.registry import PRESENTATIONS
from rules.campaigns.events import RollCalled
from rules.campaigns.plan import SIDES
from rules.text.english import listed
from rules.text.names import unit_of

_A_FEAT = 3
"""How many one figure must bring down in a battle for it to be told."""


class Feat(NamedTuple):
    downed: int
    who: str


class Return(NamedTuple):
    """What a battle left a force or a player with."""

    who: str
    strength: str
    text: str


@dataclass
class Account:
    title: str
    turn: int
    result: str
    winning_side: int | None
    """On a map, for its colour."""
    setting: str = ""
    meeting: str = ""
    action: str = ""
    feat: Feat | None = None
    plate: Plate | None = None
    returns: list[Return] = field(default_factory=list)


def account_of(fight: Fight, annals: Annals) -> Account:
    """Tells a battle. Of one that is not decided, it says only who met."""
    campaign = annals.campaign
    winner = fight.verdict.winner if fight.verdict and fight.called else None
    account = Account(_title(fight, campaign), fight.turn, _result(fight, campaign), winner)
    account.meeting = _meeting(fight, campaign)
    account.returns = list(_returns(fight))
    if fight.verdict and fight.battle and (fought := annals.battles.get(fight.battle.number)):
        game = fought.game
        clashes, names = clashes_in(game, fought.entries), _Names(fought, _forces(fight))
        if campaign.forces:  # without them, as in Frag, the fallen come back to fall again
            _fall_once(clashes)
        turn_word = PRESENTATIONS[game.game].turn_word
        account.setting = game.scenario_name
        account.setting += f" · {so_many(game.state.round, turn_word)}" if clashes else ""
        account.setting += "" if game.rules.has_board else " · on the tabletop"
        sentences = [_moment(point, names, turn_word) for point in _worth_telling(turning_points(clashes), clashes)]
        if feat := _feat(clashes, names):
            sentences.append(f"In all, {feat.who} accounted for {spelt(feat.downed)}.")
        account.action, account.feat = " ".join(sentences), feat
        account.plate = _plate(fought, account.title, has_action=bool(clashes))
    return account


def _title(fight: Fight, campaign: Campaign) -> str:
    if not fight.called:
        return " v ".join(player.name for player in fight.players)
    there = [each.number for each in campaign.battles if campaign.battle_title(each) == fight.called.area]
    which = f"{ordinal(there.index(fight.called.number) + 1)} " if len(there) > 1 else ""
    return f"The {which}fight for {place(fight.called.area)}"


def _result(fight: Fight, campaign: Campaign) -> str:
    verdict = fight.verdict
    if verdict is None:
        return "The campaign ended before this was decided." if campaign.over else "Still being fought."
    if verdict.winner is None:
        outcome = "Drawn"
    elif fight.called:
        outcome = f"Won by {the(campaign.plan.sides[verdict.winner].name)}"
    else:
        outcome = f"Won by {fight.players[verdict.winner].name}"
    way = f", {verdict.way}" if verdict.way.startswith("by ") else f": {verdict.way}"
    return f"{outcome}{way.rstrip('.')}.{' This corrects an earlier result.' if fight.is_corrected else ''}"


def _meeting(fight: Fight, campaign: Campaign) -> str:
    battle = fight.battle
    if not (fight.called and battle and battle.clash):
        return ""
    forces = [
        f"{all_of(fight.called.names[side])}, under {listed(player.name for player in battle.players[side])}"
        for side in SIDES
    ]
    attacker = battle.clash.attacker
    if attacker is None:
        met = f"Both sides had made for the same ground, and {forces[0]}, ran into {forces[1]}."
    else:
        met = f"The attack was made by {forces[attacker]}. In their way stood {forces[1 - attacker]}."
    caught = " Some were caught resting, and never reached the fight." if fight.called.caught_resting else ""
    return met + caught


def _returns(fight: Fight) -> Iterator[Return]:
    for event in fight.upkeep:
        if isinstance(event, RollCalled):
            yield Return(event.unit, f"now {event.strength} of {event.of}", prose.roll_call(event))
        else:
            yield Return(event.player, "", f"{event.change}.")


def _forces(fight: Fight) -> dict[str, str]:
    """Gives the name of each force on a map, by its unit's id in the battle."""
    names = [name for side in fight.called.names for name in side] if fight.called else []
    return {str(unit): name for unit, name in enumerate(names, 1)}


class _Names:
    def __init__(self, fought: Fought, forces: Mapping[str, str]) -> None:
        self._own = PRESENTATIONS[fought.game.game].own_names(fought.game.state)
        self._forces = forces

    def has(self, figure: str) -> bool:
        """Says whether a figure has a name. Some games' strikes give it in place of an id."""
        return figure in self._own or not figure[:1].isdigit()

    def of(self, figures: Sequence[str]) -> str:
        return listed(self._own.get(figure, figure) for figure in dict.fromkeys(figures))

    def with_force(self, figures: Sequence[str]) -> str:
        unit, *others = {unit_of(figure) for figure in figures}
        force = None if others else self._forces.get(unit)
        return f"{self.of(figures)} of {the(force)}" if force else self.of(figures)


def _fall_once(clashes: Sequence[Clash]) -> None:
    """Keeps only the first blow that felled each man, since simultaneous fire can fell him twice."""
    fallen = set()
    for clash in clashes:
        for index, strike in enumerate(clash.strikes):
            if strike.target in fallen:
                clash.strikes[index] = strike._replace(downed=False)
            elif strike.downed:
                fallen.add(strike.target)


def _worth_telling(points: list[TurningPoint], clashes: Sequence[Clash]) -> list[TurningPoint]:
    """Passes over a costliest round that had only one fall, which is no turning point in a story."""
    last = next((clash for clash in reversed(clashes) if clash.downed), None)
    return [p for p in points if p.why != "costliest" or p.down_that_round > 1 or p.clash is last]


def _moment(point: TurningPoint, names: _Names, turn_word: str) -> str:
    blows = [strike for strike in point.clash.strikes if strike.downed]
    victors, fallen = [strike.by for strike in blows], [strike.target for strike in blows]
    if not all(map(names.has, victors + fallen)):
        return turning_point_line(point, turn_word)
    when, who = f"the {ordinal(point.clash.round)} {turn_word}", names.with_force(victors)
    if point.why == "first":
        return f"First blood came in {when}, when {who} brought down {names.of(fallen)}."
    if point.why == "costliest" and point.down_that_round > 1:
        down = spelt(point.down_that_round)
        return f"The worst of it was {when}, with {down} down: {names.of(fallen)} fell to {who}."
    return f"The last to fall {'was' if len(set(fallen)) == 1 else 'were'} {names.of(fallen)}, to {who}, in {when}."


def _feat(clashes: Sequence[Clash], names: _Names) -> Feat | None:
    downed = Counter(strike.by for clash in clashes for strike in clash.strikes if strike.downed)
    for figure, number in downed.most_common(1):
        if number >= _A_FEAT and names.has(figure):
            return Feat(number, names.of([figure]))
    return None


def _plate(fought: Fought, title: str, *, has_action: bool) -> Plate | None:
    game, photo = fought.game, fought.photo
    if photo and photo.data:
        caption = f"{photo.caption or 'The table'} (photographed by {photo.by.name})"
        return Plate(photo, Rank.TABLE, caption, alt=f"{title}: a photo of the table.")
    if game.rules.has_board and has_action:
        return Plate(Board(game.game, game.view(None)), Rank.BOARD, "The field as the fighting ended")
    return None
