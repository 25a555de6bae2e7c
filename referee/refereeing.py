"""What only a game's referee may do. All of it is posted and journalled."""

from collections.abc import Sequence

from referee import turns
from referee.dice import read_faces
from referee.draft import Draft
from referee.events import DiceTyped, RefereeActed, RefereeLooked
from referee.game import Game
from referee.seats import find_chair
from rules.orders import Order
from rules.prose import listed
from rules.protocol import REFEREE
from rules.refusal import Refusal


def check_referee(draft: Draft) -> None:
    if draft.call.by.id != draft.game.referee.id:
        raise Refusal(f"Only the referee, {draft.game.referee.name}, can do that.")


def _check_consent(game: Game, act: str) -> None:
    if opponents := game.referees_opponents:
        raise Refusal(
            f"You are playing against {listed(person.name for person in opponents)}, so {act} would need "
            "their consent, and Umpire cannot ask for it yet. A referee who holds no seat needs none."
        )


def type_dice(text: str, draft: Draft) -> None:
    check_referee(draft)
    game = draft.game
    if not game.rules.purposes:
        raise Refusal("Every roll in this game is sealed, and real dice are never used for those.")
    faces = read_faces(text, game.rules.purposes)
    _check_consent(game, "typing dice")
    game.typed = faces
    draft.record("referee", DiceTyped(by=draft.call.by, faces=tuple(faces)))


def correct(order: Order, draft: Draft) -> None:
    check_referee(draft)
    if draft.running_game.mode != "tabletop":
        _check_consent(draft.game, "a correction")
    draft.record("referee", RefereeActed(by=draft.call.by))
    turns.carry_out(draft, [order], (REFEREE,))


def act(seat: str | None, orders: Sequence[Order], draft: Draft) -> None:
    check_referee(draft)
    game = draft.running_game
    seats = [find_chair(game, seat).id] if seat else [chair.id for chair in game.chairs]
    if game.rules.has_secrets:
        seats = _may_act_for(game, seats)
    draft.kind = "referee"
    turns.carry_out(draft, orders, seats)
    names = dict.fromkeys(game.chair(step.seat).name for step, _ in draft.steps)
    draft.events.insert(0, RefereeActed(by=draft.call.by, names=tuple(names)))


def _may_act_for(game: Game, seats: list[str]) -> list[str]:
    """A refusal can give away a hand or a plot, so acting for a seat is looking at its secrets."""
    if game.plays(game.referee):
        if own := [seat for seat in seats if seat in game.seats_of(game.referee)]:
            return own
        raise Refusal("You have a side in this game, so you cannot act for another: it would show you its secrets.")
    if game.referee.id not in game.looked:
        raise Refusal(
            "First use /referee view. It tells the players that you see their secrets, and bars you from a seat."
        )
    return seats


def look(draft: Draft) -> None:
    """Lets the referee see secrets from now on."""
    check_referee(draft)
    game = draft.running_game
    if game.plays(game.referee):
        raise Refusal("You have a side in this game, so you can never see the others' secrets.")
    game.looked.append(game.referee.id)
    draft.record("referee", RefereeLooked(by=game.referee))
