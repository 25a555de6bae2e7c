"""`/game`: from a new game to its end."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs import photos, secrets
from cogs.panel import open_panel
from cogs.runtime import battle_reports
from cogs.runtime.client import Interaction
from cogs.ui import autocomplete, campaign_home, new_game, replies
from cogs.ui.options import Text, offer_games
from cogs.ui.replies import answering
from referee import nicknames, queries
from referee.campaigns import timing
from referee.clocks import pauses, quiet_hours, zones
from referee.computer import seats as computers
from referee.game import consent, joining, lobby, powers, seats, whispers
from referee.game.autocomplete import MOST, Completion, matching
from referee.game.orders import concede
from referee.game.record import Game
from reports.cards.game import board_card, clock_card, games_card, preferences_card, status_card
from reports.own_map import has_a_picture
from rules.orders import Order
from rules.protocol import ALL_SEEING
from rules.registry import TITLES
from storage import people
from storage.trails import TrailKind


async def show_status(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        game = await queries.latest_game(reply.db, reply.call.channel_id)
        nicknames.refresh_game(game, reply.call.by)
        await reply.private(status_card(game, seats.viewer(game, reply.call.by)))


async def _zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    meant = autocomplete.plainly(zones.meant_by(typed))
    found = dict.fromkeys([*meant, *matching(typed, autocomplete.plainly(zones.names()))])
    return autocomplete.choices(list(found)[:MOST])


@autocomplete.from_game
def _open_seats(game: Game, interaction: Interaction) -> list[Completion]:
    return autocomplete.plainly(seat.name for seat in (*seats.free_seats(game), *seats.sides_with_room(game)))


@autocomplete.from_game
def _units(game: Game, interaction: Interaction) -> list[Completion]:
    return [Completion(f"{unit.id} {unit.name}", unit.id) for side in game.side_ids for unit in game.units_on(side)]


class Games(commands.GroupCog, name="game", description="Start, join and run a game"):
    def __init__(self) -> None:
        offer_games(self.new, TITLES)

    @app_commands.command(description="Open a game in this channel, with you as its referee")
    @app_commands.describe(
        game="Which game",
        mode="board: I hold the map. tabletop: you move real figures and state range and cover",
        scenario="The map and forces",
        pace="live: 5 minutes a turn. async: a day. Or any time, such as 36h. Default: untimed",
        file="Your own scenario or forces, as .toml, .csv, .xlsx or .ods",
        tables="Your own tables or cards, as .toml, .csv, .xlsx or .ods",
        saved_tables="Tables that were uploaded before",
        variant="Frag: deathmatch, teams or last man standing",
        switches="Rulings to change, such as fog:off, turn_limit:8",
    )
    @app_commands.autocomplete(
        scenario=new_game.scenarios,
        pace=autocomplete.paces,
        saved_tables=autocomplete.from_uploads("tables"),
        variant=new_game.variants,
        switches=new_game.switches,
    )
    async def new(
        self,
        interaction: Interaction,
        game: str,
        mode: Literal["board", "tabletop"] | None = None,
        scenario: Text | None = None,
        pace: Text = "untimed",
        file: discord.Attachment | None = None,
        tables: discord.Attachment | None = None,
        saved_tables: Text | None = None,
        variant: Text | None = None,
        switches: Text | None = None,
    ) -> None:
        wanted = new_game.Wanted(game, mode, scenario, pace, file, tables, saved_tables, variant, switches)
        await new_game.open_game(interaction, wanted)

    @app_commands.command(description="Take a seat. On a side that is taken, you become a team-mate")
    @app_commands.describe(
        seat="The side or fighter to play", units="The units or figures to command. Default: a fair share"
    )
    @app_commands.autocomplete(seat=_open_seats, units=_units)
    async def join(self, interaction: Interaction, seat: Text | None = None, units: Text | None = None) -> None:
        await replies.change(interaction, partial(joining.join, seat, units))

    @app_commands.command(description="Hand some of your units to a team-mate")
    @app_commands.describe(units="Units or figures, such as 2,3 or 1a-c", player="The team-mate")
    @app_commands.autocomplete(units=_units)
    async def assign(self, interaction: Interaction, units: Text, player: discord.User) -> None:
        await replies.change(interaction, partial(joining.assign, units, replies.person_of(player)))

    @app_commands.command(description="Give up your seat, so that someone else can take it")
    @app_commands.describe(seat="Which seat, if not all of yours")
    @app_commands.autocomplete(seat=autocomplete.my_seats)
    async def leave(self, interaction: Interaction, seat: Text | None = None) -> None:
        await replies.change(interaction, partial(seats.leave, seat))

    @app_commands.command(description="Start the game")
    async def start(self, interaction: Interaction) -> None:
        await replies.change(interaction, lobby.start)

    @app_commands.command(description="Show the forces, and whom the game is waiting for")
    async def status(self, interaction: Interaction) -> None:
        await show_status(interaction)

    @app_commands.command(description="Your private panel, for playing by taps")
    @app_commands.describe(seat="Which of your seats, if you hold several")
    @app_commands.autocomplete(seat=autocomplete.my_seats)
    async def turn(self, interaction: Interaction, seat: Text | None = None) -> None:
        await open_panel(interaction, seat)

    @app_commands.command(description="A picture of the board, as you may see it")
    @app_commands.describe(around="A square, hex or figure to zoom in on")
    @app_commands.autocomplete(around=autocomplete.anyone)
    async def board(self, interaction: Interaction, around: Text | None = None) -> None:
        async with answering(interaction) as reply:
            game = await queries.latest_game(reply.db, reply.call.channel_id)
            if not (game.rules.has_board or game.map_to_lay or has_a_picture(game)):
                await photos.show_table(reply, game)
                return
            sees_all = await secrets.show_all_to_referee(reply, game)
            viewer = ALL_SEEING if sees_all else seats.viewer(game, reply.call.by)
            await reply.private(board_card(game, viewer, around))

    @app_commands.command(description="Keep a photo of the table with the game")
    @app_commands.describe(image="A JPEG, PNG, WebP or GIF", caption="What it shows")
    async def photo(self, interaction: Interaction, image: discord.Attachment, caption: Text | None = None) -> None:
        await photos.add(interaction, image, caption)

    @app_commands.command(description="Tabletop referee: play on your own map, under a lettered grid")
    @app_commands.describe(
        image="The map: a JPEG, PNG, WebP or GIF",
        squares="How many across and down, such as 24x18. Or only across, to keep the picture's shape",
        scale="The side of a square, such as 2in. Default: 1in",
    )
    async def table(
        self, interaction: Interaction, image: discord.Attachment, squares: Text, scale: Text | None = None
    ) -> None:
        await photos.lay_map(interaction, image, squares, scale)

    @app_commands.command(description="Give up the game")
    @app_commands.describe(seat="Which of your seats, if you hold several")
    @app_commands.autocomplete(seat=autocomplete.my_seats)
    async def concede(self, interaction: Interaction, seat: Text | None = None) -> None:
        await replies.change(interaction, partial(concede, seat))

    @app_commands.command(description="Referee: stop the game with no winner. Its record stays readable")
    async def end(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            if not await reply.set_aside(TrailKind.GAME):
                await reply.change(lobby.end)

    @app_commands.command(description="Take back your last action. After a roll, the other players must agree")
    async def undo(self, interaction: Interaction) -> None:
        await replies.change(interaction, consent.take_back)

    @app_commands.command(description="Tabletop: correct a shot's range or cover, and keep its dice")
    @app_commands.describe(
        range="The right range",
        cover="The target's right cover",
        own_cover="The firer's right cover",
        entry="The shot's entry, as on its card. Default: your last",
    )
    async def correct(
        self,
        interaction: Interaction,
        range: Text | None = None,
        cover: Text | None = None,
        own_cover: Text | None = None,
        entry: int | None = None,
    ) -> None:
        stated = Order.of("correct", range=range, cover=cover, own_cover=own_cover).options
        await replies.change(interaction, partial(consent.correct_a_shot, entry, dict(stated)))

    @app_commands.command(description="Tabletop: hand in a secret plot. All are shown together when the last is in")
    @app_commands.describe(text="What you mean to do", seat="Which of your seats, if you hold several")
    @app_commands.autocomplete(seat=autocomplete.my_seats)
    async def plot(
        self, interaction: Interaction, text: app_commands.Range[str, 1, 1000], seat: Text | None = None
    ) -> None:
        await replies.change(interaction, partial(whispers.hand_in_plot, text, seat))

    @app_commands.command(name="list", description="Your games on this server, those waiting for you first")
    async def mine(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            games = await queries.games_of(reply.db, reply.call.guild_id, reply.call.by)
            await reply.private(games_card(games, reply.call.by))

    @app_commands.command(description="Show the deadlines or, as referee, change the time for a turn")
    @app_commands.describe(time="live, async, untimed, or a time such as 36h or 2 days")
    @app_commands.autocomplete(time=autocomplete.paces)
    async def clock(self, interaction: Interaction, time: Text | None = None) -> None:
        async with answering(interaction) as reply:
            if time:
                await reply.change(partial(powers.set_pace, time))
            else:
                game = await queries.latest_game(reply.db, reply.call.channel_id)
                nicknames.refresh_game(game, reply.call.by)
                await reply.private(clock_card(game))

    @app_commands.command(description="Stop your clock for a while, in this game or its whole campaign")
    @app_commands.describe(time="How long, such as 3 days. Or: back")
    @app_commands.autocomplete(time=autocomplete.from_list("1 day", "3 days", "1 week", "2 weeks", "back"))
    async def away(self, interaction: Interaction, time: Text) -> None:
        async with answering(interaction) as reply:
            if await campaign_home.governs_here(reply):
                await campaign_home.change(reply, partial(timing.go_away, time))
            else:
                await reply.change(partial(pauses.go_away, time))

    @app_commands.command(description="Your pings and quiet hours, in all your games")
    @app_commands.describe(
        quiet="When not to ping you, such as 22-8 or 11pm-7am. Or: off",
        zone="Your time zone, such as Europe/London",
        pings="Whether to ping you at all",
    )
    @app_commands.autocomplete(zone=_zones)
    async def notify(
        self, interaction: Interaction, quiet: Text | None = None, zone: Text | None = None, pings: bool | None = None
    ) -> None:
        async with answering(interaction) as reply:
            wishes = await quiet_hours.preferences_of(reply.db, reply.call.by.id)
            changed = wishes.but(
                quiet=quiet_hours.read_quiet(quiet) if quiet else wishes.quiet,
                zone=zones.read(zone) if zone else wishes.zone,
                pings=wishes.pings if pings is None else pings,
            )
            if changed != wishes:
                await people.save(reply.db, reply.call.by.id, changed.model_dump_json())
            await reply.private(preferences_card(changed, int(interaction.client.play.clock())))

    @app_commands.command(description="Put the computer in a seat, or have it play your missed turns")
    @app_commands.describe(
        seat="A free seat, or your own",
        level="Default: veteran",
        stand_in="Keep your seat, and have the veteran play only the turns that you miss",
        units="Only these units of yours, as your team-mate",
    )
    @app_commands.autocomplete(seat=autocomplete.every_seat, units=_units)
    async def computer(
        self,
        interaction: Interaction,
        seat: Text | None = None,
        level: Literal["veteran", "random"] = "veteran",
        stand_in: bool | None = None,
        units: Text | None = None,
    ) -> None:
        if stand_in is None:
            await replies.change(interaction, partial(computers.seat, seat, level, units=units))
        else:
            await replies.change(interaction, partial(computers.stand_in, stand_in))

    @app_commands.command(description="The last finished game's battle report, and an animation of it")
    async def replay(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            channel_id = reply.call.channel_id
            await reply.public(
                await battle_reports.report(
                    reply.db, reply.work, channel_id, await queries.finished_game(reply.db, channel_id)
                )
            )
