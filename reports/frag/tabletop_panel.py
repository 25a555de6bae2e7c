"""Frag's tabletop on the panel."""

from collections.abc import Iterator

from reports.frag.shots import cards_in_effect, choose_shot, shot_choices, what_is_left
from reports.panel.offers import MORE, more_page
from reports.panel.own_map import choose_range, to_a_square
from reports.panel.rulings import stated_modifier
from reports.panel.screen import Choice, Guide, Screen
from rules.frag import boosts, combat, kit, text_cards
from rules.frag.fighter import Aim, Fighter
from rules.frag.tabletop import interrupts, offers
from rules.frag.tabletop.actions import Interrupt
from rules.frag.tabletop.state import View
from rules.orders import Order
from rules.refusal import Refusal, allowed
from rules.rulings import NO_REASON, Ruling
from rules.text.english import counted, sentence
from rules.text.spans import spans_in

_MOVE = "move"
_LONGEST_RANGE = 50
_DEEDS = {"power-up": "Try a power-up square", "acid": "Step in acid", "blood": "Take the blood, to heal"}


def fill(screen: Screen, view: View) -> None:
    me = view.fighter(screen.seat)
    is_my_turn = me is view.mover and screen.decision is not None
    if screen.picks.page == MORE:
        more_page(screen, _more(view, me, is_my_turn=is_my_turn))
    elif is_my_turn and screen.picks.page == _MOVE and me.points:
        points = screen.menu("number", "Spend", [Choice(counted(n, "point"), n) for n in range(1, me.points + 1)])
        screen.lines.append("A step or a teleport costs 1 point, and a jump 2 for each square.")
        screen.back()
        order = to_a_square(screen, Order.of("move", points=points), [me.id])
        screen.confirm(order if points or view.own_map else None)
    elif is_my_turn:
        _turn(screen, view, me)
    else:
        _camp_out(screen, view, me)
        screen.lines += cards_in_effect(me)
        screen.opens("More…", MORE)


def _ruling(modifier: int | None) -> Ruling | None:
    return Ruling(amount=modifier, why=NO_REASON) if modifier else None


def _options(view: View, me: Fighter, target: Fighter, distance: int, modifier: int | None) -> list[combat.Option]:
    try:
        return combat.options(view, me, target, distance, Aim(), stated=_ruling(modifier))
    except Refusal:
        return []


def _range(
    screen: Screen, me: Fighter, target: Fighter | None, modifier: int | None, attack: Order, default: int | None = None
) -> int | None:
    """Adds the menu of the ranges at which a fighter could hit."""
    ranges = [n for n in range(1, _LONGEST_RANGE + 1) if target and _options(screen.view, me, target, n, modifier)]
    chosen = choose_range(screen, attack, [Choice(counted(n, "square"), n) for n in ranges], default, clears=["what"])
    return int(chosen) if chosen else None


def _turn(screen: Screen, view: View, me: Fighter) -> None:
    enemies = view.enemies(me) if me.attacks else []
    targets = [Choice(enemy.name, enemy.id, f"Health {enemy.health}") for enemy in enemies]
    chosen = screen.menu("target", "Target", targets, enemies[0].id if enemies else None, clears=["what"])
    target = view.fighter(chosen) if chosen else None
    modifier = stated_modifier(screen) if target else None
    distance = _range(screen, me, target, modifier, Order.of("fire", target=chosen))
    shots = []
    if target and distance:
        options = _options(view, me, target, distance, modifier)
        shots = shot_choices("fire", target, options, range=distance, modifier=modifier)
    screen.lines += what_is_left(view, me)
    screen.opens("Move", _MOVE, enabled=bool(me.points), style="primary")
    screen.confirm(choose_shot(screen, "Shot", shots), "Fire")
    screen.opens("More…", MORE)


def _camp_out(screen: Screen, view: View, me: Fighter) -> None:
    """Offers a camper's shot, if the rule allows one now or would have earlier in the last move."""
    last_shot = view.last_shot_of(me.id)
    if me is view.mover or not (me.has_reserve and view.camping) or (me.has_interrupted and not last_shot):
        return
    mover = view.mover
    prompt = screen.decision.prompt if screen.decision else f"You are camping, and may shoot {mover.name} on sight."
    screen.lines.append(spans_in(prompt))
    modifier = stated_modifier(screen)
    points = range(view.last_move + 1) if view.last_move else ()
    moments = [Choice(f"{counted(n, 'point')} into the move", n) for n in points]
    seen = screen.chosen("number", moments, view.last_move)
    after = seen.value if seen else None
    attack = Order.of("interrupt", after=after)
    distance = _range(screen, me, mover, modifier, attack, last_shot.range if last_shot else None)
    if moments:
        screen.menu("number", "Seen", moments, view.last_move)
    shots = []
    with screen.trying():
        if distance:
            shot = Interrupt(aim=Aim(), range=distance, after=after, ruling=_ruling(modifier))
            interrupts.check_interrupt(view, me, shot)
            options = _options(view, me, mover, distance, modifier)
            shots = shot_choices("interrupt", mover, options, range=distance, after=after, modifier=modifier)
    screen.confirm(choose_shot(screen, "Shot", shots), "Shoot")


def _more(view: View, me: Fighter, *, is_my_turn: bool) -> Iterator[Choice[Order]]:
    about: dict[str, str] = {}
    for card in view.cards.gadgets:
        plays = boosts.plays(view, me, card) if card.stat else text_cards.plays(me, [card])
        about |= dict.fromkeys(plays, card.summary)
    for what in offers.deeds(view, me) if is_my_turn else text_cards.plays(me, view.cards.gadgets):
        yield Choice(_DEEDS.get(what, sentence(what)), Order.of("do", what=what), about.get(what, ""))
    if is_my_turn:
        for card in view.cards.gadgets:
            if allowed(kit.check_play, me, card) and kit.check_play(me, card):
                for weapon in me.weapons:
                    if allowed(kit.check_play, me, card, weapon.name):
                        what = f"play {card.name} on {weapon.name}"
                        yield Choice(sentence(what), Order.of("do", what=what))
    if view.i_hold:
        yield Choice("Ask me whether I shoot, while I camp", Order.of("camp", order="ask"))
    else:
        yield Choice("Never ask me whether I shoot", Order.of("camp", order="hold"), "You can still shoot from here.")


def warning(screen: Screen, view: View) -> str | None:
    me = view.fighter(screen.seat)
    can_camp = me.has_reserve and view.camping
    if me is view.mover and me.attacks and view.enemies(me) and not can_camp:
        return f"You have {counted(me.attacks, 'attack')} left, which cannot be saved."
    return None


GUIDE = Guide(fill, warning, needs_panel=lambda view, order: order.verb == "interrupt" and not order.get("range"))
