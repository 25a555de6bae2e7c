"""What each button, menu and text box does. `reports/button_ids.py` reads their ids."""

import re
from functools import partial, singledispatch
from typing import Any, Self

import discord
from discord.ext import commands

from cogs import campaign_orders, campaigns, force_box, panel, secrets
from cogs import lobby as lobby_buttons
from cogs.audit import show_log, show_roll
from cogs.learn import open_lesson
from cogs.runtime.client import Interaction
from cogs.ui import mentions, replies
from cogs.ui.new_game import Wanted, open_game
from cogs.ui.orders import give_lines, orders_box, text_box
from cogs.ui.replies import Reply, answering
from referee import queries
from referee.campaigns import reporting
from referee.computer import seats as computers
from referee.game import consent, joining, lobby, seats, tutorial
from referee.game.acts import Reopening
from referee.game.orders import Press, is_stale, press
from referee.journal import free_rolls
from referee.journal.log import Filter
from referee.play import Change
from reports import button_ids as ids
from reports.cards.turn import working_card
from reports.panel import pages
from reports.panel.picks import Picks
from rules.odds import read_query
from rules.orders import Order
from rules.refusal import Refusal
from rules.text.orders import parse
from rules.text.spans import Command
from storage.trails import TrailKind


class Component(discord.ui.DynamicItem[discord.ui.Item[Any]], template=f"{ids.PREFIX}.*"):
    """Any of Umpire's buttons or menus, whose id is all that there is to it."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        if await replies.admitted(interaction):
            await pressed(ids.parse(self.custom_id), interaction)


class TextBoxes(commands.Cog):
    """discord.py forgets a modal at a restart, so these too are told apart by their ids."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.modal_submit or not await replies.admitted(interaction):
            return
        data: Any = interaction.data
        row = data["components"][0]
        text = await mentions.name_in(interaction, (row.get("component") or row["components"][0])["value"])
        box = ids.parse_box(data["custom_id"])
        if isinstance(box, ids.OrdersBox):
            await give_lines(interaction, text, box.game_id)
        elif isinstance(box, ids.ForceBox):
            await force_box.submit(interaction, box, text)
        elif isinstance(box, ids.AskFirst):
            async with answering(interaction) as reply:
                orders = [order.but(options={**order.options, box.option: text}) for order in parse(box.line)]
                await _press(reply, box, orders)


@singledispatch
async def pressed(button: object, interaction: Interaction) -> None:
    """Does what a button is for. This one answers an id of no known form."""
    async with answering(interaction):
        raise Refusal("I do not know that button. ", Command("help"), " shows what you can do.")


def _picked(interaction: Interaction) -> str:
    data: Any = interaction.data
    return str(data["values"][0])


def _press_of(button: ids.ForDecision) -> Press:
    return Press(button.seat, button.key, button.acted)


async def _press(reply: Reply, button: ids.ForDecision, orders: list[Order]) -> None:
    """Gives a button's orders. If it was on a private card, the panel takes that card's place."""
    change = partial(press, _press_of(button), orders)
    if reply.is_from_a_panel:
        await panel.play(reply, change, button.game_id, button.seat, Picks())
    else:
        await reply.change(change, game_id=button.game_id)


@pressed.register
async def _new_game(button: ids.NewGame, interaction: Interaction) -> None:
    await open_game(interaction, Wanted(button.game, button.mode))


@pressed.register
async def _learn(button: ids.Learn, interaction: Interaction) -> None:
    await open_lesson(interaction, button.game)


@pressed.register
async def _lobby(button: ids.Lobby, interaction: Interaction) -> None:
    acts: dict[str, Change] = {
        "start": lobby.start,
        "join": partial(joining.join, button.name, None),
        "switch": partial(lobby.set_switch, button.name),
        "computer": computers.play_against,
        "recruit": partial(lobby.recruit, button.name),
        "empty": lobby.add_empty_seat,
        "leave": lobby.leave,
    }
    await replies.change(interaction, acts[button.act], game_id=button.game_id)


@pressed.register
async def _give_order(button: ids.GiveOrder, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await _press(reply, button, parse(button.line))


@pressed.register
async def _answer(button: ids.Answer, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        orders = parse(button.line)
        game = await queries.latest_game(reply.db, reply.call.channel_id)
        is_current = game.id == button.game_id and not is_stale(game, _press_of(button), orders[0])
        is_own = is_current and button.seat in game.seats_of(reply.call.by)
        if is_own and (picks := await reply.work.quick(pages.detour, game, button.seat, orders[0])) is not None:
            await panel.show(reply, game, button.seat, picks)
        else:
            await _press(reply, button, orders)


@pressed.register
async def _ask_first(button: ids.AskFirst, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await reply.text_box(text_box(button, button.option.capitalize(), f"The {button.option}", placeholder="6"))


@pressed.register
async def _pick_order(button: ids.PickOrder, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await _press(reply, button, parse(_picked(interaction)))


@pressed.register
async def _pick_menu(button: ids.PickMenu, interaction: Interaction) -> None:
    await panel.open_panel(interaction, button.seat)


@pressed.register
async def _open_panel(button: ids.OpenPanel, interaction: Interaction) -> None:
    await panel.open_panel(interaction)


@pressed.register
async def _show(button: ids.Show, interaction: Interaction) -> None:
    await panel.redraw(interaction, button, Picks.read(button.picks))


@pressed.register
async def _show_picked(menu: ids.ShowPicked, interaction: Interaction) -> None:
    await panel.redraw(interaction, menu, Picks.read(_picked(interaction)))


@pressed.register
async def _pick_group(menu: ids.PickGroup, interaction: Interaction) -> None:
    data: Any = interaction.data
    ticks = [int(value) for value in data.get("values", ()) if value.isdecimal()]
    await panel.redraw(interaction, menu, Picks.read(menu.picks).with_ticks(menu.part, ticks))


@pressed.register
async def _act(button: ids.Act, interaction: Interaction) -> None:
    await panel.act(interaction, button)


@pressed.register
async def _working(button: ids.Working, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        trail = await queries.trail(reply.db, reply.call.channel_id, button.game_id)
        if trail.game is None:
            raise Refusal("That button is for no game that was played here.")
        entries = await queries.entries(reply.db, trail, button.first, button.last)
        await reply.private(await reply.work.quick(working_card, trail.game, entries))


@pressed.register
async def _play_again(button: ids.PlayAgain, interaction: Interaction) -> None:
    await lobby_buttons.play_again(interaction, button.game_id)


@pressed.register
async def _after_lesson(button: ids.AfterLesson, interaction: Interaction) -> None:
    if button.act == "full":
        await lobby_buttons.play_a_full_game(interaction, button.game_id)
    else:
        await lobby_buttons.play_on(interaction, button.game_id)


@pressed.register
async def _suggest(button: ids.Suggest, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        game = await queries.latest_game(reply.db, reply.call.channel_id)
        seat_id = seats.own_seat(game, reply.call.by, button.seat)
        await panel.show(reply, game, seat_id, Picks(page=pages.SUGGEST))


async def _suggested(reply: Reply, seat: str | None) -> list[Order]:
    game = await queries.latest_game(reply.db, reply.call.channel_id)
    return await reply.work.long(computers.suggestion, game, seats.own_seat(game, reply.call.by, seat))


@pressed.register
async def _send_suggestion(button: ids.SendSuggestion, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        orders = await _suggested(reply, button.seat)
        if isinstance(button, ids.SendShownSuggestion) and button.digest != computers.digest_of(orders):
            raise Refusal("That advice is out of date: it was used, or play has moved on. Press Suggest again.")
        await _press(reply, button, orders)


@pressed.register
async def _edit_suggestion(button: ids.EditSuggestion, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        seat = button.seat if isinstance(button, ids.EditSeatsSuggestion) else None
        await reply.text_box(orders_box(button.game_id, await _suggested(reply, seat)))


@pressed.register
async def _do_it(button: ids.DoIt, interaction: Interaction) -> None:
    await replies.change(interaction, partial(tutorial.do_it, button.acted), game_id=button.game_id)


@pressed.register
async def _consent(button: ids.Consent, interaction: Interaction) -> None:
    answer = partial(consent.answer, button.n, button.answer == "yes")
    async with answering(interaction) as reply:
        game = await queries.latest_game(reply.db, reply.call.channel_id)
        asks_to_reopen = game.proposal and isinstance(game.proposal.act, Reopening)
        await reply.change(answer, on=game.id if asks_to_reopen else None, game_id=button.game_id)


@pressed.register
async def _reopen(button: ids.Reopen, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await reply.change(consent.take_back_the_end, on=button.game_id, game_id=button.game_id)


@pressed.register
async def _read_whisper(button: ids.ReadWhisper, interaction: Interaction) -> None:
    await secrets.read_whisper(interaction, button.game_id, button.n)


@pressed.register
async def _campaign_lobby(button: ids.CampaignLobby, interaction: Interaction) -> None:
    await campaigns.press_in_lobby(interaction, button)


@pressed.register
async def _campaign_look(button: ids.CampaignLook, interaction: Interaction) -> None:
    looks = {"orders": campaign_orders.show, "chronicle": campaigns.send_chronicle, "roster": campaigns.show_roster}
    await looks[button.what](interaction, button.trail_id)


@pressed.register
async def _campaign_force(button: ids.CampaignForce, interaction: Interaction) -> None:
    await campaign_orders.show(interaction, button.trail_id, button.force)


@pressed.register
async def _campaign_order(button: ids.CampaignOrder, interaction: Interaction) -> None:
    await campaign_orders.give(interaction, button)


@pressed.register
async def _answer_claim(button: ids.AnswerClaim, interaction: Interaction) -> None:
    winner = None if button.winner == "draw" else int(button.winner)
    answer = partial(reporting.answer, button.battle, winner, button.answer == "yes")
    await campaigns.change_campaign(interaction, answer, button.trail_id, even_if_over=True)


@pressed.register
async def _log_page(button: ids.LogPage, interaction: Interaction) -> None:
    await show_log(interaction, button.trail_id, Filter(button.player, button.turn, button.kind), button.last)


@pressed.register
async def _show_roll(button: ids.ShowRoll, interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        trail = await queries.trail(reply.db, reply.call.channel_id, button.trail_id)
        found = await queries.entries(reply.db, trail, button.n, button.n)
        if not found:
            raise Refusal(f"There is no entry {button.n} here.")
        once = free_rolls.showing(trail.row.id, button.n)
        await reply.change(partial(free_rolls.show, found[0]), on=trail.row.id, once=once)


@pressed.register
async def _show_proof(button: ids.ShowProof, interaction: Interaction) -> None:
    await show_roll(interaction, button.trail_id, button.number)


@pressed.register
async def _roll_it(button: ids.RollIt, interaction: Interaction) -> None:
    assert interaction.message
    async with answering(interaction) as reply:
        game = None
        if isinstance(button, ids.RollOnTables):
            game = (await queries.trail(reply.db, reply.call.channel_id, button.game_id)).game
        settle = partial(free_rolls.settle, read_query(button.query, game.tables_by_game if game else {}))
        await reply.change(settle, opens=TrailKind.FREE_ROLLS, once=f"roll:{interaction.message.id}")
