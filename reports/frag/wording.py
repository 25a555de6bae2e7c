"""Frag's events in words."""

from collections.abc import Iterator
from fractions import Fraction

from reports.card import Line, Note, Small, Strong
from reports.wording.dispatch import dice, summed, tell, working
from rules.frag import events
from rules.frag.cards import dice_counted
from rules.frag.firing import Damage, Shot
from rules.text.english import counted, listed, signed
from rules.text.spans import Command, InDiscord, Text, spans_in

_ORDERS: dict[events.OrderCode, Text] = {
    "never_ask": ("hold. You will not be asked whether you shoot, though ", Command("interrupt"), " still works."),
    "ask_at_table": "ask. While you camp, an attack or turn end that you could interrupt waits for you.",
    "hold": "hold. You never shoot in someone else's turn.",
    "fire": "fire as soon as the rule allows",
    "ask": (
        "ask. The mover stops, and ",
        InDiscord("you get buttons", otherwise="you are asked"),
        ". With no answer in time, you fire",
    ),
}
_ABOUT_TO: dict[events.AboutTo, str] = {
    "attack": "attack",
    "end_turn": "end the turn",
    "walk_on": "walk on",
    "go_on": "go on",
    "shoot": "shoot",
}
_MULTIPLES = {Fraction(1, 3): "a third", Fraction(1, 2): "half", Fraction(2): "double"}
_GAITS: dict[events.Gait, str] = {"moves": "moves", "jumps": "jumps", "teleports": "teleports"}


def to_hit_working(shot: Shot, needs: int) -> str:
    """Explains the roll that a shot needs, and the dice that it gets."""
    weapon = f"{shot.weapon.name} head shot" if shot.head_shot else shot.weapon.name
    counts = ""
    if shot.range_counts != 1:
        counts = f", which counts {_MULTIPLES.get(shot.range_counts, f'×{shot.range_counts}')}"
    pool = [f"Accuracy {shot.accuracy}"]
    if shot.weapon.hit_dice:
        pool.append(f"weapon {signed(shot.weapon.hit_dice)}")
    if shot.scope:
        pool.append(f"scope {signed(shot.scope)}")
    ruled = f", with {working(shot.modifiers)}" if shot.modifiers else ""
    roll = f"{max(1, needs)} on {dice_counted(shot.hit_dice)} ({', '.join(pool)})"
    return f"{weapon} at range {shot.range}{counts}{ruled}: needs {roll}."


def harm(damage: Damage | None, health: int) -> str:
    """Sums up what an attack did to a fighter who had so much Health."""
    if damage is None:
        return "a miss"
    if damage.lost >= health:
        return "fragged"
    if damage.lost == 0:
        return "a hit, no wound"
    return f"{counted(damage.lost, 'wound')}, Health {health - damage.lost} left"


def damage_working(damage: Damage, health: int, armour: int) -> Iterator[Line]:
    """Shows the damage roll, the defence roll, and the Health lost."""
    defence = f"Health {health} + armour {armour}" if armour else f"Health {health}"
    yield f"Damage, {dice_counted(len(damage.damage.faces))}: ", *summed(damage.damage)
    yield f"Defence, {defence}: ", *summed(damage.defence)
    yield f"{damage.damage.total} ÷ {damage.defence.total}, rounded down: {damage.lost} Health lost."


@tell.register
def _turn_began(event: events.TurnBegan) -> Iterator[Line]:
    verb = "respawns and rolls" if event.respawned else "rolls"
    yield Strong(f"Round {event.round}: {event.name} {verb} {event.roll.total} to move")
    yield f"Speed {len(event.roll.faces)}: ", *summed(event.roll)


@tell.register
def _turn_ended(event: events.TurnEnded) -> Iterator[Line]:
    if event.reserve and event.attacks:
        yield (
            Strong(f"{event.name} camps"),
            f", holding {counted(event.reserve, 'point')} and {counted(event.attacks, 'attack')}.",
        )
    else:
        yield f"{event.name} ends the turn."


@tell.register
def _moved(event: events.Moved) -> Iterator[Line]:
    yield Strong(f"{event.name} moves"), f": {counted(event.spent, 'point')} spent, {event.left} left."


@tell.register
def _attacked(event: events.Attacked) -> Iterator[Line]:
    verb = "interrupts" if event.interrupts else "attacks"
    yield Strong(f"{event.attacker} {verb} {event.target}: {harm(event.damage, event.shot.health)}")
    if event.interrupts:
        reserve, unspent = event.interrupts
        yield f"{event.attacker}'s reserve of {reserve} is more than {event.target}'s {counted(unspent, 'point')} left."
    yield from shot_working(event)
    if event.ammo is not None:
        yield Small(f"{event.shot.weapon.name}: {counted(event.ammo, 'shot')} left.")


def shot_working(event: events.Attacked) -> Iterator[Line]:
    """Shows every roll of an attack."""
    to_hit = to_hit_working(event.shot, event.roll.needs or 0)
    if event.your_tables:
        to_hit += " From your tables."
    yield to_hit
    yield *summed(event.roll), f" {event.roll.outcome}"
    if event.damage:
        yield from damage_working(event.damage, event.shot.health, event.shot.armour)


@tell.register
def _burnt(event: events.Burnt) -> Iterator[Line]:
    yield Strong(f"{event.name} steps in acid: {harm(event.damage, event.health)}")
    yield from damage_working(event.damage, event.health, event.armour)


@tell.register
def _fragged(event: events.Fragged) -> Iterator[Line]:
    score = f"{event.by} has {counted(event.frags, 'frag')}." if event.by else "Nobody scores."
    dropped = f" Dropped: {listed(event.dropped)}." if event.dropped else ""
    fate = "is out of the game" if event.out else "will be back next turn"
    yield "💀 ", Strong(f"{event.name} falls"), f", and {fate}. {score}{dropped}"


@tell.register
def _reserve_rolled(event: events.ReserveRolled) -> Iterator[Line]:
    if not event.mover_alive:
        then = ""
    elif event.reserve <= event.points:
        then = f" That is not more than {event.points}, so {event.mover} goes on."
    elif event.attacks:
        then = f" That is still more than {event.points}: {event.camper} may fire again."
    else:
        then = (
            f" That is still more than {event.points}, but {event.camper} has no attack left, so {event.mover} goes on."
        )
    yield "Off the reserve: ", dice(event.roll), f" leaves {event.reserve}.{then}"


@tell.register
def _held_up(event: events.HeldUp) -> Iterator[Line]:
    at_whom = f" at {event.target}" if event.target else ""
    yield Strong(f"{event.name} is about to {_ABOUT_TO[event.about_to]}{at_whom}"), ", but a camper may shoot first."


@tell.register
def _stopped(event: events.Stopped) -> Iterator[Line]:
    yield f"{event.name} is seen {counted(event.after, 'point')} into the move, and stops there with {event.left} left."


@tell.register
def _passed(event: events.Passed) -> Iterator[Line]:
    yield f"{event.name} {'stops shooting' if event.has_fired else 'does not shoot'}."


@tell.register
def _chooses_anew(event: events.ChoosesAnew) -> Iterator[Line]:
    yield f"{event.name} was about to {_ABOUT_TO[event.about_to]}, but has not yet, and may choose again."


@tell.register
def _card_played(event: events.CardPlayed) -> Iterator[Line]:
    roll = (" ", *summed(event.roll)) if event.roll else ()
    effect = f": {_effect(event, event.amount)}." if event.amount else "."
    yield Strong(f"{event.name} plays the {event.card}"), *roll, effect


def _effect(event: events.CardPlayed, amount: int) -> str:
    match event.effect:
        case "weapon":
            return counted(amount, "shot")
        case "heal":
            return f"Health {amount}"
        case "armour":
            return f"+{dice_counted(amount)} to defend"
        case "refill":
            return f"the {event.weapon} has {counted(amount, 'shot')}"
        case "scope":
            return f"+{dice_counted(amount)} to hit with the {event.weapon}"
        case "stim":
            return f"{counted(amount, 'point')} left"


@tell.register
def _boosted(event: events.Boosted) -> Iterator[Line]:
    on = f" on {event.target}" if event.target else ""
    lasts = f"for {counted(event.turns, 'turn')}" if event.turns else "until fragged"
    change = f"{event.stat.title()} {signed(event.amount)} {lasts}"
    yield Strong(f"{event.name} plays the {event.card}{on}"), f": {change}, now {event.now}."


@tell.register
def _wore_off(event: events.WoreOff) -> Iterator[Line]:
    now = f": {event.stat.title()} {event.now}" if event.now else ""
    yield f"The {event.card} on {event.name} wears off{now}."


@tell.register
def _text_played(event: events.TextPlayed) -> Iterator[Line]:
    card = f"the {event.card}" if event.card else "a card"
    yield Strong(f"{event.name} plays {card}"), f": “{event.text}”"
    yield Small("It changes nothing until the referee rules on it.")


@tell.register
def _decreed(event: events.Decreed) -> Iterator[Line]:
    health = f": Health {event.health}" if event.health else ""
    weapons = f", with the {listed(event.weapons)} back in play" if event.weapons else ""
    yield Strong(f"{event.name} is {event.fate} by ruling"), f"{health}{weapons}."


@tell.register
def _took(event: events.Took) -> Iterator[Line]:
    if event.weapon:
        yield Strong(f"{event.name} picks up the {event.weapon}")
    else:
        yield Strong(f"{event.name} takes the blood"), f" and heals to Health {event.health}."


@tell.register
def _discarded(event: events.Discarded) -> Iterator[Line]:
    yield f"{event.name} discards the {event.card}."


@tell.register
def _power_up(event: events.PowerUp) -> Iterator[Line]:
    if not event.roll.succeeded:
        outcome = "finds nothing"
    elif event.deck:
        outcome = f"draws a {event.deck} card"
    else:
        outcome = "draws a card"
    yield Strong(f"{event.name} {outcome}"), f": a power-up needs {event.roll.needs} or more ", dice(event.roll)


@tell.register
def _order_set(event: events.OrderSet) -> Iterator[Line]:
    conditions = listed(event.conditions or _conditions(event))
    ending = f": {conditions}." if conditions else ""
    yield Strong(f"{event.name}'s standing order"), " is ", *spans_in(_ORDERS[event.order]), ending
    yield Note("It is secret, and lasts until you change it. To camp, end your turn with a point and an attack unused.")


def _conditions(event: events.OrderSet) -> Iterator[str]:
    if event.min_chance is None:
        return
    yield f"at {event.min_chance}% or better"
    if event.head_shot:
        yield "with a head shot"
    elif event.weapon:
        yield f"with the {event.weapon}"
    else:
        yield "with your best weapon"
    if event.shots:
        yield f"at most {counted(event.shots, 'shot')}"
    if event.target:
        yield f"only at {event.target}"


@tell.register
def _first_player(event: events.FirstPlayer) -> Iterator[Line]:
    yield f"{event.name} goes first ", dice(event.roll)


@tell.register
def _spawned(event: events.Spawned) -> Iterator[Line]:
    yield f"{event.name} appears at {event.square} ", dice(event.roll)


@tell.register
def _walked(event: events.Walked) -> Iterator[Line]:
    yield (
        Strong(f"{event.name} {_GAITS[event.how]} from {event.start} to {event.end}"),
        f": {counted(event.spent, 'point')} spent, {event.left} left.",
    )


@tell.register
def _card_drawn(event: events.CardDrawn) -> Iterator[Line]:
    yield f"{event.name} draws the ", Strong(event.card), ". To use it: ", Command("do", f"what:play {event.card}")


@tell.register
def _deck_empty(event: events.DeckEmpty) -> Iterator[Line]:
    yield f"Every {event.deck} card is held or in play, so there is none to draw."


@tell.register
def _hand_trimmed(event: events.HandTrimmed) -> Iterator[Line]:
    yield f"{event.name} discards {listed(event.cards) or counted(event.count, 'card')}."
