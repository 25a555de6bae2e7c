"""The screen that some picks lead to: a game's own, or one of those that every game shares."""

from collections.abc import Iterator, Sequence

from referee.computer import seats as computers
from referee.events import Paused
from referee.game import consent, plots
from referee.game.record import Game
from reports.card import Line, Small, Span, Strong, plain, spans_of
from reports.cards import status
from reports.cards.entry import idea, waiting
from reports.cards.seat import seat_lines
from reports.own_map import look_of
from reports.panel import setting_down
from reports.panel.offers import FROM_OFFERS
from reports.panel.picks import Picks
from reports.panel.screen import HOME, NEXT, Guide, Screen, Tap
from reports.pictures.scene import Focus
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import brief, told
from reports.wording.orders import in_words
from rules.events import Event
from rules.orders import Order
from rules.protocol import Sender
from rules.text.spans import spans_in

SUGGEST = "advice"
STATUS = "status"
_SURE = "sure"
_PHONE_LETTERS, _PHONE_ROWS = 34, 23
_MOST_MARKERS = 2
_MOST_NEWS = 2
_NEWS_LETTERS = 110
_MOST_SUGGESTED = 8


def guide_of(game: Game) -> Guide:
    return PRESENTATIONS[game.game].guides.get(game.mode, FROM_OFFERS)


def _blank(game: Game, seat_id: str, picks: Picks) -> Screen:
    side = game.side_of(seat_id)
    sender = Sender(side, game.sides_of(game.player_of(seat_id)) or (side,))
    mates_figures = game.mates_figures(seat_id)
    screen = Screen(game.rules, game.view(seat_id), sender, game.decision_of(seat_id), picks, seat_id, mates_figures)
    if game.state.own_map:
        screen.look = look_of(game, screen.view, side)
    return screen


def is_held(game: Game) -> bool:
    """Says whether the referee or an organiser has paused the game. Any other pause ends with the next order."""
    return game.clock.paused is not None and game.clock.paused.reason.is_ordered


def awaits_play_on(game: Game) -> bool:
    """Says whether a lesson has ended. The computer then takes no turn until it is told to."""
    return game.lesson_is_over and not is_held(game)


def detour(game: Game, seat_id: str, order: Order) -> Picks | None:
    """Gives the page to show in place of an answer that was pressed in the channel, if there is need of one."""
    screen, guide = _blank(game, seat_id, Picks.read(game.seat(seat_id).last_picks)), guide_of(game)
    if screen.decision is None:
        return None
    if order == screen.decision.default.order:
        return screen.picks.but(page=_SURE) if guide.warning(screen, screen.view) else None
    return screen.picks if guide.needs_panel(screen.view, order) else None


def screen_for(game: Game, seat_id: str, picks: Picks, news: Sequence[Event] = ()) -> tuple[Screen, list[Tap]]:
    """Fills in a screen, and gives it with the row of buttons that closes a first page."""
    screen, guide = _blank(game, seat_id, picks), guide_of(game)
    to_set_down = setting_down.waiting(game, seat_id)
    if picks.page == STATUS:
        _status(game, screen, news)
    elif game.clock.paused and is_held(game):
        screen.lines += told([Paused(reason=game.clock.paused.reason)])
    elif picks.page == SUGGEST and screen.decision and computers.can_suggest(game.rules):
        _suggest(game, screen)
    elif picks.page == _SURE and screen.decision and (warning := guide.warning(screen, screen.view)):
        screen.lines.append(("⚠️ ", Strong(warning)))
        screen.back()
        screen.confirm(screen.decision.default.order, f"{screen.decision.default.label} anyway")
    elif to_set_down and setting_down.is_wanted(screen):
        setting_down.fill(screen, to_set_down)
    else:
        guide.fill(screen, screen.view)
    if not screen.is_first_page:
        return screen, []
    screen.picks = screen.picks.but(page=HOME)
    screen.opens("Status", STATUS)
    if to_set_down and not is_held(game):
        screen.opens("Set down", setting_down.PAGE, style="primary")
    return screen, _last_row(game, screen, guide)


def context(game: Game, screen: Screen, news: Sequence[Event]) -> list[Line]:
    """Gives what stands under a page's own lines: who is awaited, the latest news, and a lesson's idea."""
    teaching = [idea(game)] if game.lesson is not None and not game.lesson_is_over else []
    if not screen.is_first_page:
        return teaching if screen.focus else []
    if is_held(game):
        return []
    lines: list[Line] = []
    if game.clock.paused:
        lines.append(("⏸ ", Strong("The game is paused"), ". Any player's next order resumes it."))
    if awaits_play_on(game):
        lines.append(("🎓 ", Strong("The lesson is over"), ". The computer waits until you play on."))
    elif screen.decision is None:
        lines += waiting(game, game.pending)
    elif not screen.lines:
        lines.append(spans_in(screen.decision.prompt))
    lines += [Small(*spans_of(line)) for line in status.markers(game)][-_MOST_MARKERS:]
    return [*lines, *_latest(game, screen, news, 1 if teaching else _MOST_NEWS), *teaching]


def worth_repeating(game: Game, news: Sequence[Event]) -> list[Event]:
    """Keeps of what happened while a seat waited only its own secrets and the attacks."""
    return [event for event in news if event.audience or any(PRESENTATIONS[game.game].strikes(event))]


def _status(game: Game, screen: Screen, news: Sequence[Event]) -> None:
    """Tells all that the seat knows, a phone's screen at a time."""
    sheets: list[list[Line]] = [[]]
    rows = 0
    for line in seat_lines(game, screen.seat_id, news):
        takes = 1 + len(plain(line)) // _PHONE_LETTERS
        if rows + takes > _PHONE_ROWS:
            heading = [sheets[-1].pop()] if sheets[-1] and isinstance(sheets[-1][-1], Strong) else []
            sheets.append(heading)
            rows = len(heading)
        sheets[-1].append(line)
        rows += takes
    shown = int(screen.picks.number) % len(sheets) if screen.picks.number.isdecimal() else 0
    screen.lines += sheets[shown]
    screen.focus = None
    screen.back()
    if len(sheets) > 1:
        screen.buttons.append(Tap(f"Next ({shown + 1} of {len(sheets)})", screen.picks.but(number=str(shown + 1))))


def _latest(game: Game, screen: Screen, news: Sequence[Event], most: int) -> list[Line]:
    """Gives the gravest outcomes that fit in a few rows. The rest are on the turn's card, and under **Status**."""
    lines = list(_weighed(game, screen, news))
    outcomes = [(gravity, spans) for gravity, spans in lines if _headline(spans)] or lines
    gravest = sorted(range(len(outcomes)), key=lambda place: (outcomes[place][0], place), reverse=True)[:most]
    kept: dict[int, Line] = {}
    room = _NEWS_LETTERS
    for rank, place in enumerate(gravest, 1):
        whole = outcomes[place][1]
        saved = sum(max(len(plain(_headline(outcomes[later][1]))), _PHONE_LETTERS) for later in gravest[rank:])
        spans = whole if len(plain(whole)) <= room - saved else _headline(whole) or whole
        takes = max(len(plain(spans)), _PHONE_LETTERS)
        if spans and takes <= room:
            kept[place] = Small(*spans)
            room -= takes
    return [kept[place] for place in sorted(kept)]


def _headline(spans: Sequence[Span]) -> tuple[Span, ...]:
    return tuple(span for span in spans if isinstance(span, Strong))


def _weighed(game: Game, screen: Screen, news: Sequence[Event]) -> Iterator[tuple[tuple[int, ...], tuple[Span, ...]]]:
    """Gives each line of news with its gravity: the seat's own who fell, all who fell, and whether anyone was hit."""
    strikes = [list(PRESENTATIONS[game.game].strikes(event)) for event in news]
    falls = [{strike.target for strike in some if strike.downed} for some in strikes]
    own = _own_fallen(game, screen) if sum(map(bool, falls)) > 1 else set()
    told_of: set[str] = set()
    for event, some, fallen in zip(news, strikes, falls, strict=True):
        for line in brief(event):  # the first says who fell, and any others what came of that
            new = fallen - told_of
            told_of |= fallen
            yield (len(new & own), len(new), any(strike.hit for strike in some)), spans_of(line)


def _own_fallen(game: Game, screen: Screen) -> set[str]:
    """Gives the seat's fallen figures, if there is a board to tell them by."""
    scenery = PRESENTATIONS[game.game].scenery
    if scenery is None or not game.rules.has_board:
        return set()
    scene = scenery.scene(screen.view, Focus(seat=screen.seat, small=True))
    shapes = {side.look.shape for side in scene.sides if side.is_viewer}
    return {fallen.label for fallen in scene.pieces.fallen if fallen.look.shape in shapes}


def _suggest(game: Game, screen: Screen) -> None:
    orders = tuple(computers.suggestion(game, screen.seat_id))
    names = screen.rules.names(screen.view)
    screen.lines.append(Strong("The veteran would do this next"))
    screen.lines += [in_words(order, names, screen.decision) for order in orders[:_MOST_SUGGESTED]]
    if len(orders) > _MOST_SUGGESTED:
        screen.lines.append(f"… and {len(orders) - _MOST_SUGGESTED} more.")
    screen.focus = Focus(preview=orders)
    screen.back()
    screen.buttons.append(Tap("Confirm", screen.picks.lasting.but(page=NEXT), orders, "success"))


def _last_row(game: Game, screen: Screen, guide: Guide) -> list[Tap]:
    picks, decision = screen.picks.lasting, screen.decision
    if is_held(game):
        return [Tap("Refresh", picks, style="primary")]
    row = [_undo(game, screen)]
    if awaits_play_on(game):
        return row
    if decision and computers.can_suggest(game.rules):
        row.append(Tap("Suggest", picks.but(page=SUGGEST)))
    if decision is None:
        row.append(Tap("Refresh", picks, style="primary"))
    elif guide.warning(screen, screen.view):
        row.append(Tap(decision.default.label, picks.but(page=_SURE), style="primary"))
    else:
        row.append(Tap(decision.default.label, picks, (decision.default.order,), "primary"))
    return row


def _undo(game: Game, screen: Screen) -> Tap:
    """Offers to take back the last thing done, if that was the player's. It never reaches past another's turn."""
    player, picks, marks = game.player_of(screen.seat_id), screen.picks.lasting, game.history.marks
    if plots.last_change(game, game.seats_of(player)) or game.finished_decision(screen.seat_id):
        return Tap("Undo", picks, undoes=True)
    if not (player and marks and marks[-1].by == player.id) or (marks[-1].ended_round and screen.decision):
        return Tap("Undo", picks, enabled=False)
    needs_consent = consent.needed_to_undo(game, player, marks[-1])
    return Tap("Ask to undo" if needs_consent else "Undo", picks, undoes=True)
