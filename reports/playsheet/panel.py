"""A playsheet on the panel."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from reports.card import Small, Strong
from reports.panel import who as choosing
from reports.panel.offers import MORE
from reports.panel.own_map import choose_range, to_a_square
from reports.panel.picks import MENU_LENGTH, key_of
from reports.panel.rulings import stated_modifier
from reports.panel.screen import Choice, Guide, Menu, Option, Screen
from reports.panel.who import GROUP, Member, Troop, Who
from reports.playsheet import status, wording
from rules.orders import Order
from rules.playsheet import attempts, calling, offers, turns
from rules.playsheet.actions import Take, order_for
from rules.playsheet.parties import Party
from rules.playsheet.phrases import key
from rules.playsheet.sheet import ANY_RANGE, FIRE, MELEE, Profile
from rules.playsheet.state import Figure, View, ids_of
from rules.playsheet.written import Side
from rules.refusal import allowed
from rules.text.english import counted, sentence
from rules.text.names import with_name

_MOVE = "move"
_FIRST_WEAPON = "each one's first"
_MOST_BUTTONS = 5
_MOST_TIMES = 4
"""One more than a tap can make a modifier count. It is the base in which the picks spell them."""


def _troops(screen: Screen, view: View) -> list[Troop]:
    fire = view.sheet.tests.get(FIRE)

    def member(figure: Figure) -> Member:
        has_more = allowed(calling.check_may_move, view, figure) or bool(
            fire and calling.might_make(view, figure, fire)
        )
        return Member(figure.id, status.about(view, figure), figure.standing, has_more, figure.name)

    own = (unit for unit in view.units if unit.side == screen.seat)
    return [Troop(unit.id, unit.name, status.about_unit(view, unit), list(map(member, unit.figures))) for unit in own]


def fill(screen: Screen, view: View) -> None:
    troops = _troops(screen, view)
    who = choosing.chosen(screen, troops) if screen.decision else None
    if who is None:
        return
    figures, page = view.on_table(who.ids), screen.picks.page
    tests = {key_of(f"t{place}"): test for place, test in enumerate(offers.callable_tests(view.sheet))}
    if page == GROUP:
        choosing.group_page(screen, troops, who)
    elif page == _MOVE:
        _move(screen, view, who)
    elif page in tests:
        _test(screen, view, who, tests[page])
    elif page == MORE:
        screen.menus.append(Menu("Test", [Option(sentence(t), "", screen.picks.but(page=p)) for p, t in tests.items()]))
        screen.back()
    else:
        choosing.add_menu(screen, troops, who)
        screen.lines.append(
            f"{who.name}: {status.about_unit(view, view.unit(who.ids[0]))}. {turns.decision(view).prompt}"
        )
        can_move = any(allowed(calling.check_may_move, view, figure) for figure in figures)
        screen.opens("Move", _MOVE, enabled=can_move, style="primary")
        for page, test in list(tests.items())[:_MOST_BUTTONS]:
            is_able = any(calling.might_make(view, figure, test) for figure in figures)
            screen.opens(
                sentence(test), page, enabled=is_able, style="primary" if key(test) in (FIRE, MELEE) else "secondary"
            )
        if len(tests) > _MOST_BUTTONS:
            screen.opens("More…", MORE)


def _cover(screen: Screen, view: View, pick: str, title: str, figures: Sequence[Figure]) -> str | None:
    """Adds a menu of cover, which starts at what the books have, and gives it only if it is changed."""
    covers = view.sheet.rules.cover
    [(known, _)] = Counter(figure.cover or covers[0] for figure in figures).most_common(1)
    chosen = _by_place(screen, pick, title, covers, known) if len(covers) > 1 else None
    return chosen if getattr(screen.picks, pick) else None


def _by_place(screen: Screen, pick: str, title: str, names: Sequence[str], default: str) -> str:
    """Adds a menu of names that are picked by their place, since a page's picks must all fit in one id."""
    choices = [Choice(name, place) for place, name in enumerate(names)]
    return names[screen.menu(pick, title, choices, names.index(default)) or 0]


def _move(screen: Screen, view: View, who: Who) -> None:
    covers = view.sheet.rules.cover
    cover = _by_place(screen, "own_cover", "Ending in", covers, covers[0]) if len(covers) > 1 else covers[0]
    screen.lines.append(f"Move {who.name}{', and say what cover they end in' if len(covers) > 1 else ''}.")
    order = Order.of("move", who=who.typed, cover=None if cover == covers[0] else cover)
    screen.back()
    screen.confirm(to_a_square(screen, order, ids_of(view.on_table(who.ids))))


def _test(screen: Screen, view: View, who: Who, test: str) -> None:
    sheet, figures = view.sheet, view.on_table(who.ids)
    screen.lines.append(Strong(f"{sentence(test)}: {who.name}"))
    options: dict[str, object] = {}
    if sheet.has_a_target(test):
        options["target"] = target = _target(screen, view)
        options |= _weapon_and_range(screen, view, who, test, target)
        if _turns_on_cover(view, test, of_target=True):
            options["cover"] = _cover(screen, view, "place", "Target in", view.on_table(view.pick(target)))
    if _turns_on_cover(view, test, of_target=False):
        options["own_cover" if sheet.has_a_target(test) else "cover"] = _cover(
            screen, view, "own_cover", "You in", figures
        )
    options["with"] = _stated(screen, view, test)
    options["modifier"] = stated_modifier(screen)
    order = order_for(test, who=who.typed, **options)
    screen.back()
    screen.confirm(order if _preview(screen, view, order, wants_a_range=options.get("range", "") is None) else None)


def _turns_on_cover(view: View, test: str, *, of_target: bool) -> bool:
    """Says whether a party's cover matters: to this test, or for the target to any that it may set off."""
    sheet = view.sheet
    terms = [term for term in sheet.terms(test) if term.of_target == of_target or sheet.test(test).opposed]
    terms += [term for other in sheet.after_casualties if of_target for term in sheet.terms(other)]
    return any(key(term.words) in sheet.all_cover_facts for term in terms)


def _target(screen: Screen, view: View) -> str:
    """Adds the menu of enemy units, with the figures of the one that is chosen."""
    enemies = view.units_of(Side(screen.seat).enemy)
    choices = [Choice(unit.name, unit.id, status.about_unit(view, unit)) for unit in enemies]
    chosen = next((u for u in enemies if screen.picks.target in (u.id, *(each.id for each in u.standing))), enemies[0])
    choices += [Choice(with_name(each.id, each.name), each.id, status.about(view, each)) for each in chosen.standing]
    return screen.menu("target", "At", choices, chosen.id, clears=["place"]) or chosen.id


def _weapon_and_range(screen: Screen, view: View, who: Who, test: str, target: str) -> dict[str, object]:
    figures = view.on_table(who.ids)
    each_has = [calling.usable(Party(view, view.unit(each.id), [each], as_one=False), test) for each in figures]
    weapons: dict[str, Profile] = {weapon.name: weapon for own in each_has for weapon in own}
    options: dict[str, object] = {}
    if any(len(own) > 1 for own in each_has):
        chosen = _by_place(screen, "weapon", "Weapon", [_FIRST_WEAPON, *weapons], _FIRST_WEAPON)
        if chosen in weapons:
            options["weapon"], weapons = chosen, {chosen: weapons[chosen]}
    limits = sorted({reach for weapon in weapons.values() for reach in weapon.ranges})
    if limits and limits != [ANY_RANGE]:
        bands = [
            Choice(f"over {near} in", near + 1)
            if far == ANY_RANGE
            else Choice(f"{f'over {near}, ' if near else ''}up to {far} in", far)
            for near, far in pairwise([Decimal(0), *limits])
        ]
        options["range"] = choose_range(screen, order_for(test, who=who.typed, target=target, **options), bands)
    return options


def _stated(screen: Screen, view: View, test: str) -> str:
    """Adds a menu in which each tap ticks a modifier, or counts it once more, and gives them for `with`."""
    statements = view.sheet.statements(test)[:MENU_LENGTH]
    code = int(screen.picks.what, 16) if set(screen.picks.what) <= set("0123456789abcdef") and screen.picks.what else 0
    options, stated = [], []
    for place, statement in enumerate(statements):
        times = code // _MOST_TIMES**place % _MOST_TIMES
        after = code + ((times + 1) % (_MOST_TIMES if statement.each else 2) - times) * _MOST_TIMES**place
        words = f"{statement} ×{times}" if times > 1 else str(statement)
        options.append(Option(f"✓ {words}" if times else words, "", screen.picks.but(what=f"{after:x}")))
        stated += [words] if times else []
    if options:
        screen.menus.append(Menu(f"With: {', '.join(stated) or 'nothing else'}", options))
    if more := len(view.sheet.statements(test)) - len(statements):
        screen.lines.append(Small(f"The menu has no room for {counted(more, 'more modifier')}, so type those."))
    return ", ".join(stated)


def _preview(screen: Screen, view: View, order: Order, *, wants_a_range: bool) -> bool:
    """Shows an order's chances, or why it cannot be given."""
    if wants_a_range:
        screen.lines.append("Measure the range on your table, and pick its band.")
        return False
    with screen.trying():
        take = screen.read(order)
        assert isinstance(take, Take)
        jobs = offers.plan(view, take).jobs
        expected: dict[str, Fraction] = {}
        for attempt, alike in Counter(job.attempt for job in jobs).items():
            for outcome, chance in attempts.odds(attempt).items():
                expected[outcome] = expected.get(outcome, Fraction(0)) + chance * attempt.times * alike
        rolls = sum(job.attempt.times for job in jobs)
        chances = wording.chances({outcome: total / rolls for outcome, total in expected.items()})
        screen.lines.append(f"{rolls} rolls, on average: {chances}." if rolls > 1 else f"{sentence(chances)}.")
        return True
    return False


GUIDE = Guide(fill)
