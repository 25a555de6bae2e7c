"""Turning a call for a test into the rolls to make. Every refusal comes from here, before any die."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.playsheet import attempts, terms
from rules.playsheet.actions import Take
from rules.playsheet.parties import MOVE, Party, Situation, carried
from rules.playsheet.phrases import key
from rules.playsheet.resolving import MOST_ROLLS, Job
from rules.playsheet.sheet import ANY_RANGE, Profile, Sheet
from rules.playsheet.state import Books, Figure, Unit, ids_of
from rules.refusal import Misread, Refusal, allowed
from rules.text.english import listed

_Prepared = tuple[attempts.Attempt, bool]
"""With whether it is the target that rolls."""


class Call(NamedTuple):
    jobs: list[Job]
    figures: list[Figure]
    """Those who take part."""
    skipped: list[Figure]
    refusals: list[Refusal]
    """Why some of those were skipped."""


def note_cover(books: Books, take: Take) -> None:
    for ids, cover in ((take.who, take.own_cover), (take.target, take.cover)):
        for figure in map(books.figure, ids) if cover else ():
            figure.cover = cover


def plan(books: Books, take: Take) -> Call:
    """Works out the rolls of all who can make a test. Refuses if nobody can."""
    figures, targets = books.on_table(take.who), _targets(books, take)
    call = Call([], [], [], [])
    if books.sheet.is_by_figure(take.test):
        groups = [(books.unit(figure.id), [figure]) for figure in figures]
    else:
        able = [figure for figure in figures if _can_join_in(books, take, figure)] or figures
        joining = set(ids_of(able))
        call.skipped.extend(figure for figure in figures if figure.id not in joining)
        groups = books.by_unit(able[: take.figures])
    prepared: dict[object, _Prepared] = {}
    for unit, own in groups:
        if take.figures and len(call.figures) >= take.figures:
            break
        try:
            party, target = _parties(books, take, unit, own, targets, len(call.jobs))
            # A big unit is mostly figures alike, whose terms need working out only once.
            if (alike := (_likeness(party), target and _likeness(target))) not in prepared:
                prepared[alike] = _prepare(take, party, target)
            attempt, swapped = prepared[alike]
            call.jobs.append(Job(attempt, target, party) if swapped and target else Job(attempt, party, target))
            call.figures.extend(own)
        except Refusal as refusal:
            call.refusals.append(refusal)
            call.skipped.extend(own)
    if not call.jobs:
        raise call.refusals[0]
    if sum(job.attempt.times for job in call.jobs) > MOST_ROLLS:
        raise Refusal(f"That is over {MOST_ROLLS} rolls at once. Take fewer figures at a time.")
    return call


def _can_join_in(books: Books, take: Take, figure: Figure) -> bool:
    """Says whether a figure has the weapon, and has not had his go, for a test that several make as one."""
    if books.sheet.is_once_a_turn(take.test) and key(take.test) in figure.done:
        return False
    return allowed(_armed, Party(books, books.unit(figure.id), [figure], as_one=False), take)


def _targets(books: Books, take: Take) -> list[Figure]:
    if not take.target:
        return []
    targets = books.on_table(take.target)
    if len(units := books.by_unit(targets)) > 1:
        raise Refusal("Pick a target in one unit at a time.")
    [(unit, _)] = units
    if books.sheet.weapon_kind(take.test) and any(books.unit(each).side is unit.side for each in take.who):
        raise Refusal(f"{unit.name} is on the same side. Pick an enemy.")
    return targets


def _likeness(party: Party) -> object:
    """Sums up all that could make one party's terms differ from another's in the same order."""
    first = party.members[0]
    if party.as_one or party.books.markers:
        return first.id
    return party.unit.id, first.troop, first.cover, first.done, tuple(first.counters.items())


def _parties(
    books: Books, take: Take, unit: Unit, figures: list[Figure], targets: list[Figure], place: int
) -> tuple[Party, Party | None]:
    sheet, test = books.sheet, take.test
    as_one = not sheet.is_by_figure(test)
    own = _armed(Party(books, unit, figures[::-1], as_one, _stated(take, of_target=False)), take)
    if as_one and own.weapon:
        each_alone = (_armed(replace(own, figures=[figure], weapon=None), take) for figure in figures)
        own.arms = {alone.figures[0].id: (alone.weapon, alone.band) for alone in each_alone}
    target = None
    if targets:
        # In an opposed roll each attacker has a man of his own, until there are none left to pair off.
        first = place % len(targets) if sheet.test(test).opposed else 0
        falling = [*targets[::-1][first:], *targets[::-1][:first]]
        target = Party(books, books.unit(targets[0].id), falling, as_one, _stated(take, of_target=True))
        target.is_paired = bool(sheet.test(test).opposed) and not as_one
        if sheet.test(test).opposed and sheet.weapon_kind(test) == "close":
            target = replace(target, weapon=next(_weapons(target, "close"), None))
    return own, target


def _prepare(take: Take, own: Party, target: Party | None) -> _Prepared:
    sheet, test = own.books.sheet, take.test
    check_may(test, own, target)
    attempt, swapped = attempts.prepare(test, own, target, take.ruling)
    if not attempt.times:
        raise Refusal(f"{own.name} would have no dice to roll. {terms.in_words(attempt, own)}")
    if sheet.test(test).needs is not None and attempts.odds(attempt)[attempt.outcomes[1]] == 1:
        raise Refusal(f"{own.name} cannot {attempt.outcomes[0]}. {terms.in_words(attempt, own)}")
    return attempt, swapped


def _stated(take: Take, *, of_target: bool) -> dict[str, int]:
    return {name: times for name, is_targets, times in take.stated if is_targets == of_target}


def check_may(test: str, own: Party, target: Party | None) -> None:
    sheet = own.books.sheet
    if sheet.is_once_a_turn(test) and any(key(test) in figure.done for figure in own.members):
        raise Refusal(f"{own.name} has used {test} this turn, and may do so once a turn.")
    only_if = sheet.test(test).only_if
    if only_if and not Situation(own, target).count(only_if):
        raise Refusal(f"{own.name} cannot use {test} now. The playsheet allows it only if: {only_if}.")


def might_make(books: Books, figure: Figure, test: str) -> bool:
    """Says whether a figure could make a test, whatever is then stated and whoever the target is."""
    sheet, party = books.sheet, Party(books, books.unit(figure.id), [figure], as_one=False)
    if _needs_a_ranged_weapon(sheet, test) and not usable(party, test):
        return False
    if sheet.is_once_a_turn(test) and key(test) in figure.done:
        return False
    is_open = any(term.is_stated or term.of_target for term in sheet.condition(sheet.test(test).only_if).terms)
    return is_open or allowed(check_may, test, party, None)


def _needs_a_ranged_weapon(sheet: Sheet, test: str) -> bool:
    return sheet.weapon_kind(test) == "ranged" and any(each.ranges for each in sheet.weapons.values())


def check_may_move(books: Books, figure: Figure) -> None:
    party, only_if = Party(books, books.unit(figure.id), [figure], as_one=False), books.sheet.rules.may_move
    if MOVE in figure.done:
        raise Refusal(f"{party.name} has moved this turn.")
    if only_if and not Situation(party, None).count(only_if):
        raise Refusal(f"{party.name} cannot move now. The playsheet allows it only if: {only_if}.")


def _weapons(party: Party, kind: str) -> Iterator[Profile]:
    for weapon in carried(party.books.sheet, party.unit, party.members[0]):
        if bool(weapon.ranges) == (kind == "ranged"):
            yield weapon


def usable(party: Party, test: str) -> list[Profile]:
    """Gives the weapons that a party has for a test, its best first."""
    kind = party.books.sheet.weapon_kind(test)
    return list(_weapons(party, kind)) if kind else []


def _armed(party: Party, take: Take) -> Party:
    """Puts a weapon in a party's hands: the one named, or else the first that reaches."""
    sheet = party.books.sheet
    weapons = [weapon for weapon in usable(party, take.test) if take.weapon in (None, weapon.name)]
    is_ranged = _needs_a_ranged_weapon(sheet, take.test)
    if not weapons and (take.weapon or is_ranged):
        own = listed((weapon.name for weapon in usable(party, take.test)), "or")
        raise Refusal(f"{party.name} has no {take.weapon or 'weapon'} for that.{f' Try {own}.' if own else ''}")
    if not is_ranged:
        return replace(party, weapon=next(iter(weapons), None))
    if take.range is None:
        if weapons[0].ranges != (ANY_RANGE,):
            raise Misread("That needs range too, such as range:8.")
        return replace(party, weapon=weapons[0])
    for weapon in weapons:
        for band, reach in enumerate(weapon.ranges):
            if take.range <= reach:
                return replace(party, weapon=weapon, band=band, range=take.range)
    longest = max(weapons, key=lambda weapon: weapon.ranges[-1])
    raise Refusal(f"Out of range: {take.range.normalize():f} in. The {longest.name} reaches {longest.ranges[-1]}.")
