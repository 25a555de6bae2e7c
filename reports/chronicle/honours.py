"""The roll of the fallen, and the honours. An honour that nobody has earned is not listed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.campaigns.record import Campaign
from reports.chronicle.battles import Account
from reports.chronicle.phrases import opening, place, so_many, spelt, the
from reports.chronicle.timeline import Fight
from rules.campaigns.events import RollCalled
from rules.campaigns.forces import VETERAN_KILLS, Fallen, Force
from rules.text.english import listed, sentence

_LOSSES = {"killed": "Killed", "captured": "Taken prisoner", "invalided": "Invalided out"}
_MOST_SHARING = 4
"""A first place that more share than this is no distinction."""
_LONG_SERVICE = 3
"""Battles."""


class Honour(NamedTuple):
    title: str
    holders: list[str]
    citation: str


class Roll(NamedTuple):
    force: Force
    lost: list[tuple[str, str]]
    """Each man's name, and what became of him."""


def the_fallen(campaign: Campaign) -> list[Roll]:
    return [
        Roll(force, [(man.name, _fate(man, campaign)) for man in force.fallen])
        for force in campaign.forces
        if force.fallen
    ]


def _fate(man: Fallen, campaign: Campaign) -> str:
    battle = campaign.battle(man.battle)
    where = f" at {place(campaign.battle_title(battle))}," if battle.clash else " in"
    record = [so_many(man.battles, "battle")] if man.battles > 1 else []
    record += [so_many(man.kills, "kill")] if man.kills else []
    return f"{_LOSSES[man.loss]}{where} turn {battle.turn}{'; ' if record else ''}{', '.join(record)}"


def honours(campaign: Campaign, fights: Sequence[Fight], accounts: Sequence[Account]) -> list[Honour]:
    decided = [fight for fight in fights if fight.verdict]
    awarded = [
        *_champion(campaign),
        *_for_kills(campaign),
        *_feat_of_arms(accounts),
        *_for_service(campaign, decided),
        *_unbeaten(campaign, decided),
        *_for_sacrifice(campaign, decided),
    ]
    return [honour for honour in awarded if honour.holders]


def _foremost(counts: Counter[str], at_least: int) -> tuple[list[str], int]:
    """Gives those with the highest count, if it is high enough and few share it, and that count."""
    most = max(counts.values(), default=0)
    leaders = [name for name, count in counts.items() if count == most]
    return leaders if most >= at_least and len(leaders) <= _MOST_SHARING else [], most


def _champion(campaign: Campaign) -> Iterator[Honour]:
    if campaign.over and not campaign.is_abandoned and not campaign.plan.has_map and campaign.playing:
        first = campaign.standings[0]
        yield Honour("Champion", [first.person.name], f"First in the table, with {so_many(first.wins, 'win')}.")


def _for_kills(campaign: Campaign) -> Iterator[Honour]:
    kills: Counter[str] = Counter()
    for force in campaign.forces:
        kills.update({f"{man.name} of {the(force.name)}": man.kills for man in force.men})
        for lost in force.fallen:
            kills[f"{lost.name}{'†' if lost.loss == 'killed' else ''} of {the(force.name)}"] = lost.kills
    deadliest, most = _foremost(kills, at_least=2)
    each = " each" if len(deadliest) > 1 else ""
    yield Honour("The deadliest", deadliest, sentence(f"{so_many(most, 'kill')}{each}."))
    veterans = [name for name, count in kills.most_common() if count >= VETERAN_KILLS]
    if veterans != deadliest:
        yield Honour("Veterans", veterans, sentence(f"{so_many(VETERAN_KILLS, 'kill')} or more."))


def _feat_of_arms(accounts: Sequence[Account]) -> Iterator[Honour]:
    feats = [(account.feat, account) for account in accounts if account.feat]
    most = max((feat.downed for feat, _ in feats), default=0)
    best = [(feat, account) for feat, account in feats if feat.downed == most]
    if len(best) == 1:
        [(feat, account)] = best
        citation = f"Brought down {spelt(most)} in a single battle, in turn {account.turn}."
        yield Honour("Feat of arms", [feat.who], citation)


def _for_service(campaign: Campaign, fights: Sequence[Fight]) -> Iterator[Honour]:
    fought = Counter(each.force for fight in fights if fight.battle for each in fight.battle.contingents)
    present = []
    for number, force in enumerate(campaign.forces):
        names = [man.name for man in force.men if man.battles == fought[number] >= _LONG_SERVICE]
        if names:
            present.append(f"{listed(names)} of {the(force.name)}")
    yield Honour("Through it all", present, "In every one of their force's battles, and still on its strength.")
    serving = {man.name: force.name for force in campaign.forces for man in force.men}
    roll_calls = (event for fight in fights for event in fight.upkeep if isinstance(event, RollCalled))
    recoveries = Counter(
        f"{mention.name} of {the(serving[mention.name])}"
        for event in roll_calls
        for mention in event.mentions
        if mention.news == "pulled_through" and mention.name in serving
    )
    hardiest, most = _foremost(recoveries, at_least=1)
    times = f" {spelt(most)} times" if most > 2 else " twice" if most == 2 else ""
    yield Honour("Hard to kill", hardiest, f"Carried from the field{times}, and back in the ranks.")


def _unbeaten(campaign: Campaign, fights: Sequence[Fight]) -> Iterator[Honour]:
    wins: Counter[str] = Counter()
    beaten = set()
    for fight in fights:
        sides = list(enumerate(player.name for player in fight.players))
        if fight.called and fight.battle:
            sides = [(each.side, campaign.forces[each.force].name) for each in fight.battle.contingents]
        for side, name in sides:
            if fight.verdict and fight.verdict.winner == side:
                wins[name] += 1
            elif fight.verdict and fight.verdict.winner is not None:
                beaten.add(name)
    unbeaten = [name for name, count in wins.most_common() if count > 1 and name not in beaten]
    yield Honour("Never beaten", unbeaten, "Two victories or more, and no defeat.")


def _for_sacrifice(campaign: Campaign, fights: Sequence[Fight]) -> Iterator[Honour]:
    areas, battles = _foremost(Counter(fight.called.area for fight in fights if fight.called), at_least=2)
    fallen = [man for force in campaign.forces for man in force.fallen]
    lost = sum(campaign.battle_title(campaign.battle(man.battle)) in areas for man in fallen)
    each = " each" if len(areas) > 1 else ""
    cost = f", which cost {so_many(lost, 'man', 'men')}" if lost else ""
    yield Honour("The hardest-fought ground", areas, sentence(f"{so_many(battles, 'battle')}{each}{cost}."))
    forces, most = _foremost(Counter({force.name: len(force.fallen) for force in campaign.forces}), at_least=3)
    if len(forces) == 1:
        yield Honour("The heaviest price", [opening(the(forces[0]))], sentence(f"{spelt(most)} men lost."))
