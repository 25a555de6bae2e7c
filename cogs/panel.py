"""Playing by taps: opening the panel, redrawing it, and carrying out what is confirmed on it."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.runtime.client import Interaction
from cogs.ui import backdrops
from cogs.ui.panels import panel_message
from cogs.ui.replies import Reply, answering
from referee import queries
from referee.draft import Draft
from referee.game import consent, seats
from referee.game.carrying_out import carry_out
from referee.game.record import Game, Stage
from referee.play import Change, Played
from referee.workers import Share
from reports import button_ids as ids
from reports.card import Card, Line, Small, split_lines
from reports.cards.entry import handed_back_lines, private_card
from reports.cards.game import status_card
from reports.panel import pages, setting_down
from reports.panel.panel import find_tap, panel_for
from reports.panel.picks import Picks
from reports.panel.screen import HOME, NEXT, Tap
from rules.events import Event
from rules.refusal import Refusal
from rules.text.spans import Command

_MOVED_ON = "Play has moved on, so that tap did nothing. This is how things stand now."


async def open_panel(interaction: Interaction, seat: str | None = None) -> None:
    """Shows the caller's panel. At a real table, where little moves between turns, it has their last picks."""
    async with answering(interaction) as reply:
        game = await queries.latest_game(reply.db, reply.call.channel_id)
        seat_id = seats.own_seat(game, reply.call.by, seat)
        picks = Picks() if game.rules.has_board else Picks.read(game.seat(seat_id).last_picks)
        await show(reply, game, seat_id, picks.but(page=NEXT))


async def show(
    reply: Reply, game: Game, seat_id: str, picks: Picks, notices: Sequence[Line] = (), just_now: Sequence[Event] = ()
) -> None:
    """Draws a panel: in place of the one that was tapped, or else as a new message."""
    interaction = reply.interaction
    if game.stage is Stage.OVER:
        await reply.private(status_card(game))
        return
    news = list(just_now)
    if picks.page == pages.STATUS:
        news = await queries.news_for(reply.db, game, seat_id)
    elif not news and picks.page in (HOME, NEXT):
        news = pages.worth_repeating(game, await queries.news_for(reply.db, game, seat_id))
    run = reply.work.long if picks.page == pages.SUGGEST else reply.work.quick
    panel = await run(panel_for, game, seat_id, picks, news, notices)
    panel.illustration = await backdrops.with_picture(reply.db, panel.illustration)
    await reply.panel(await panel_message(panel, interaction.app_permissions, reply.work, interaction.client.symbols))


async def _game_and_seat(reply: Reply, control: ids.OnPanel) -> tuple[Game, str]:
    game = await queries.latest_game(reply.db, reply.call.channel_id)
    if game.id != control.game_id or control.seat >= len(game.seats):
        raise Refusal("That panel belongs to a game that is over. ", Command("game turn"), " opens this game's.")
    return game, seats.own_seat(game, reply.call.by, game.seats[control.seat].id)


async def redraw(interaction: Interaction, control: ids.OnPanel, picks: Picks) -> None:
    """Shows the page that some picks lead to. It changes nothing."""
    async with answering(interaction) as reply:
        game, seat_id = await _game_and_seat(reply, control)
        await show(reply, game, seat_id, picks)


async def act(interaction: Interaction, button: ids.Act) -> None:
    """Carries out what a panel's button promised, if it still would."""
    async with answering(interaction) as reply:
        _, seat_id = await _game_and_seat(reply, button)
        picks = Picks.read(button.picks)

        async def change(draft: Draft) -> None:
            game = draft.running_game
            seats.own_seat(game, draft.call.by, seat_id)
            if pages.is_held(game):
                raise Refusal("That tap did nothing.")  # and the panel says why
            tap = await _found(draft.work, game, seat_id, picks, button.digest)
            game.seat(seat_id).last_picks = str(tap.picks.lasting)
            if tap.undoes:
                await consent.take_back(draft)
            else:
                await carry_out(draft, tap.orders, (seat_id,))

        await play(reply, change, button.game_id, seat_id, picks)


async def _found(work: Share, game: Game, seat_id: str, picks: Picks, digest: str) -> Tap:
    run = work.long if picks.page == pages.SUGGEST else work.quick
    if tap := await run(find_tap, game, seat_id, picks, digest):
        return tap
    raise Refusal(_MOVED_ON)


async def play(reply: Reply, change: Change, game_id: int, seat_id: str, picks: Picks) -> None:
    """Makes a change from a private panel, and redraws or closes that. If it is refused, the panel says why."""
    reply.call = replace(reply.call, tapped=True)
    try:
        played = await reply.commit(change, game_id=game_id)
    except Refusal as refusal:
        game = await queries.latest_game(reply.db, reply.call.channel_id)
        if game.id != game_id or seat_id not in game.seats_of(reply.call.by):
            raise
        await show(reply, game, seat_id, picks.lasting, split_lines(("⚠️ ", *refusal.spans)))
        return
    notices = [] if await reply.post_unasked(played) else [Small("That is saved, but Discord would not take its card.")]
    await _after(reply, played, seat_id, notices)


async def _after(reply: Reply, played: Played, seat_id: str, notices: Sequence[Line]) -> None:
    game = played.game
    assert game
    sets_down = bool(setting_down.waiting(game, seat_id))  # which is done out of turn too
    has_passed_on = played.owed and (played.owed.hands_over or not (sets_down or game.waits_for(reply.call.by)))
    if has_passed_on and not notices:  # the next panel is opened from the hand-over, at the foot of the channel
        await reply.close_panel()
        if game.stage is not Stage.OVER and (card := private_card(replace(played, private=[]))):
            await reply.private(Card(card.lines))
        return
    if not game.decision_of(seat_id) and played.entry and not sets_down:
        seat_id = seats.own_seat(game, reply.call.by)
    just_now = played.entry.events([game.side_of(seat_id)]) if played.entry else played.private
    picks = Picks.read(game.seat(seat_id).last_picks).but(page=NEXT)
    await show(reply, game, seat_id, picks, [*notices, *handed_back_lines(played)], just_now)
