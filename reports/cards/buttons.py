"""The buttons on cards. An id holds all that its press needs, so it works after any restart.

Posted buttons live for ever: `cogs/buttons.py` must go on reading every form of id released.
"""

from collections.abc import Iterator
from dataclasses import replace

from referee.game.orders import ANYTIME
from referee.game.record import Game
from referee.game.seats import free_chairs
from referee.queries import Filter
from reports.card import Button
from rules.protocol import Decision, Offer
from rules.registry import TITLES

LONGEST_ID = 100


def new_game(game: str, mode: str, label: str | None = None) -> Button:
    return Button(label or TITLES[game], f"u1:new:{game}:{mode}", "primary")


def lobby(game: Game) -> Iterator[Button]:
    recruits = game.recruits
    yield Button("Start", f"u1:lobby:{game.id}:start:", "success")
    if recruits:
        yield Button("Join", f"u1:lobby:{game.id}:join:", "primary")
    else:
        for chair in free_chairs(game):
            yield Button(f"Join {chair.name}", f"u1:lobby:{game.id}:join:{chair.id}", "primary")
    if game.mode == "board" and (recruits or free_chairs(game)):
        yield Button("Add the computer", f"u1:lobby:{game.id}:computer:")
    for offer in recruits:
        yield Button(offer.label, f"u1:lobby:{game.id}:recruit:{offer.order.get('name')}")


def order(game: Game, decision: Decision, offer: Offer) -> Button:
    acted = game.chair(decision.seat).acted
    kind = f"ask:{offer.asks}" if offer.asks else "order"
    custom_id = f"u1:{kind}:{game.id}:{decision.seat}:{decision.key}:{acted}:{offer.order}"
    return Button(offer.label, custom_id, "primary" if offer is decision.default else "secondary")


def answers(game: Game, decisions: list[Decision]) -> Iterator[Button]:
    """Someone who is asked the same for two seats gets one button."""
    seen = set()
    for decision in decisions:
        for offer in (*decision.answers, decision.default):
            same = (game.holder(decision.seat), offer.label, str(offer.order))
            twins = sum(offer.label == other.default.label for other in decisions if game.holder(other.seat) != same[0])
            button = order(game, decision, offer)
            if same not in seen and len(button.id) <= LONGEST_ID:
                seen.add(same)
                yield (replace(button, label=f"{game.chair(decision.seat).name}: {offer.label}") if twins else button)


def log_page(trail_id: int, label: str, last: int, only: Filter) -> Button:
    return Button(label, f"u1:log:{trail_id}:{last}:{only.player}:{only.turn}:{only.kind}")


def show_roll(trail_id: int, n: int) -> Button:
    return Button("Show and prove", f"u1:show:{trail_id}:{n}")


def roll_it(query: str) -> Button | None:
    button = Button("Roll it", f"u1:roll:{query}", "primary")
    return button if len(button.id) <= LONGEST_ID else None


def my_turn(game: Game) -> Button:
    return Button("My turn", f"u1:panel:{game.id}", "success")


def menu_id(game: Game, seat: str, decision: Decision | None, number: int) -> str:
    return f"u1:menu:{game.id}:{seat}:{decision.key if decision else ANYTIME}:{game.chair(seat).acted}:{number}"


def more_menus_id(game: Game, seat: str) -> str:
    return f"u1:menus:{game.id}:{seat}"


def consent(game: Game) -> Iterator[Button]:
    if game.proposal:
        yield Button("Agree", f"u1:consent:{game.id}:{game.proposal.n}:yes", "success")
        yield Button("Refuse", f"u1:consent:{game.id}:{game.proposal.n}:no", "danger")


def substitutes(game: Game) -> Iterator[Button]:
    return (Button(f"Take over {c.name}", f"u1:lobby:{game.id}:join:{c.id}") for c in game.chairs if c.offered)


def campaign(trail_id: int) -> Iterator[Button]:
    yield Button("Join", f"u1:campaign:{trail_id}:join", "primary")
    yield Button("Start", f"u1:campaign:{trail_id}:start", "success")


def learn(game: str) -> Button:
    return Button(f"Learn {TITLES[game]}", f"u1:learn:{game}")


def do_it(game: Game) -> Button:
    return Button("Do it for me", f"u1:lesson:{game.id}:{game.chairs[0].acted}", "success")


def suggest(game: Game, seat: str) -> Button:
    return Button("Suggest", f"u1:suggest:{game.id}:{seat}")


def suggestion(game: Game, decision: Decision) -> list[Button]:
    """Both take their lines from the card that they are on, since those would not fit in an id."""
    press = f"{game.id}:{decision.seat}:{decision.key}:{game.chair(decision.seat).acted}"
    return [Button("Send", f"u1:send:{press}", "primary"), Button("Edit", f"u1:edit:{game.id}")]
