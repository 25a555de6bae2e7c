"""The buttons that go on cards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from referee.game.record import Game, Stage
from referee.game.reopening import can_be_reopened
from referee.game.seats import free_seats, sides_with_room
from referee.journal.log import Filter
from reports import button_ids as ids
from reports.card import Button, Style
from reports.registry import PRESENTATIONS
from rules.protocol import Decision, Offer
from rules.registry import TITLES, ruleset


def new_game(game: str) -> Button:
    return Button(TITLES[game], ids.NewGame(game=game, mode=ruleset(game).mode), "primary")


def learn(game: str) -> Button:
    return Button(f"Learn {TITLES[game]}", ids.Learn(game=game))


def lobby(game: Game) -> list[Button]:
    """Gives a lobby's buttons, the one that is most likely wanted first."""
    recruits, free = game.recruits, free_seats(game)
    joining = [Button(f"Join {seat.name}", _in_lobby(game, "join", seat.id), "primary") for seat in free]
    joining += [Button(f"Join {side.name}", _in_lobby(game, "join", side.id)) for side in sides_with_room(game)]
    for offer in recruits:
        joining.append(Button(offer.label, _in_lobby(game, "recruit", offer.order.get("name") or ""), "primary"))
    filling = []
    if game.rules.has_board and (recruits or free):
        filling.append(Button("Add the computer", _in_lobby(game, "computer")))
    elif recruits:
        filling.append(Button("Add an empty seat", _in_lobby(game, "empty")))
    for switch, label in game.scenario.lobby_switches.items():
        setting = "on" if getattr(game.scenario, switch) else "off"
        filling.append(Button(f"{label}: {setting}", _in_lobby(game, "switch", switch)))
    is_full = len(game.seats) >= 2 and not free
    start = Button("Start", _in_lobby(game, "start"), "success" if is_full else "secondary")
    leave = Button("Leave", _in_lobby(game, "leave"))
    if not game.players:
        return [*joining, *filling, start]
    if is_full:
        return [start, *(replace(button, style="secondary") for button in joining), *filling, leave]
    return [*filling, *joining, start, leave]


def _in_lobby(game: Game, act: str, name: str = "") -> ids.Lobby:
    return ids.Lobby(game_id=game.id, act=act, name=name)


def play_again(game: Game) -> Iterator[Button]:
    if game.started and not game.campaign_channel:
        yield Button("Play again", ids.PlayAgain(game_id=game.id), "success")
    if can_be_reopened(game) and not game.proposal:
        yield Button("Take back the end", ids.Reopen(game_id=game.id))


def read_whisper(game_id: int, n: int) -> Button:
    return Button("Read it", ids.ReadWhisper(game_id=game_id, n=n), "primary")


def after_a_lesson(game: Game) -> Iterator[Button]:
    yield Button("Play a full game", ids.AfterLesson(game_id=game.id, act="full"), "success")
    if game.stage is not Stage.OVER:
        yield Button("Play on", ids.AfterLesson(game_id=game.id, act="on"))


def working(game: Game, first: int, last: int) -> Button:
    return Button("Working", ids.Working(game_id=game.id, first=first, last=last))


def _for_decision(game: Game, seat_id: str, key: str) -> dict[str, Any]:
    return {"game_id": game.id, "seat": seat_id, "key": key, "acted": game.seat(seat_id).acted}


def order(game: Game, decision: Decision, offer: Offer) -> Button:
    fields = _for_decision(game, decision.seat, decision.key)
    style: Style = "primary" if offer is decision.default else "secondary"
    if offer.asks and game.mode not in PRESENTATIONS[game.game].guides:
        return Button(offer.label, ids.AskFirst(**fields, option=offer.asks, line=str(offer.order)), style)
    return Button(offer.label, ids.Answer(**fields, line=str(offer.order)), style)


def answers(game: Game, decisions: list[Decision]) -> Iterator[Button]:
    """Gives the answers to decisions. Someone who is asked the same for two seats gets one button."""
    seen = set()
    for decision in decisions:
        player = game.player_of(decision.seat)
        others_labels = [other.default.label for other in decisions if game.player_of(other.seat) != player]
        for offer in (*decision.answers, decision.default):
            button = order(game, decision, offer)
            same = (player, offer.label, str(offer.order))
            if same in seen or not button.fits:
                continue
            seen.add(same)
            if offer.label in others_labels:
                button = replace(button, label=f"{game.seat(decision.seat).name}: {offer.label}")
            yield button


def log_page(trail_id: int, label: str, last: int, only: Filter) -> Button:
    return Button(label, ids.LogPage(trail_id=trail_id, last=last, player=only.player, turn=only.turn, kind=only.kind))


def show_roll(trail_id: int, n: int) -> Button:
    return Button("Show and prove", ids.ShowRoll(trail_id=trail_id, n=n))


def roll_it(query: str, tables_of: int | None) -> Button:
    if tables_of:
        return Button("Roll it", ids.RollOnTables(game_id=tables_of, query=query), "primary")
    return Button("Roll it", ids.RollIt(query=query), "primary")


def my_turn(game: Game) -> Button:
    return Button("My turn", ids.OpenPanel(game_id=game.id), "success")


def consent(game: Game) -> Iterator[Button]:
    if game.proposal:
        yield Button("Agree", ids.Consent(game_id=game.id, n=game.proposal.n, answer="yes"), "success")
        yield Button("Refuse", ids.Consent(game_id=game.id, n=game.proposal.n, answer="no"), "danger")


def substitutes(game: Game) -> Iterator[Button]:
    for seat in game.seats:
        if seat.offered:
            yield Button(f"Take over {seat.name}", ids.Lobby(game_id=game.id, act="join", name=seat.id))


def do_it(game: Game) -> Button:
    return Button("Do it for me", ids.DoIt(game_id=game.id, acted=game.seats[0].acted), "success")
