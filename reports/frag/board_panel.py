"""Frag's board on the panel."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from reports.card import Line, Small
from reports.frag.scene import token
from reports.frag.shots import ShotChoice, cards_in_effect, choose_shot, shot_choices, what_is_left
from reports.panel import where
from reports.panel.offers import MORE, add_answers, choose_order, more_page
from reports.panel.screen import Choice, Guide, Screen
from reports.panel.where import MOST_PINS, Pin
from reports.pictures.scene import Overlays, Plan
from rules.frag import boosts, combat, text_cards
from rules.frag.board import flow, interrupts, offers, routes
from rules.frag.board.actions import Attack, Jump, Move
from rules.frag.board.level import ACID, DECKS
from rules.frag.board.state import Rank, View, Walk
from rules.frag.cards import GadgetCard
from rules.frag.fighter import BEST, Aim, Fighter
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.refusal import allowed
from rules.text.english import counted, listed, percent, sentence
from rules.text.spans import spans_in

_MOVE, _CAMP = "move", "camp"
_ORDERS = (
    Choice("fire", "fire", "Shoots for you, even while you are offline"),
    Choice("ask me", "ask", "The mover waits for your answer"),
    Choice("hold", "hold", "Never shoots"),
)


def fill(screen: Screen, view: View) -> None:
    me = view.fighter(screen.seat)
    is_my_turn = me is view.mover and view.asked is None
    if screen.picks.page == _CAMP:
        _standing_order(screen, view, me)
    elif screen.picks.page == MORE and not is_my_turn and _text_cards(view, me):
        screen.focus = None
        more_page(screen, _text_cards(view, me))
    elif me.id == view.asked:
        _question(screen, view, me)
    elif not is_my_turn:
        screen.show(_about_me(view, me), view.squares.values())
        screen.lines += cards_in_effect(me)
        screen.lines += _own(view)
        screen.opens("Standing order", _CAMP)
        _offer_text_cards(screen, view, me)
    elif screen.picks.page == _MOVE and me.points:
        _move(screen, view, me)
    elif screen.picks.page == MORE:
        _more(screen, view, me)
    else:
        _turn(screen, view, me)


def _own(view: View) -> Iterator[Line]:
    """Gives the viewer's hand, and the weightiest word on why the standing order fired or did not."""
    if view.hand:
        yield f"Cards: {', '.join(view.hand)}"
    if notes := [note for note in view.notes if note.rank > Rank.UNSEEN]:
        yield Small(max(notes, key=lambda note: note.rank).text)


def _text_cards(view: View, me: Fighter) -> list[Choice[Order]]:
    """Gives the cards in the viewer's hand that can be played out of turn."""
    cards = map(view.cards.called, view.hand)
    return [
        Choice(sentence(what), Order.of("do", what=what), card.summary)
        for card in cards
        for what in text_cards.plays(me, [card])
    ]


def _offer_text_cards(screen: Screen, view: View, me: Fighter) -> None:
    if _text_cards(view, me):
        screen.opens("Cards…", MORE)


def _about_me(view: View, me: Fighter) -> Overlays:
    return Overlays(selected=(me.id,), danger=frozenset(view.danger(me)) if me.alive else frozenset())


def _options(view: View, me: Fighter) -> dict[str, list[combat.Option]]:
    """Gives the mover's ways to attack each enemy, the most promising enemy first."""
    attacks = [Attack(target=enemy.id, aim=Aim()) for enemy in view.enemies(me)]
    found = {a.target: flow.attack_options(view, a) for a in attacks if allowed(flow.attack_options, view, a)}
    return dict(sorted(found.items(), key=lambda item: (-item[1][0].chance, view.fighter(item[0]).health)))


def _chances(options: dict[str, list[combat.Option]]) -> tuple[tuple[str, str], ...]:
    return tuple((enemy, percent(ways[0].chance)) for enemy, ways in options.items())


def _no_shot(view: View, me: Fighter) -> str:
    in_sight = any(view.sees(me, enemy) for enemy in view.enemies(me))
    return "No shot can hit" if in_sight else "No enemy in sight"


def _aim(screen: Screen, view: View, me: Fighter, shots: list[ShotChoice]) -> Order | None:
    """Adds the menu of shots, with the best chosen, and draws that one."""
    title = "Shot" if shots else "No attack left" if not me.attacks else _no_shot(view, me)
    order = choose_shot(screen, title, shots)
    here = view.squares[me.id]
    plans = (Plan(token(view, me, here), (here,), target=view.squares[order.options["target"]]),) if order else ()
    chances = _chances(_options(view, me)) if me is view.mover else ()
    screen.show(replace(_about_me(view, me), plans=plans, chances=chances), _nearby(view, me))
    return order


def _nearby(view: View, me: Fighter) -> list[Cell]:
    """Gives the squares of a fighter and the nearest enemy."""
    enemies = sorted(view.enemies(me), key=partial(view.range, me))
    return [view.squares[fighter.id] for fighter in (me, *enemies[:1])]


def _turn(screen: Screen, view: View, me: Fighter) -> None:
    shots = []
    for enemy, options in _options(view, me).items():
        shots += shot_choices("fire", view.fighter(enemy), options)
    order = _aim(screen, view, me, shots)
    screen.lines += what_is_left(view, me)
    screen.lines += _own(view)
    screen.opens("Move", _MOVE, enabled=bool(me.points), style="primary")
    screen.confirm(order, "Fire")
    screen.opens("Cards…" if view.hand else "More…", MORE)


def _question(screen: Screen, view: View, me: Fighter) -> None:
    assert screen.decision
    screen.lines.append(spans_in(screen.decision.prompt))
    shots = shot_choices("interrupt", view.mover, interrupts.open_shots(view, me))
    screen.confirm(_aim(screen, view, me, shots), "Shoot")
    add_answers(screen, but="interrupt")
    _offer_text_cards(screen, view, me)


def _reach(view: View, me: Fighter) -> dict[Cell, Order]:
    """Gives each square that one order can take the mover to, with that order. Walking is preferred to jumping."""
    start, level = view.squares[me.id], view.level
    walked = routes.safe_routes(view, me, start, most=me.points).cost
    with_a_point_left = [square for square, cost in walked.items() if cost // routes.STEP < me.points]
    acid = {onward for square in with_a_point_left for onward in level.exits[square] if level.at[onward] == ACID}
    orders = {square: Order.of("do", what=f"jump {name(square)}") for square in _landings(view, me)}
    for square in (*walked, *sorted(acid - set(view.squares.values()))):
        orders[square] = Order.of("move", to=name(square))
    del orders[start]
    return orders


def _landings(view: View, me: Fighter) -> list[Cell]:
    squares = view.level.jumps(view.squares[me.id], me.speed)
    return [square for square in squares if allowed(routes.jump, view, Jump(to=square))]


def _way(screen: Screen, view: View, order: Order) -> Walk:
    action = screen.read(order)
    assert isinstance(action, Move | Jump)
    return routes.walk(view, action) if isinstance(action, Move) else routes.jump(view, action)


def _from_there(view: View, me: Fighter, square: Cell) -> View:
    return view.model_copy(update={"squares": {**view.squares, me.id: square}})


def _prospects(view: View, me: Fighter, way: Walk) -> str:
    """Says what a move costs, gives and risks."""
    after, marks = _from_there(view, me, way.squares[-1]), [view.level.at[square] for square in way.squares]
    parts = [counted(way.cost * len(way.squares), "point") + (", by a jump" if way.cost > 1 else "")]
    if ACID in marks:
        parts.append("acid burns")
    if view.danger(me).intersection(way.squares):
        parts.append("past a camper")
    untried = [mark for mark, square in zip(marks, way.squares, strict=True) if square not in view.tried]
    parts += dict.fromkeys(f"may find a {DECKS[mark]}" for mark in untried if mark in DECKS)
    for enemy, chance in _chances(_options(after, me))[:1]:
        parts.append(f"{chance} on {view.fighter(enemy).name}")
    seen_by = [enemy.name for enemy in after.enemies(me) if after.sees(enemy, me)]
    parts.append(f"seen by {listed(seen_by)}" if seen_by else "unseen")
    return " · ".join(parts)


def _move(screen: Screen, view: View, me: Fighter) -> None:
    reach = _reach(view, me)

    def described(called: str) -> Choice[str]:
        return Choice(called, called, _prospects(view, me, _way(screen, view, reach[view.level.read(called)])))

    pins: dict[Cell, Pin] = {}
    for label, square in offers.worth_going_to(view, me):
        if square not in pins and len(pins) < MOST_PINS:
            pins[square] = Pin(label, name(square), square, described(name(square)).about)
    to, column = where.choose(screen, list(pins.values()), {name(square): square for square in reach}, described)
    here = view.squares[me.id]
    overlays = replace(_about_me(view, me), reach=frozenset((*reach, here)), arc=column, pins=tuple(pins))
    order = reach[view.level.read(to)] if to else None
    if order:
        way = _way(screen, view, order)
        end = way.squares[-1]
        screen.lines.append(f"To {name(end)}: {_prospects(view, me, way)}")
        plan = Plan(token(view, me, end), (here, *way.squares))
        overlays = replace(overlays, pins=(), plans=(plan,), chances=_chances(_options(_from_there(view, me, end), me)))
    else:
        campers = " A camper sees the red ones." if overlays.danger else ""
        screen.lines.append(f"You can reach the blue squares.{campers}")
    screen.show(overlays, overlays.reach)
    screen.back()
    screen.confirm(order)


def _deeds(view: View, me: Fighter) -> Iterator[Choice[Order]]:
    cards = {f"play {card}": view.cards.called(card) for card in view.hand}
    for card in list(cards.values()):
        if isinstance(card, GadgetCard) and card.stat:
            cards |= dict.fromkeys(boosts.plays(view, me, card), card)
    for what in offers.deeds(view, me):
        about = cards[what].summary if what in cards else ""
        yield Choice(sentence(what), Order.of("do", what=what), sentence(about))
    for square in _landings(view, me):
        way = routes.jump(view, Jump(to=square))
        yield Choice(f"Jump to {name(square)}", Order.of("do", what=f"jump {name(square)}"), _prospects(view, me, way))


def _more(screen: Screen, view: View, me: Fighter) -> None:
    order = choose_order(screen, "Do what", _deeds(view, me))
    here = view.squares[me.id]
    action = screen.read(order) if order else None
    plans = (Plan(token(view, me, action.to), (here, action.to)),) if isinstance(action, Jump) else ()
    screen.show(replace(_about_me(view, me), plans=plans), [here])
    if isinstance(action, text_cards.PlayText):  # its text needs the picture's room
        screen.focus = None
    screen.back()
    screen.confirm(order)
    screen.opens("Standing order", _CAMP)


def _standing_order(screen: Screen, view: View, me: Fighter) -> None:
    standing = view.standing
    screen.focus = None
    screen.lines.append(
        "End your turn with a point and an attack unused, and you are camping. This secret order says when you shoot."
    )
    order = screen.menu("place", "Order", _ORDERS, standing.order)
    conditions: dict[str, object] = {}
    if order != "hold":
        chances = [Choice(f"{n}% or better", n) for n in sorted({*range(0, 101, 5), standing.min_chance})]
        aims = [Choice("the best", BEST), *(Choice(aim, aim) for aim in map(str, me.aims))]
        shots = [Choice("all that I can", 0), *(Choice(f"at most {n}", n) for n in range(1, 4))]
        targets = [Choice("anyone", "anyone")]
        targets += [Choice(other.name, other.id) for other in view.fighters if other.side != me.side]
        conditions = {
            "min_chance": screen.menu("chance", "Chance to hit", chances, standing.min_chance),
            "weapon": screen.menu("weapon", "Weapon", aims, str(standing.aim)),
            "shots": screen.menu("number", "Shots", shots, standing.shots or 0) or None,
            # The `target` pick would outlast Back, and show a choice that was never saved.
            "target": screen.menu("what", "At", targets, standing.target or "anyone"),
        }
    screen.back()
    screen.confirm(Order.of("camp", order=order, **conditions))


def warning(screen: Screen, view: View) -> str | None:
    me = view.fighter(screen.seat)
    can_camp = me.has_reserve and view.camping
    if me is view.mover and not can_camp and _options(view, me):
        return f"You have an enemy in sight and {counted(me.attacks, 'attack')} left, which cannot be saved."
    return None


def needs_panel(view: View, order: Order) -> bool:
    """Says whether a camper's **Shoot** could be more than one shot."""
    if order.verb != "interrupt" or view.asked is None:
        return False
    return len(shot_choices("interrupt", view.mover, interrupts.open_shots(view, view.fighter(view.asked)))) > 1


GUIDE = Guide(fill, warning, needs_panel)
